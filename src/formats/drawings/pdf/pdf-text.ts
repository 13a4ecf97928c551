// Follows the text operators of a page, and gives each letter its place.
import { isRecord } from '../../../base/check.js'
import type { Lettering } from '../../../picture/linework/linework.js'
import { type Affine, applied, composed, heightZoomOf, shiftBy, UNMOVED } from '../affine.js'

/** The part of the graphics state that is about text. */
export interface TextState {
  size: number
  /** From the units of a glyph's width to those of the font's size. */
  glyphUnit: number
  charSpacing: number
  wordSpacing: number
  stretch: number
  leading: number
  matrix: Affine
  lineMatrix: Affine
}

export const FIRST_TEXT_STATE: Readonly<TextState> = {
  size: 1,
  glyphUnit: 0.001,
  charSpacing: 0,
  wordSpacing: 0,
  stretch: 1,
  leading: 0,
  matrix: UNMOVED,
  lineMatrix: UNMOVED,
}

/** In font sizes: how high the middle of a capital is. */
const MIDDLE = 0.35

export function startLine(state: TextState, matrix: Affine): void {
  state.matrix = state.lineMatrix = matrix
}

export function moveLine(state: TextState, x: number, y: number): void {
  startLine(state, composed(state.lineMatrix, shiftBy(x, y)))
}

/** One for each letter, since writers jump from one label to the next by the spacing of letters. */
export function showText(state: TextState, glyphs: readonly unknown[], toPage: Affine): Lettering[] {
  const { size, glyphUnit, charSpacing, wordSpacing, stretch } = state
  const matrix = composed(toPage, state.matrix)
  const letters: Lettering[] = []
  let x = 0
  for (const glyph of glyphs) {
    if (typeof glyph === 'number') x -= (glyph * size * stretch) / 1000
    if (!isRecord(glyph)) continue
    const width = Number(glyph.width) * glyphUnit * size * stretch
    const [start, end] = [x, x + width].map((along) => applied(matrix, along, MIDDLE * size))
    letters.push({ text: String(glyph.unicode), start, end, size: Math.abs(size) * heightZoomOf(matrix) })
    x += width + (charSpacing + (glyph.isSpace ? wordSpacing : 0)) * stretch
  }
  state.matrix = composed(state.matrix, shiftBy(x, 0))
  return letters
}
