// From a drawing's lettering to the labels that may name rooms: letters are joined to lines, and lines to names.
import { distanceBetween, type Point } from '../../geometry/point.js'
import { between, cross, dot, headingOf, offset } from '../../geometry/vectors.js'
import type { Lettering } from '../../picture/linework/linework.js'
import { isRoomNumber, kindOf, type LabelKind, nameIn } from './label-words.js'

export interface RoomLabel {
  readonly name: string
  readonly kind: LabelKind
  readonly middle: Point
}

/** In font sizes: a wider gap parts words, a still wider one labels, and so does a step back. */
const WORD_GAP = 0.15
const LABEL_GAP = 0.9
const MOST_OVERLAP = 0.3
/** In font sizes: the most from one line of a label to the next. */
const LINE_PITCH = 1.7

const middleOf = ({ start, end }: Lettering): Point => between(start, end, 0.5)

/** Takes what `textLinesOf` gives. */
export function labelsOf(lines: readonly Lettering[]): RoomLabel[] {
  const blocks: Lettering[][] = []
  for (const line of lines) {
    const block = blocks.at(-1)
    if (block !== undefined && isUnder(block[block.length - 1], line)) block.push(line)
    else blocks.push([line])
  }
  return blocks.flatMap(labelsIn)
}

export function textLinesOf(letterings: readonly Lettering[]): Lettering[] {
  const words = joined(letterings, (last, next, gap) =>
    gap < WORD_GAP && !/\s$/.test(last.text) && !/^\s/.test(next.text) ? '' : undefined,
  )
  const written = words
    .map((word) => ({ ...word, text: word.text.replace(/[\p{Cc}\p{Cf}\s]+/gu, ' ').trim() }))
    .filter(({ text }) => text !== '')
  // The numbers of two narrow rooms may stand as close as words do.
  return joined(written, (last, next) => (isRoomNumber(last.text) && isRoomNumber(next.text) ? undefined : ' '))
}

/** Joins each to the one before, if it goes on from there and `glueOf` gives what stands between them. */
function joined(
  parts: readonly Lettering[],
  glueOf: (last: Lettering, next: Lettering, gap: number) => string | undefined,
): Lettering[] {
  const wholes: Lettering[] = []
  for (const next of parts) {
    const last = wholes.at(-1)
    let glue: string | undefined
    if (last !== undefined) {
      const [along, step] = [headingOf(last.start, last.end), offset(last.end, next.start)]
      const gap = dot(along, step) / last.size
      const isInLine =
        Math.abs(cross(along, step)) < last.size / 2 && distanceBetween(last.end, next.start) < LABEL_GAP * last.size
      if (isInLine && gap > -MOST_OVERLAP) glue = glueOf(last, next, gap)
    }
    if (last === undefined || glue === undefined) wholes.push(next)
    else wholes[wholes.length - 1] = { ...last, text: last.text + glue + next.text, end: next.end }
  }
  return wholes
}

function isUnder(above: Lettering, line: Lettering): boolean {
  const [along, step] = [headingOf(above.start, above.end), offset(middleOf(above), middleOf(line))]
  const pitch = Math.abs(cross(along, step)) / above.size
  const longest = Math.max(distanceBetween(above.start, above.end), distanceBetween(line.start, line.end))
  return pitch > 0.5 && pitch < LINE_PITCH && Math.abs(dot(along, step)) < longest / 2
}

/** A room's number and its name are a label each, so that it is found by either. */
function labelsIn(block: readonly Lettering[]): RoomLabel[] {
  const lines = block.flatMap((line) => {
    const text = nameIn(line.text)
    return text === undefined ? [] : { ...line, text }
  })
  const words = lines.filter(({ text }) => !isRoomNumber(text))
  const name = words.length === 0 ? undefined : nameIn(words.map(({ text }) => text).join(' '))
  const kind = kindOf(name ?? '')
  const numbers = lines
    .filter(({ text }) => isRoomNumber(text))
    .map((line) => ({ name: line.text, kind, middle: middleOf(line) }))
  if (name === undefined) return numbers
  return [...numbers, { name, kind, middle: between(middleOf(words[0]), middleOf(words[words.length - 1]), 0.5) }]
}
