/**
 * Works CSS transforms out to the attribute `transform`. Node's renderer knows neither their origin and box, nor
 * percentages, nor the properties `translate`, `rotate` and `scale`, and would draw the shape elsewhere.
 */
import { isFunctionNode } from '@csstools/css-parser-algorithms'
import { TokenType } from '@csstools/css-tokenizer'
import { svgPathBbox } from 'svg-path-bbox'
import svgpath from 'svgpath'
import { describe } from '../../../base/describe.js'
import { cos, tan } from '../../../base/math.js'
import { type Bounds, boundsOfPoints } from '../../../geometry/bounds.js'
import type { Input } from '../../input.js'
import { parseCss, shareOrLengthOf, splitAt, textOf, wordsOf } from './css-values.js'
import { pathOfShape, wholeFor } from './shape-paths.js'

/** An element with its styles worked out. */
export interface DrawnElement {
  kind: string
  attributes: ReadonlyMap<string, string>
  /** The one that wins comes last. */
  style: readonly [name: string, value: string][]
  /** The width and height of what its percentages refer to. */
  view: readonly number[]
  /** The width of its stroke, or 0 if it has none. */
  pen: number
  /** What a group holds, or a `use` shows. */
  parts(): DrawnElement[]
}

type Declared = Pick<DrawnElement, 'attributes' | 'style'>

export const TRANSFORM_PROPERTY = /^(?:transform(?:-origin|-box)?|translate|rotate|scale)$/

/** In the order in which they apply. */
const MOVES = ['translate', 'rotate', 'scale', 'transform']
const RESETS = ['initial', 'unset']
const DEGREES_IN: Readonly<Record<string, number>> = { deg: 1, grad: 0.9, rad: 180 / Math.PI, turn: 360 }
const SIDES: Readonly<Record<string, string>> = { left: '0', top: '0', center: '50%', right: '100%', bottom: '100%' }
const GROUPS = ['g', 'a', 'use']
const FILL_BOXES = ['fill-box', 'content-box', 'padding-box']
const STROKE_BOXES = ['stroke-box', 'border-box', 'margin-box']

export class Transforms {
  /** Parts that are used many times over are measured once. */
  private readonly boxes = [false, true].map(() => new Map<DrawnElement, Bounds | undefined>())

  constructor(private readonly input: Input) {}

  /** In the syntax of the attribute, and empty for none. The first element turns about its middle by default. */
  of(element: DrawnElement, isRoot = false): string {
    const { attributes, style } = element
    const asAttribute = attributes.get('transform') ?? ''
    if (asAttribute === '' && !style.some(([name]) => MOVES.includes(name))) return ''
    const isPlain = !isRoot && !attributes.has('transform-origin')
    if (isPlain && !style.some(([name]) => TRANSFORM_PROPERTY.test(name))) return asAttribute

    const boxName = (!isRoot && styleOf(element, 'transform-box')?.toLowerCase()) || 'view-box'
    const box = this.boxNamed(boxName, element)
    const size = [box.right - box.left, box.bottom - box.top]
    const steps = MOVES.map((property) => {
      const valid = style.flatMap(([name, value]) => (name === property ? (this.stepsOf(name, value, size) ?? []) : []))
      return valid.at(-1) ?? (property === 'transform' ? asAttribute : '')
    })
    const transform = steps.join(' ').trim()
    if (transform === '') return ''
    const [x, y] = originOf(propertyOf(element, 'transform-origin') ?? (isRoot ? 'center' : '0 0'), size)
    return `translate(${box.left + x} ${box.top + y}) ${transform} translate(${-box.left - x} ${-box.top - y})`
  }

  /** `name` is such as `fill-box`. */
  boxNamed(name: string, element: DrawnElement): Bounds {
    const view = { left: 0, top: 0, right: element.view[0], bottom: element.view[1] }
    const isOwn = [...FILL_BOXES, ...STROKE_BOXES].includes(name)
    return isOwn ? (this.boxOf(element, STROKE_BOXES.includes(name)) ?? view) : view
  }

  /** Undefined if the value is invalid, so that CSS drops it. */
  private stepsOf(property: string, stated: string, size: readonly number[]): string | undefined {
    const value = stated.toLowerCase()
    if (value === 'none' || RESETS.includes(value)) return ''
    const words = wordsOf(value)
    const axis = property === 'rotate' && words.length > 1 ? (words.find((word) => /^[xyz]$/.test(word)) ?? '3d') : ''
    const css = property === 'transform' ? value : `${property}${axis}(${words.filter((word) => word !== axis)})`
    const steps = parseCss(css)
      .filter(({ type }) => type !== 'whitespace')
      .map((node) => {
        if (!isFunctionNode(node)) return 'NaN'
        const step = stepOf(node.getName(), splitAt(node.value, TokenType.Comma).map(textOf), size)
        if (step === undefined) throw this.refusal(stated)
        return step
      })
      .join(' ')
    return steps.includes('NaN') ? undefined : steps
  }

  /** Round its shape, before its own transform and the x and y of a `use`. */
  private boxOf(element: DrawnElement, withStroke: boolean): Bounds | undefined {
    const boxes = this.boxes[Number(withStroke)]
    if (!boxes.has(element)) {
      const isGroup = GROUPS.includes(element.kind)
      const paths = isGroup ? this.pathsRoundParts(element, withStroke) : [this.pathOf(element)]
      const rim = withStroke && !isGroup ? element.pen / 2 : 0
      const corners = paths.flatMap((path) => {
        const [left, top, right, bottom] = svgPathBbox(path)
        return left <= right
          ? [
              { x: left - rim, y: top - rim },
              { x: right + rim, y: bottom + rim },
            ]
          : []
      })
      boxes.set(element, corners.length === 0 ? undefined : boundsOfPoints(corners))
    }
    return boxes.get(element)
  }

  private pathsRoundParts(group: DrawnElement, withStroke: boolean): string[] {
    return group.parts().flatMap((part) => {
      if (group.kind === 'use' && part.kind === 'symbol') throw this.refusal('the box of a symbol')
      const box = propertyOf(part, 'display') === 'none' ? undefined : this.boxOf(part, withStroke)
      if (box === undefined) return []
      const path = svgpath(`M${box.left} ${box.top}H${box.right}V${box.bottom}H${box.left}`)
      const [x, y] = part.kind === 'use' ? lengthsOf(part, 'x', 'y') : [0, 0]
      return path.translate(x, y).transform(this.of(part)).toString()
    })
  }

  /** A path that reaches as far as the shape does. */
  private pathOf(shape: DrawnElement): string {
    const lengths = (...names: string[]): number[] => lengthsOf(shape, ...names)
    switch (shape.kind) {
      case 'image':
      case 'foreignObject':
        return `M${lengths('x', 'y')}l${lengths('width', 'height')}`
      case 'text':
        // Its extent depends on the fonts at hand, so its anchor stands for it.
        return `M${lengths('x', 'y')}h0`
      case 'svg':
      case 'switch':
        throw this.refusal(`the box of an inner ${shape.kind}`)
      default:
        return pathOfShape(shape.kind, (name) => propertyOf(shape, name), shape.view)
    }
  }

  private refusal(what: string): Error {
    const message = `The SVG has a transform or a clip with ${describe(what)}, which is not worked out. Export a PNG.`
    return this.input.error('unsupported', message)
  }
}

function styleOf({ style }: Declared, property: string): string | undefined {
  return style.filter(([name]) => name === property).at(-1)?.[1]
}

export function propertyOf(element: Declared, property: string): string | undefined {
  return styleOf(element, property) ?? element.attributes.get(property)
}

function lengthsOf(element: DrawnElement, ...names: string[]): number[] {
  return names.map((name) => shareOrLengthOf(propertyOf(element, name) ?? '', wholeFor(name, element.view)) || 0)
}

/** A CSS position, from the box's upper left corner. It holds NaN if it is not understood. */
export function pointInBox(words: readonly string[], size: readonly number[]): number[] {
  // As in `right 10px top 5px`.
  const fromSide = (at: number): string =>
    /right|bottom/.test(words[at]) ? `calc(100% - ${words[at + 1]})` : words[at + 1]
  const [first = 'center', second = 'center'] = words.length === 4 ? [fromSide(0), fromSide(2)] : words
  const isSwapped = /top|bottom/.test(words[0]) || /left|right/.test(second)
  return (isSwapped ? [second, first] : [first, second]).map((word, at) =>
    shareOrLengthOf(SIDES[word] ?? word, size[at]),
  )
}

function originOf(value: string, size: readonly number[]): number[] {
  const origin = pointInBox(RESETS.includes(value) ? [] : wordsOf(value.toLowerCase()), size)
  return origin.some(Number.isNaN) ? [0, 0] : origin
}

/** One CSS function in the syntax of the attribute. It holds NaN if it is invalid, and is undefined if it needs depth. */
function stepOf(name: string, values: readonly string[], size: readonly number[]): string | undefined {
  const [, verb, axis] = /^(.*?)([xyz]|3d|)$/.exec(name === 'matrix' ? '' : name) ?? []
  const pair = (unchanged: string, second = unchanged): string[] =>
    ({ x: [values[0], unchanged], y: [unchanged, values[0]], z: [unchanged, unchanged] })[axis] ?? [
      values[0],
      values[1] ?? second,
    ]
  if (name === 'matrix') return `matrix(${values.length === 6 ? values.map(Number) : Number.NaN})`
  if (verb === 'translate') {
    // Unlike the attribute, CSS wants a unit.
    return `translate(${pair('0').map((text, at) => (Number(text) ? Number.NaN : shareOrLengthOf(text, size[at])))})`
  }
  if (verb === 'scale') return `scale(${pair('1', values[0]).map((text) => shareOrLengthOf(text, 1))})`
  if (verb === 'skew') {
    const [across, down] = pair('0').map((text) => tan(radiansOf(text)))
    return `matrix(1 ${down} ${across} 1 0 0)`
  }
  if (verb !== 'rotate' || axis === '3d') return /3d|perspective/.test(name) ? undefined : 'NaN'
  if (axis === 'x' || axis === 'y')
    return `scale(${pair('0')
      .reverse()
      .map((text) => cos(radiansOf(text)))})`
  return `rotate(${values.length === 1 ? degreesOf(values[0]) : Number.NaN})`
}

function degreesOf(angle: string): number {
  const [, amount, unit] = /^(.*?)([a-z]*)$/.exec(angle) ?? []
  return Number(amount) === 0 ? 0 : Number(amount) * DEGREES_IN[unit]
}

function radiansOf(angle: string): number {
  return degreesOf(angle) / DEGREES_IN.rad
}
