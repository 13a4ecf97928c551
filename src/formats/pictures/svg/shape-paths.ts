/** Each basic shape as a path, which starts where the shape's dashes do. */
import svgpath from 'svgpath'
import { distanceBetween } from '../../../geometry/point.js'
import { UNMOVED } from '../../drawings/affine.js'
import { CLOSE, CURVE, LINE, linesOfPath, MOVE } from '../../drawings/path-lines.js'
import { shareOrLengthOf } from './css-values.js'

/** Empty if it is no shape. `view` is the width and height of what its percentages refer to. */
export function pathOfShape(
  kind: string,
  attribute: (name: string) => string | undefined,
  view: readonly number[],
): string {
  const lengths = (...names: string[]): number[] =>
    names.map((name) => shareOrLengthOf(attribute(name) ?? '', wholeFor(name, view)) || 0)
  const radii = (): number[] => lengths(attribute('rx') ? 'rx' : 'ry', attribute('ry') ? 'ry' : 'rx')
  switch (kind) {
    case 'path':
      return attribute('d') ?? ''
    case 'polyline':
    case 'polygon':
      return `M${attribute('points') ?? ''}${kind === 'polygon' ? 'z' : ''}`
    case 'line':
      return `M${lengths('x1', 'y1', 'x2', 'y2')}`
    case 'rect': {
      const box = lengths('x', 'y', 'width', 'height')
      return pathOfBox(box, Array(4).fill(radii().map((radius, axis) => Math.min(radius, box[2 + axis] / 2))))
    }
    case 'circle':
    case 'ellipse':
      return pathOfEllipse(lengths('cx', 'cy'), kind === 'circle' ? lengths('r', 'r') : radii())
    default:
      return ''
  }
}

/** What a percentage in an attribute refers to. */
export function wholeFor(name: string, [width, height]: readonly number[]): number {
  if (name === 'r') return Math.sqrt((width * width + height * height) / 2)
  return /y|height/.test(name) ? height : width
}

/** `corners` has two radii for each, clockwise from the upper left. */
export function pathOfBox([x, y, width, height]: readonly number[], corners: readonly number[][]): string {
  const [a, b, c, d] = corners
  const turn = ([rx, ry]: number[], across: number, down: number): string =>
    rx > 0 || ry > 0 ? `a${rx} ${ry} 0 0 1 ${across * rx} ${down * ry}` : ''
  const upper = `M${x + a[0]} ${y}H${x + width - b[0]}${turn(b, 1, 1)}V${y + height - c[1]}`
  return `${upper}${turn(c, -1, 1)}H${x + d[0]}${turn(d, -1, -1)}V${y + a[1]}${turn(a, 1, -1)}z`
}

export function pathOfEllipse([x, y]: readonly number[], [rx, ry]: readonly number[]): string {
  return `M${x + rx} ${y}a${rx} ${ry} 0 0 1 ${-2 * rx} 0a${rx} ${ry} 0 0 1 ${2 * rx} 0z`
}

export function lengthOfPath(path: string): number {
  const pieces = linesOfPath(stepsOfPath(path), UNMOVED, false).flatMap((line) =>
    line.slice(1).map((point, at) => distanceBetween(line[at], point)),
  )
  return pieces.reduce((sum, length) => sum + length, 0)
}

export function stepsOfPath(path: string): number[] {
  const steps: number[] = []
  const plain = svgpath(path).abs().unarc().unshort()
  plain.iterate(([command, ...values], _, x, y) => {
    const [a, b, c, d] = values as number[]
    if (command === 'M' || command === 'L') steps.push(command === 'M' ? MOVE : LINE, a, b)
    else if (command === 'H') steps.push(LINE, a, y)
    else if (command === 'V') steps.push(LINE, x, a)
    else if (command === 'C') steps.push(CURVE, ...values)
    else if (command === 'Q')
      steps.push(CURVE, (x + 2 * a) / 3, (y + 2 * b) / 3, (c + 2 * a) / 3, (d + 2 * b) / 3, c, d)
    else steps.push(CLOSE)
  })
  return steps
}
