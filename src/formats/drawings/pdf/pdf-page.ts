// Runs the operators of a page, and keeps what they would draw: in points from the top left corner, as it is shown.
import { isRecord } from '../../../base/check.js'
import { type Bounds, boundsOfPoints, overlapOf } from '../../../geometry/bounds.js'
import { clippedLines } from '../../../picture/linework/clip.js'
import type { Figure, Lettering } from '../../../picture/linework/linework.js'
import { type Affine, composed, UNMOVED, zoomOf } from '../affine.js'
import { PATTERN_GRAY } from '../drawing-file.js'
import { holdsNotes, roleOf } from '../layer-roles.js'
import { linesOfPath } from '../path-lines.js'
import { FIRST_TEXT_STATE, moveLine, showText, startLine, type TextState } from './pdf-text.js'
import type { PdfDocument, PdfLayers, PdfLibrary, PdfPage } from './pdfjs.js'

/** A picture on the page. */
export interface PlacedImage {
  /** From the unit square, in which the first row is at y = 1. */
  readonly toPage: Affine
  /** The name under which PDF.js keeps it, or the picture itself. */
  readonly source: unknown
  /** Whether it is a stencil, of one bit a pixel. */
  readonly isMask: boolean
}

export interface PageContent {
  readonly page: Bounds
  readonly figures: Figure[]
  readonly letterings: Lettering[]
  readonly images: PlacedImage[]
}

interface GraphicsState extends TextState {
  toPage: Affine
  /** The box round the clipping path. */
  clip: Bounds
  pen: number
  isDashed: boolean
  strokeColor: number
  fillColor: number
  fillAlpha: number
}

/** An operator's arguments. Which of these each is follows from the operator. */
type Operands = readonly unknown[]

export async function contentOfPage(document: PdfDocument, page: PdfPage, library: PdfLibrary): Promise<PageContent> {
  const [{ fnArray, argsArray }, layers] = await Promise.all([
    page.getOperatorList({ annotationMode: library.AnnotationMode.DISABLE }),
    document.getOptionalContentConfig(),
  ])
  const names = new Map(Object.entries(library.OPS).map(([name, code]) => [code, name]))
  const reader = new PageReader(page, layers, names)
  for (const [at, code] of fnArray.entries()) reader.run(names.get(code) ?? '', argsArray[at] ?? [])
  return reader.content
}

class PageReader {
  readonly content: PageContent
  private state: GraphicsState
  private readonly saved: GraphicsState[] = []
  /** The marked content that is open, outermost first. */
  private readonly marks: { layer: string | undefined; isVisible: boolean }[] = []
  private clipsNext = false

  constructor(
    private readonly page: PdfPage,
    private readonly layers: PdfLayers,
    private readonly names: ReadonlyMap<number, string>,
  ) {
    const { width, height, transform } = page.getViewport({ scale: 1 })
    const clip = { left: 0, top: 0, right: width, bottom: height }
    this.content = { page: clip, figures: [], letterings: [], images: [] }
    const paints = { pen: 1, isDashed: false, strokeColor: 0, fillColor: 0, fillAlpha: 1 }
    this.state = { ...FIRST_TEXT_STATE, ...paints, toPage: transform, clip }
  }

  run(name: string, operands: Operands): void {
    this.changeState(name, operands)
    this.changeText(name, operands)
    if (name === 'constructPath') this.path(operands)
    else if (/^paint(Inline)?Image(Mask)?XObject$/.test(name) && this.isVisible) {
      this.content.images.push({ toPage: this.state.toPage, source: operands[0], isMask: name.includes('Mask') })
    } else if (name === 'endMarkedContent') this.marks.pop()
    else if (name.startsWith('beginMarkedContent')) {
      const group = operands[0] === 'OC' && isRecord(operands[1]) ? operands[1] : undefined
      const layer: unknown = group && this.layers.getGroup(group.id ?? (group.ids as unknown[] | undefined)?.[0])?.name
      this.marks.push({
        layer: typeof layer === 'string' ? layer : undefined,
        isVisible: !group || this.layers.isVisible(group),
      })
    }
  }

  private get isVisible(): boolean {
    return this.marks.every(({ isVisible }) => isVisible)
  }

  private get layer(): string {
    return this.marks.findLast(({ layer }) => layer !== undefined)?.layer ?? ''
  }

  private changeState(name: string, operands: Operands): void {
    const { state } = this
    const [first] = operands
    const color = (): number => (/^#/.test(String(first)) ? Number.parseInt(String(first).slice(1), 16) : PATTERN_GRAY)
    if (name === 'save' || name === 'paintFormXObjectBegin') this.saved.push({ ...state })
    if (name === 'restore' || name === 'paintFormXObjectEnd') this.state = this.saved.pop() ?? state
    else if (name === 'paintFormXObjectBegin')
      state.toPage = composed(state.toPage, (first as Affine | null) ?? UNMOVED)
    else if (name === 'transform') state.toPage = composed(state.toPage, operands as Affine)
    else if (name === 'clip' || name === 'eoClip') this.clipsNext = true
    else if (name === 'setLineWidth' || name === 'LW') state.pen = Number(first)
    else if (name === 'setDash')
      state.isDashed = (first as number[]).some((gap, at, all) => gap > 0 && (at % 2 === 1 || all.length === 1))
    else if (name === 'ca') state.fillAlpha = Number(first)
    else if (name === 'setStrokeRGBColor' || name === 'setStrokeColorN') state.strokeColor = color()
    else if (name === 'setFillRGBColor' || name === 'setFillColorN') state.fillColor = color()
    else if (name === 'setGState') {
      for (const [key, value] of first as [string, unknown][]) {
        if (key === 'D' || key === 'Font') this.run(key === 'D' ? 'setDash' : 'setFont', value as Operands)
        else this.changeState(key, [value])
      }
    }
  }

  private changeText(name: string, operands: Operands): void {
    const { state } = this
    const [x, y] = operands as number[]
    if (name === 'beginText') startLine(state, UNMOVED)
    else if (name === 'setTextMatrix') startLine(state, operands[0] as Affine)
    else if (name === 'setCharSpacing') state.charSpacing = x
    else if (name === 'setWordSpacing') state.wordSpacing = x
    else if (name === 'setHScale') state.stretch = x / 100
    else if (name === 'setLeading') state.leading = x
    else if (name === 'nextLine') moveLine(state, 0, -state.leading)
    else if (name === 'moveText' || name === 'setLeadingMoveText') {
      if (name !== 'moveText') state.leading = -y
      moveLine(state, x, y)
    } else if (name === 'setFont') {
      const { commonObjs } = this.page
      const font = String(operands[0])
      state.size = y
      state.glyphUnit =
        (commonObjs.has(font) && (commonObjs.get(font) as { fontMatrix?: Affine } | null)?.fontMatrix?.[0]) ||
        FIRST_TEXT_STATE.glyphUnit
    } else if (name === 'showText') {
      const letters = showText(state, operands[0] as unknown[], state.toPage)
      if (this.isVisible && !holdsNotes(this.layer)) for (const letter of letters) this.content.letterings.push(letter)
    }
  }

  private path([code, data]: Operands): void {
    const { state } = this
    const paint = this.names.get(Number(code)) ?? ''
    const steps = (data as (ArrayLike<number> | null)[])[0] ?? []
    const role = roleOf(this.layer)
    const add = (isFilled: boolean, color: number): void => {
      const lines = clippedLines(
        linesOfPath(steps, state.toPage, isFilled || paint.startsWith('close')),
        state.clip,
        isFilled,
      )
      const width = isFilled ? 0 : state.pen * zoomOf(state.toPage)
      const isDashed = state.isDashed && !isFilled
      if (lines.length > 0) this.content.figures.push({ lines, isFilled, width, color, isDashed, role })
    }
    if (this.isVisible && /fill/i.test(paint)) add(true, overWhite(state.fillColor, state.fillAlpha))
    if (this.isVisible && /stroke/i.test(paint)) add(false, state.strokeColor)
    if (this.clipsNext)
      state.clip = overlapOf(state.clip, boundsOfPoints(linesOfPath(steps, state.toPage, false).flat()))
    this.clipsNext = false
  }
}

function overWhite(color: number, alpha: number): number {
  return [16, 8, 0].reduce(
    (sum, shift) => sum | (Math.round(255 - alpha * (255 - ((color >> shift) & 255))) << shift),
    0,
  )
}
