import type { Point, Projection } from '../index.js'

export const EXIT = { done: 0, noRoute: 1, badInput: 2 } as const

/** The result, on standard output. */
export function printResult(lines: readonly string[]): void {
  process.stdout.write(`${lines.join('\n')}\n`)
}

/** With a projection, each point also gets its `lon` and `lat`. */
export function printJson(result: unknown, projection?: Projection): void {
  const withDegrees = (_: string, value: Partial<Point> | null): unknown => {
    if (projection === undefined || typeof value?.x !== 'number' || typeof value.y !== 'number') return value
    const [lon, lat] = projection.toLonLat({ x: value.x, y: value.y })
    return { ...value, lon, lat }
  }
  printResult([JSON.stringify(result, projection && withDegrees)])
}

/** Anything but the result, on standard error. */
export function printNote(text: string): void {
  process.stderr.write(`${text}\n`)
}

/** On a terminal, a line that is written over, and cleared at the end. */
export function printProgress(share: number): void {
  if (process.stderr.isTTY)
    process.stderr.write(`\r${share < 1 ? `Reading the plan: ${Math.round(100 * share)}%` : ''}\x1b[K`)
}

/** A number for a person: three decimals, or three significant digits if it is small. */
export function showNumber(value: number): string {
  return String(Number(Math.abs(value) < 0.1 ? value.toPrecision(3) : value.toFixed(3)))
}

/** Seven decimals of a degree are a centimeter. */
export function showDegrees(degrees: number): string {
  return String(Number(degrees.toFixed(7)))
}

export function showPoint(point: Point, projection?: Projection): string {
  const { x, y, z, floor } = point
  const inDegrees = projection?.toLonLat(point).map((degrees) => `${showDegrees(degrees)}°`)
  const numbers = `(${(inDegrees ?? (z === undefined ? [x, y] : [x, y, z]).map(showNumber)).join(', ')})`
  return floor === undefined ? numbers : `${numbers} on floor ${floor}`
}

/** The corners of the rectangle round some rings. */
export function showSpan(rings: readonly Point[][]): string {
  const points = rings.flat()
  const corner = (pick: (a: number, b: number) => number): Point =>
    points.reduce((a, b) => ({ x: pick(a.x, b.x), y: pick(a.y, b.y) }))
  return `from ${showPoint(corner(Math.min))} to ${showPoint(corner(Math.max))}`
}

export function showCount(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`
}
