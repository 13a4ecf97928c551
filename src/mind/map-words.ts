/** Where things are on a map, in words and without coordinates. */
import { describe } from '../base/describe.js'
import { cos, sin } from '../base/math.js'
import { MinHeap } from '../base/min-heap.js'
import { type Compass, compassOf } from '../geometry/compass.js'
import { distanceBetween, type Point } from '../geometry/point.js'
import { offset } from '../geometry/vectors.js'
import type { Floor } from '../world/floor.js'
import type { World } from '../world/world.js'

/** All as shares of the way from a map's middle to its sides. */
const MIDDLE = 1 / 3
const RINGS = [
  { word: '', reach: 0.6, cost: 0 },
  { word: 'far ', reach: 0.9, cost: 0.2 },
  { word: 'inner ', reach: 0.3, cost: 0.2 },
]
const HALF_WIND_COST = 0.25
/** In meters: a point this near to a place is told by that place. */
const NEAR_PLACE = 10

/** In a side view, up the page is up, and not north. */
const SIDES: Readonly<Record<Compass, string>> = {
  north: 'top',
  northeast: 'upper right',
  east: 'right',
  southeast: 'lower right',
  south: 'bottom',
  southwest: 'lower left',
  west: 'left',
  northwest: 'upper left',
}

/** Such as `to the northeast`, and in a side view `to the upper right` or `higher up`. */
export function directionOn({ frame }: Floor, from: Point, to: Point, isSideView: boolean): string {
  const compass = compassOf(offset(from, to), frame.yAxis === 'up' ? -1 : 1)
  if (!isSideView) return `to the ${compass}`
  return compass === 'north' ? 'higher up' : compass === 'south' ? 'lower down' : `to the ${SIDES[compass]}`
}

/** From -1 to 1 across a floor, with north at a `y` of -1. */
function spotOn({ bounds: { left, top, right, bottom }, frame }: Floor, { x, y }: Point): Point {
  const down = frame.yAxis === 'up' ? -1 : 1
  return { x: (2 * x - left - right) / (right - left), y: (down * (2 * y - top - bottom)) / (bottom - top) }
}

/** Each name for a part of a floor, with the spot that it suits best and what it costs to be less plain. */
function partNames(): { name: string; spot: Point; cost: number }[] {
  const windAt = (turn: number): Point => ({ x: cos((turn * Math.PI) / 8), y: sin((turn * Math.PI) / 8) })
  const winds = Array.from({ length: 16 }, (_, turn) => {
    const beside = turn % 2 === 0 ? [turn] : [turn - 1, turn + 1]
    const words = beside.map((at) => compassOf(windAt(at), 1)).sort((a, b) => a.length - b.length)
    const { x, y } = windAt(turn)
    const toSide = 1 / Math.max(Math.abs(x), Math.abs(y))
    return RINGS.map(({ word, reach, cost }) => ({
      name: word + words.join('-'),
      spot: { x: x * reach * toSide, y: y * reach * toSide },
      cost: cost + (turn % 2) * HALF_WIND_COST,
    }))
  })
  return [{ name: 'middle', spot: { x: 0, y: 0 }, cost: 0 }, ...winds.flat()]
}

/** A name of its own for the part of a floor round each point, such as `far northwest`. There are 49, and the best fits go first. */
export function namesOfParts(floor: Floor, points: readonly Point[]): string[] {
  const parts = partNames()
  const queue = new MinHeap()
  points.forEach((point, at) => {
    const own = spotOn(floor, point)
    for (const [part, { spot, cost }] of parts.entries())
      queue.push(at * parts.length + part, distanceBetween(own, spot) + cost)
  })
  const names = points.map(() => '')
  for (let left = points.length; left > 0 && queue.size > 0; ) {
    const pair = queue.pop()
    const [at, { name }] = [Math.floor(pair / parts.length), parts[pair % parts.length]]
    if (names[at] !== '' || names.includes(name)) continue
    names[at] = name
    left--
  }
  return names
}

export function onFloor(part: string, { name }: Floor, word: 'of' | 'on' = 'of'): string {
  return name === undefined ? part : `${part} ${word} floor ${describe(name)}`
}

/** Such as `in the northwest`, and in a side view `at the upper left`. */
export function inPart(floor: Floor, point: Point, isSideView = false): string {
  const spot = spotOn(floor, point)
  if (Math.max(Math.abs(spot.x), Math.abs(spot.y)) < MIDDLE) return onFloor('in the middle', floor)
  const compass = compassOf(spot, 1)
  return onFloor(isSideView ? `at the ${SIDES[compass]}` : `in the ${compass}`, floor)
}

/** Such as `near "Fountain"` or `in the northwest`. */
export function whereabouts({ state, metersPerUnit }: World, point: Point): string {
  let [name, least]: [string | undefined, number] = [undefined, NEAR_PLACE / metersPerUnit]
  for (const place of state.places.values()) {
    const gap = place.position.floor === point.floor ? distanceBetween(place.position, point) : Infinity
    if (gap < least) [name, least] = [place.name, gap]
  }
  return name === undefined ? inPart(state.floorOf(point), point) : `near ${describe(name)}`
}

/** Such as `a, b and c`. */
export function listed(items: readonly string[], word: 'and' | 'or'): string {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} ${word} ${items.at(-1)}` : items[0]
}

export function timesOf(count: number): string {
  return ['once', 'twice'][count - 1] ?? `${count} times`
}
