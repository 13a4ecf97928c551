/** Works a shape in `clip-path` out to a path. Node's renderer would draw the element whole, and so shut its gaps. */
import { isFunctionNode } from '@csstools/css-parser-algorithms'
import { TokenType } from '@csstools/css-tokenizer'
import type { Bounds } from '../../../geometry/bounds.js'
import { escaped } from '../../xml.js'
import { parseCss, shareOrLengthOf, splitAt, termsOf, wordsOf } from './css-values.js'
import { pathOfBox, pathOfEllipse, wholeFor } from './shape-paths.js'
import { pointInBox } from './transforms.js'

export const CLIP_SHAPE = /\b(?:inset|rect|xywh|circle|ellipse|polygon|path|shape)\(|^\w+-box$/i

/** The content of a `clipPath` element. Undefined if the shape is not understood. */
export function clipOf(value: string, boxNamed: (name: string) => Bounds): string | undefined {
  const terms = termsOf(parseCss(value))
  const shape = terms.find(isFunctionNode)
  const { left, top, right, bottom } = boxNamed(`${terms.find((term) => term !== shape) ?? 'border-box'}`.toLowerCase())
  const lists = shape ? splitAt(shape.value, TokenType.Comma).map((list) => wordsOf(list.join(''))) : [['0']]
  const rule = /^(?:evenodd|nonzero)$/.test(lists[0][0]) ? lists.shift() : 'nonzero'
  const path = pathOf(shape?.getName().toLowerCase() ?? 'inset', lists, [right - left, bottom - top])
  if (path.includes('NaN')) return undefined
  return `<path transform="translate(${left} ${top})" clip-rule="${rule}" d="${escaped(path)}"/>`
}

/** From the box's upper left corner. It holds NaN if it is not understood. */
function pathOf(shape: string, lists: readonly string[][], size: readonly number[]): string {
  const [words = []] = lists
  const [values, options] = splitAtWord(words, /^(?:at|round)$/)
  switch (shape) {
    case 'path':
      return words.join('').slice(1, -1)
    case 'polygon':
      return `M${lists.map((pair) => size.map((side, axis) => shareOrLengthOf(pair[axis] ?? '', side)))}z`
    case 'circle':
    case 'ellipse': {
      const center = pointInBox(options, size)
      const radii = size.map((_, axis) => {
        const [radius = 'closest-side', axes] = shape === 'circle' ? [values[0], [0, 1]] : [values[axis], [axis]]
        const toSides = axes.flatMap((it) => [center[it], size[it] - center[it]].map(Math.abs))
        if (radius.endsWith('-side')) return (radius === 'closest-side' ? Math.min : Math.max)(...toSides)
        return shareOrLengthOf(radius, shape === 'circle' ? wholeFor('r', size) : size[axis])
      })
      return pathOfEllipse(center, radii)
    }
    case 'inset':
    case 'rect':
    case 'xywh': {
      const box = boxOf(shape, fourOf(values), size)
      return pathOfBox(box, cornersOf(options, box.slice(2), size))
    }
    default:
      return 'NaN'
  }
}

/** Its corner and its size. */
function boxOf(shape: string, sides: readonly string[], size: readonly number[]): number[] {
  if (shape === 'xywh') return sides.map((side, at) => shareOrLengthOf(side, size[at % 2]))
  const [top, right, bottom, left] = sides.map((side, at) => {
    const [whole, isFar] = [size[1 - (at % 2)], at === 1 || at === 2]
    if (side === 'auto') return isFar ? whole : 0
    return isFar && shape === 'inset' ? whole - shareOrLengthOf(side, whole) : shareOrLengthOf(side, whole)
  })
  return [left, top, Math.max(0, right - left), Math.max(0, bottom - top)]
}

/** As in `border-radius`: all shrink alike until each two fit on their side. */
function cornersOf(words: readonly string[], [width, height]: readonly number[], size: readonly number[]): number[][] {
  const [across, down] = splitAtWord(words, /^\/$/)
  const [x, y] = [across, down.length > 0 ? down : across].map((radii, axis) =>
    fourOf(radii).map((radius) => shareOrLengthOf(radius, size[axis])),
  )
  const fit = Math.min(1, width / Math.max(x[0] + x[1], x[2] + x[3]), height / Math.max(y[0] + y[3], y[1] + y[2])) || 0
  return x.map((radius, corner) => [fit * radius, fit * y[corner]])
}

function fourOf([a = '0', b = a, c = a, d = b]: readonly string[]): string[] {
  return [a, b, c, d]
}

function splitAtWord(words: readonly string[], word: RegExp): string[][] {
  const at = words.findIndex((it) => word.test(it))
  return at < 0 ? [[...words], []] : [words.slice(0, at), words.slice(at + 1)]
}
