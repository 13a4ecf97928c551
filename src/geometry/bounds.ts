import type { Point } from './point.js'

/** A rectangle with its sides. `top` is the least y. */
export interface Bounds {
  readonly left: number
  readonly top: number
  readonly right: number
  readonly bottom: number
}

/** Bounds that grow to hold what they are given. */
export class GrowingBounds implements Bounds {
  left = Infinity
  top = Infinity
  right = -Infinity
  bottom = -Infinity

  clear(): void {
    this.left = this.top = Infinity
    this.right = this.bottom = -Infinity
  }

  /** NaN adds nothing. */
  add(x: number, y: number): void {
    if (x < this.left) this.left = x
    if (x > this.right) this.right = x
    if (y < this.top) this.top = y
    if (y > this.bottom) this.bottom = y
  }
}

export const clamped = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value))

/** Of a list of x and y. */
export function boundsOf(coords: ArrayLike<number>): Bounds {
  const bounds = new GrowingBounds()
  for (let at = 0; at < coords.length; at += 2) bounds.add(coords[at], coords[at + 1])
  return bounds
}

export function boundsOfPoints(points: readonly Point[]): Bounds {
  const bounds = new GrowingBounds()
  for (const { x, y } of points) bounds.add(x, y)
  return bounds
}

export function widened({ left, top, right, bottom }: Bounds, margin: number): Bounds {
  return { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin }
}

export function boundsOfBoth(a: Bounds | undefined, b: Bounds): Bounds {
  if (a === undefined) return b
  return {
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  }
}

export function overlapOf(a: Bounds, b: Bounds): Bounds {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  }
}

export function largestCoordinateOf({ left, top, right, bottom }: Bounds): number {
  return Math.max(-left, -top, right, bottom)
}

export function boundsHold({ left, top, right, bottom }: Bounds, x: number, y: number, margin = 0): boolean {
  return x >= left - margin && x <= right + margin && y >= top - margin && y <= bottom + margin
}

export function boundsContain(outer: Bounds, { left, top, right, bottom }: Bounds): boolean {
  return boundsHold(outer, left, top) && boundsHold(outer, right, bottom)
}

export function boundsMeet(a: Bounds, b: Bounds): boolean {
  return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom
}

export function segmentMeets(
  ax: number,
  ay: number,
  bx: number,
  by: number,
  { left, top, right, bottom }: Bounds,
): boolean {
  const across = (bx - ax) * (top + bottom - 2 * ay) - (by - ay) * (left + right - 2 * ax)
  if (Math.abs(across) > Math.abs(bx - ax) * (bottom - top) + Math.abs(by - ay) * (right - left)) return false
  return (
    (ax <= right || bx <= right) &&
    (ax >= left || bx >= left) &&
    (ay <= bottom || by <= bottom) &&
    (ay >= top || by >= top)
  )
}

export function ringAround({ left, top, right, bottom }: Bounds): Point[] {
  return [
    { x: left, y: top },
    { x: right, y: top },
    { x: right, y: bottom },
    { x: left, y: bottom },
  ]
}
