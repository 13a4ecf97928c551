// The lettering of TEXT, ATTRIB and MTEXT. A DXF holds no font, so widths are estimates.
import { atan2 } from '../../../base/math.js'
import type { Point } from '../../../geometry/point.js'
import { between } from '../../../geometry/vectors.js'
import type { Lettering } from '../../../picture/linework/linework.js'
import { type Affine, applied, composed, heightZoomOf, shiftBy, turnBy } from '../affine.js'
import { DEGREE } from './curves.js'
import type { DxfRecord } from './records.js'

/** In heights of a capital: the width of a usual letter, the font's size, and the pitch of lines. */
const LETTER_WIDTH = 0.8
const FONT_SIZE = 1.4
const LINE_PITCH = 5 / 3
const SIGNS: Readonly<Record<string, string>> = { c: 'Ø', d: '°', p: '±', '%': '%' }
/** By a text's justification: the share of its width that lies before its point, and its middle's height above that. */
const SHARES_BEFORE = [0, 0.5, 1, 0.5, 0.5, 0.5]
const RISES = [0.5, 0.7, 0, -0.5]

export function letteringsOf(entity: DxfRecord, toSheet: Affine): Lettering[] {
  const height = entity.number(40, 1)
  const lineAt = (frame: Affine, text: string, before: number, y: number): Lettering => {
    const width = LETTER_WIDTH * height * text.length
    const [start, end] = [-before, 1 - before].map((share) => applied(frame, share * width, y * height))
    // The space keeps it from being joined to the next as a part of one word.
    return { text: `${text} `, start, end, size: FONT_SIZE * height * heightZoomOf(frame) }
  }
  const frameAt = ({ x, y }: Point, angle: number): Affine => composed(toSheet, composed(shiftBy(x, y), turnBy(angle)))

  if (entity.type === 'MTEXT') {
    const pieces = [3, 1].flatMap((code) => entity.pairs.filter((pair) => pair.code === code))
    const lines = plainMText(pieces.map(({ value }) => value).join('')).split('\n')
    const angle =
      entity.text(11) === undefined ? entity.number(50) * DEGREE : atan2(entity.number(21), entity.number(11))
    const corner = entity.number(71, 1) - 1
    const top = (Math.floor(corner / 3) / 2) * (1 + LINE_PITCH * (lines.length - 1))
    const frame = frameAt(entity.point(10), angle)
    return lines.map((line, at) => lineAt(frame, line, (corner % 3) / 2, top - 0.5 - LINE_PITCH * at))
  }
  const [across, down] = [entity.number(72), entity.number(entity.type === 'TEXT' ? 73 : 74)]
  const isAligned = (across > 0 || down > 0) && entity.text(11) !== undefined
  const [first, second] = [entity.point(10), entity.point(isAligned ? 11 : 10)]
  const point = across === 3 || across === 5 ? between(first, second, 0.5) : second
  const frame = frameAt(point, entity.number(50) * DEGREE)
  return [
    lineAt(frame, plainText(entity.text(1) ?? ''), SHARES_BEFORE[across] ?? 0, across === 4 ? 0 : (RISES[down] ?? 0)),
  ]
}

export function plainText(text: string): string {
  return text
    .replace(/\\U\+([\da-f]{4})/gi, (_, digits: string) => String.fromCharCode(Number.parseInt(digits, 16)))
    .replace(/%%(\d{3}|.)/g, (_, sign: string) =>
      sign.length > 1 ? String.fromCharCode(Number(sign)) : (SIGNS[sign.toLowerCase()] ?? ''),
    )
}

/** Without its codes for fonts, colors and the like. */
function plainMText(text: string): string {
  return plainText(text).replace(
    /\\S([^;]*);|\\[ACFHQTWcfp][^;]*;|\\(.)|\^[IJ]|[{}]/g,
    (code, stacked?: string, sign?: string) => {
      if (stacked !== undefined) return stacked.replace(/\^ ?/, '').replace('#', '/')
      if (sign === 'P' || sign === 'N' || code === '^J') return '\n'
      if (sign === '~' || code === '^I') return ' '
      return sign !== undefined && '\\{}'.includes(sign) ? sign : ''
    },
  )
}
