/** A slot for each of a group round a goal, and who takes which. */
import { leastBy } from '../../base/arrays.js'
import { orient } from '../../geometry/orient.js'
import { distanceBetween, type Point } from '../../geometry/point.js'

/** A block that is about square, one rank abreast, or the shape that the group has now. */
export type Formation = 'block' | 'line' | 'keep'

/** The ground as a group finds it. */
export interface Ground {
  /** In world units: the least distance between two slots, and the usual one. */
  readonly leastSpacing: number
  readonly spacing: number
  /** Whether ranks can only lie along the axes. */
  readonly isSquare: boolean
  /** The nearest spot where they can stand. */
  near(point: Point): Point | undefined
  /** Where one stands that goes straight from a spot to a point, if it can. */
  step(from: Point, to: Point): Point | undefined
}

/** A spot that one of another group stands on or heads for, and how far off a slot must stay. */
export interface Claim {
  readonly spot: Point
  readonly gap: number
}

const squared = (a: Point, b: Point): number => (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)
/** As a share of a distance: what rounding may take off it. */
const ROUNDED = 1 - 1e-9
/** Swapping slots takes about cubic time, so a larger group is dealt with in parts. */
const MOST_SWAPPED = 200

/** In the order of `starts`. Those for whom there is no room get the goal itself. */
export function slotsFor(
  starts: readonly Point[],
  goal: Point,
  formation: Formation,
  spacing: number,
  ground: Ground,
  claims: readonly Claim[],
): Point[] {
  const middle = ground.near(goal) ?? goal
  const center = { x: 0, y: 0 }
  for (const { x, y } of starts) [center.x, center.y] = [center.x + x / starts.length, center.y + y / starts.length]
  const ahead = facing(center, middle, ground.isSquare)
  const offsets =
    formation === 'keep'
      ? starts.map(({ x, y }) => ({ x: x - center.x, y: y - center.y }))
      : ranks(starts.length, formation === 'line' ? starts.length : Math.ceil(Math.sqrt(starts.length)), spacing, ahead)
  // On cells, a slot halfway between two could fall to either.
  const shift = ground.isSquare ? leastBy(offsets, ({ x, y }) => x * x + y * y) : { x: 0, y: 0 }
  const wanted = offsets.map(({ x, y }) => ({ ...middle, x: middle.x + x - shift.x, y: middle.y + y - shift.y }))
  const slots = fitted(wanted, middle, spacing, ahead, ground, claims)
  return formation === 'keep' ? slots : assignedInParts(starts, slots)
}

function facing(from: Point, to: Point, isSquare: boolean): Point {
  const [dx, dy] = [to.x - from.x, to.y - from.y]
  const length = Math.sqrt(dx * dx + dy * dy)
  if (length > 0 && !isSquare) return { x: dx / length, y: dy / length }
  return Math.abs(dy) > Math.abs(dx) ? { x: 0, y: Math.sign(dy) } : { x: Math.sign(dx) || 1, y: 0 }
}

/** The last rank may be short, and stands in the middle. */
function ranks(count: number, width: number, spacing: number, ahead: Point): Point[] {
  const depth = Math.ceil(count / width)
  return Array.from({ length: count }, (_, at) => {
    const rank = Math.floor(at / width)
    const indent = rank + 1 === depth ? (depth * width - count) >> 1 : 0
    const [forward, aside] = [spacing * ((depth - 1) / 2 - rank), spacing * ((at % width) + indent - (width - 1) / 2)]
    return { x: forward * ahead.x - aside * ahead.y, y: forward * ahead.y + aside * ahead.x }
  })
}

/** Slots grow from the middle, so none lies behind a wall. One that does not fit, or is claimed, moves to the nearest room beside the others. */
function fitted(
  wanted: readonly Point[],
  middle: Point,
  spacing: number,
  ahead: Point,
  ground: Ground,
  claims: readonly Claim[],
): Point[] {
  /** Claimed spots too, so that slots can grow past them. */
  const taken: Point[] = []
  const take = (from: Point, to: Point): Point | undefined => {
    const spot = ground.step(from, to)
    if (
      spot === undefined ||
      taken.some((other) => squared(other, spot) < ROUNDED * ground.leastSpacing * ground.leastSpacing)
    )
      return undefined
    taken.push(spot)
    const isClaimed = claims.some(
      (claim) => claim.spot.floor === spot.floor && squared(claim.spot, spot) < ROUNDED * claim.gap * claim.gap,
    )
    return isClaimed ? undefined : spot
  }
  const slots: (Point | undefined)[] = wanted.map(() => undefined)
  for (const [at, slot] of [...wanted.entries()].sort(([, a], [, b]) => squared(a, middle) - squared(b, middle)))
    slots[at] = take(
      leastBy([middle, ...taken], (other) => squared(other, slot)),
      slot,
    )
  const spares: Point[] = []
  const missing = slots.filter((slot) => slot === undefined).length
  const center = taken.length === 0 ? take(middle, middle) : undefined
  if (center !== undefined) spares.push(center)
  const sides = [ahead, { x: -ahead.y, y: ahead.x }].flatMap(({ x, y }) => [
    { x, y },
    { x: -x, y: -y },
  ])
  for (const from of taken)
    for (const { x, y } of sides) {
      const spare = spares.length < missing && take(from, { ...from, x: from.x + spacing * x, y: from.y + spacing * y })
      if (spare) spares.push(spare)
    }
  return slots.map((slot, at) => {
    if (slot !== undefined || spares.length === 0) return slot ?? middle
    return spares.splice(spares.indexOf(leastBy(spares, (spare) => squared(spare, wanted[at]))), 1)[0]
  })
}

/** Halves the group and the slots alike, across the slots' longer side. Ways can then cross only between parts. */
function assignedInParts(starts: readonly Point[], slots: Point[]): Point[] {
  if (slots.length <= MOST_SWAPPED) return assigned(starts, slots)
  const [byX, byY] = (['x', 'y'] as const).map((axis) => slots.toSorted((a, b) => a[axis] - b[axis]))
  const last = slots.length - 1
  const [axis, sorted] = byX[last].x - byX[0].x > byY[last].y - byY[0].y ? (['x', byX] as const) : (['y', byY] as const)
  const order = [...starts.keys()].sort((a, b) => starts[a][axis] - starts[b][axis])
  const half = slots.length >> 1
  for (const [from, to] of [
    [0, half],
    [half, slots.length],
  ]) {
    const part = order.slice(from, to)
    const dealt = assignedInParts(
      part.map((at) => starts[at]),
      sorted.slice(from, to),
    )
    for (const [n, at] of part.entries()) slots[at] = dealt[n]
  }
  return slots
}

/**
 * First the least sum of squared distances that swaps can reach, by which those in front go to the far ranks. Then ways that
 * cross are swapped, which shortens them, until none does.
 */
export function assigned(starts: readonly Point[], slots: Point[]): Point[] {
  const isLonger =
    (measure: typeof squared) =>
    (a: number, b: number): boolean =>
      measure(starts[a], slots[b]) + measure(starts[b], slots[a]) <
      ROUNDED * (measure(starts[a], slots[a]) + measure(starts[b], slots[b]))
  const straddles = (a: number, b: number): boolean => {
    const sideOf = ({ x, y }: Point): number => orient(starts[a].x, starts[a].y, slots[a].x, slots[a].y, x, y)
    return sideOf(starts[b]) * sideOf(slots[b]) < 0
  }
  const isDetour = isLonger(distanceBetween)
  for (const shouldSwap of [
    isLonger(squared),
    (a: number, b: number) => straddles(a, b) && straddles(b, a) && isDetour(a, b),
  ])
    for (let hasSwapped = true; hasSwapped; ) {
      hasSwapped = false
      for (let a = 0; a < slots.length; a++)
        for (let b = 0; b < a; b++) {
          if (!shouldSwap(a, b)) continue
          ;[slots[a], slots[b]] = [slots[b], slots[a]]
          hasSwapped = true
        }
    }
  return slots
}
