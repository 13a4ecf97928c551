import { checkDistance, checkOptionNames } from '../base/check.js'
import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { getOrAdd } from '../base/maps.js'
import { distanceBetween, type Point } from '../geometry/point.js'
import { checkWorld } from './base-world.js'
import { isOrderInDoubt, stacked } from './storeys.js'
import type { Place, World } from './world.js'

/** Options of `linkFloors`. */
export interface LinkFloorsOptions {
  /** Seconds on the stairs, for each floor. Default 20. */
  stairsSeconds?: number
  /** Seconds in a lift, for each floor. Default 5. */
  liftSeconds?: number
  /** Seconds of waiting for a lift, once for each ride. Default 30. */
  waitSeconds?: number
}

/** What `linkFloors` did. */
export interface LinkedFloors {
  /** The ids of the new links. */
  links: number[]
  /** The stairs and lifts that lead nowhere, as sentences for a person. */
  notes: string[]
}

type ShaftKind = 'stairs' | 'lift'

/** One staircase or lift, with its place on each floor. */
interface Shaft {
  kind: ShaftKind
  stops: Place[]
}

/** In meters: how far apart on the plan the labels of one shaft may lie. */
const SAME_SHAFT = 4

const OPTIONS: ReadonlySet<string> = new Set(['stairsSeconds', 'liftSeconds', 'waitSeconds'])

/**
 * Joins the stairs and the lifts that have one name on several floors, whatever its case and spaces. They are the places
 * of the kinds `'stairs'` and `'lift'`, and those without a kind whose name says so. Room numbers that differ only in their
 * floor's number, as 1900 on floor 1 and 2900 on floor 2, count as one name. Ends that are joined already stay as they are.
 */
export function linkFloors(world: World, options: LinkFloorsOptions = {}): LinkedFloors {
  const floors = stacked(checkWorld(world, 'linkFloors').floors)
  checkOptionNames(options, OPTIONS, 'linkFloors')
  const stairsSeconds = checkDistance(options.stairsSeconds ?? 20, 'stairsSeconds')
  const liftSeconds = checkDistance(options.liftSeconds ?? 5, 'liftSeconds')
  const waitSeconds = checkDistance(options.waitSeconds ?? 30, 'waitSeconds')
  if (floors.length < 2) {
    throw new WayfolkError(
      'unsupported',
      'There is only one floor to link. Make a world of several with World.fromFloors.',
    )
  }
  const levelOf = ({ position }: Place): number => floors.indexOf(position.floor as string)
  const joined = new Set(world.links.flatMap(({ kind, from, to }) => [keyOf(kind, from, to), keyOf(kind, to, from)]))
  const linked: LinkedFloors = { links: [], notes: [] }
  if (isOrderInDoubt(floors)) {
    const advice = 'If that is wrong, name them by their numbers, such as "-1" and "0".'
    linked.notes.push(`The floors were taken to lie in the order ${floors.map(describe).join(', ')}. ${advice}`)
  }
  const shafts = shaftsOf(world)
  for (const { kind, stops } of shafts) {
    const levels = [...new Set(stops.map(levelOf))].sort((a, b) => a - b)
    if (levels.length === 1) linked.notes.push(noteOnLone(kind, stops[0]))
    for (const from of stops) {
      const level = levelOf(from)
      // Stairs pass each landing. A lift is one ride, with one wait, between any two of its floors.
      const reached = levels.filter((other) => other > level).slice(0, kind === 'stairs' ? 1 : undefined)
      for (const to of stops.filter((stop) => reached.includes(levelOf(stop)))) {
        if (joined.has(keyOf(kind, from.position, to.position))) continue
        const climb = levelOf(to) - level
        const seconds = kind === 'stairs' ? climb * stairsSeconds : waitSeconds + climb * liftSeconds
        linked.links.push(world.addLink({ kind, from: from.position, to: to.position, seconds }))
      }
    }
  }
  if (shafts.length === 0) {
    linked.notes.push(
      'No floors were linked: no place is stairs or a lift. Name one alike on each floor, such as "Stairs A".',
    )
  }
  return linked
}

function shaftsOf(world: World): Shaft[] {
  const shafts = new Map<string, Shaft>()
  const { places } = world
  for (const place of places) {
    const kind = place.kind ?? kindByName(place.name)
    if (kind !== 'stairs' && kind !== 'lift') continue
    const name = plainName(place)
    const foot = footOfRepeated(world, places, place)
    const isRepeated = places.some(
      (other) => other.position.floor !== place.position.floor && plainName(other) === name,
    )
    const key = `${kind} ${foot ?? (isRepeated ? name : withoutFloorNumber(name, place.position.floor))}`
    getOrAdd(shafts, key, (): Shaft => ({ kind, stops: [] })).stops.push(place)
  }
  return [...shafts.values()]
}

/**
 * Each plan numbers its own repeated labels, so "Stairs 2" may stand over "Stairs". If the floors lie one over the other, this
 * gives what all the stops of such a shaft share.
 */
function footOfRepeated(world: World, places: readonly Place[], place: Place): string | undefined {
  const labelOf = ({ name }: Place): string => name.replace(/ \d+$/, '')
  const alike = places.filter((other) => other.kind === place.kind && labelOf(other) === labelOf(place))
  const besideOf = (one: Place): Place[] => alike.filter(({ position }) => position.floor === one.position.floor)
  const shaftOf = (one: Place): Place[] =>
    alike.filter(({ position }) => distanceBetween(position, one.position) * world.metersPerUnit < SAME_SHAFT)
  const isRepeated = alike.some((one) => one.name === labelOf(one) && besideOf(one).length > 1)
  const areAligned = alike.every((one) => besideOf(one).some((other) => shaftOf(other).length > 1))
  const areApart = alike.every((one) => shaftOf(one).every((other) => other === one || !besideOf(one).includes(other)))
  return isRepeated && areAligned && areApart ? JSON.stringify(shaftOf(place)[0]) : undefined
}

function plainName({ name }: Place): string {
  return name.toLowerCase().replace(/\s/g, '')
}

/** A room's number has at least two digits after its floor's. "Lift 1" and "Lift 2" are two lifts. */
function withoutFloorNumber(name: string, floor = ''): string {
  const number = /(\d+)\D*$/.exec(floor)?.[1]
  return number === undefined ? name : name.replace(new RegExp(`^(\\D*)${number}(?=[.-]?\\d\\d)`), '$1 ')
}

function kindByName(name: string): ShaftKind | undefined {
  if (/\bstair(s|case|way|well)?\b/i.test(name)) return 'stairs'
  return /\b(lift|elevator)s?\b/i.test(name) ? 'lift' : undefined
}

function keyOf(kind: string, from: Point, to: Point): string {
  return JSON.stringify([kind, ...[from, to].flatMap(({ x, y, floor }) => [x, y, floor])])
}

function noteOnLone(kind: ShaftKind, { name, position }: Place): string {
  return `No other floor than ${describe(position.floor)} has the ${kind} ${describe(name)}. Give a place that name there, or add a link.`
}
