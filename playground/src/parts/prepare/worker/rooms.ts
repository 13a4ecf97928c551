// A floor's rooms, doors and doubts, and the one press that corrects a gap.
import { type Door, findRoute, type Point, roomsOf, type World } from 'wayfolk'
import { type Doubt, type Stroke, scaled, scaledStroke } from '../../../engine/floor-source.js'
import { session } from '../../../engine/session.js'
import { between, distanceTo } from './brush.js'
import { editCommands, sourceOf } from './edits.js'
import { stepOf } from './rebuild.js'

export type GapKind = 'door' | 'window' | 'wall'

export interface Survey {
  rooms: { rings: Point[][]; isCorridor: boolean }[]
  doors: Door['jambs'][]
  /** The gaps that the user has decided. */
  marks: { kind: GapKind; ends: Point[] }[]
  doubts: Doubt[]
}

const TERRAINS = { door: 'ground', window: 'window', wall: 'wall' } as const
/** In meters: the width of a new door, the widest gap that a press shuts, and the thickest wall that it opens. */
const DOOR_WIDTH = 0.9
const WIDEST_GAP = 3
const THICKEST_WALL = 0.8
/** In meters: a press this near to a door or a mark means that one. */
const NEAR = 0.35
/** In meters: a press this near to a wall means the wall. */
const MISS = 0.2
/** In meters: half the thickness of what shuts a gap. */
const HALF_LEAF = 0.06
/** Lines through a press are tried at so many angles. */
const ANGLES = 36
/** Lines whose lengths differ by less than this share count as equally short. */
const TIE = 0.05

export const roomCommands = {
  survey(floor: string | undefined): Survey {
    const { world } = session
    session.progress('Finding the rooms')
    const all = roomsOf(world)
    const rooms = all.rooms.filter((room) => room.floor === floor)
    const { stretch, reading } = sourceOf(floor)
    const marks = marksOn(floor)
    const hub = (
      rooms.find(({ kind }) => kind === 'corridor') ?? rooms.toSorted((a, b) => b.outline.length - a.outline.length)[0]
    )?.center
    const isSettled = ({ label, position }: Doubt): boolean =>
      label === 'sealed'
        ? marks.length > 0 && hub !== undefined && findRoute(world, position, hub).status === 'found'
        : marks.some(({ points: [a, b] }) => distanceTo(position, a, b) * world.metersPerUnit < DOOR_WIDTH)
    return {
      rooms: rooms.map(({ outline, holes, kind }) => ({
        rings: [outline, ...holes].map((ring) => ring.map((point) => ({ ...point, floor }))),
        isCorridor: kind === 'corridor',
      })),
      doors: all.doors
        .filter(({ kind, position }) => kind === 'door' && position.floor === floor)
        .map(({ jambs }) => jambs),
      marks: marks.map(({ terrain, points }) => ({
        kind: terrain === 'ground' ? 'door' : (terrain as GapKind),
        ends: points,
      })),
      doubts: (reading?.doubts ?? [])
        .map(({ label, position }) => ({ label, position: { ...scaled(position, stretch), floor } }))
        .filter((doubt) => !isSettled(doubt)),
    }
  },

  /** Makes the gap at a point a door, a window or a wall. In a wall, it makes the gap first. */
  markGap(point: Point, kind: GapKind): void {
    const { world } = session
    if (!world.contains(point)) throw new Error('That point is off the map. Press a gap or a wall.')
    const meter = 1 / world.metersPerUnit
    const marked = marksOn(point.floor).findLast(
      ({ points: [a, b], radius }) => distanceTo(point, a, b) < Math.max(radius, NEAR * meter),
    )
    const inWall = world.terrainAt(point) === 'wall' ? point : kind === 'wall' ? undefined : wallBeside(world, point)
    const gap = marked ?? doorNear(world, point) ?? (inWall ? cutThrough(world, inWall) : gapAt(world, point))
    if (gap === undefined) {
      const none = `There is no gap of under ${WIDEST_GAP} m there. Press in a gap, or on a wall.`
      throw new Error(inWall ? 'There is no room beside that. Press a wall of a room.' : none)
    }
    if (kind === 'window' && !world.terrains.some(({ name }) => name === TERRAINS.window)) {
      world.defineTerrain({ name: TERRAINS.window, blocked: true, seeThrough: true })
    }
    editCommands.paint({ shape: 'bar', points: gap.points, radius: gap.radius, terrain: TERRAINS[kind] })
  },
}

type Gap = Pick<Stroke, 'points' | 'radius'>

/** In world units. A gap that was decided again has only its last mark. */
function marksOn(floor: string | undefined): Stroke[] {
  const { paint, stretch } = sourceOf(floor)
  const bars = paint.filter(({ shape }) => shape === 'bar').map((bar) => scaledStroke(bar, stretch, floor))
  return [
    ...new Map(
      bars.map((bar) => [bar.points.map(({ x, y }) => [x.toPrecision(6), y.toPrecision(6)]).join(), bar]),
    ).values(),
  ]
}

function doorNear(world: World, point: Point): Gap | undefined {
  const door = roomsOf(world).doors.find(
    ({ position, jambs }) => position.floor === point.floor && distanceTo(point, ...jambs) * world.metersPerUnit < NEAR,
  )
  // The jambs may lie a little apart from the walls, so the gap is measured anew.
  return door && gapAt(world, door.position)
}

/** Walls are thin, and a press may just miss one. */
function wallBeside(world: World, point: Point): Point | undefined {
  const ends = directions().flatMap((along) =>
    [1, -1].flatMap((side) => runFrom(world, point, scaled(along, side), MISS / world.metersPerUnit)?.past ?? []),
  )
  return shortest(ends.map((end) => [end, point]))?.[0]
}

/** The shortest line of open ground through a point, from wall to wall. One that only cuts off a corner is no gap. */
function gapAt(world: World, point: Point): Gap | undefined {
  const meter = 1 / world.metersPerUnit
  const lineThrough = (middle: Point, along: Point): Point[] | undefined => {
    const [a, b] = [1, -1].map((side) => runFrom(world, middle, scaled(along, side), WIDEST_GAP * meter))
    return a && b && [a.last, b.last]
  }
  const lines = directions().flatMap((along) => {
    const line = lineThrough(point, along)
    if (line === undefined || lengthOf(line) > WIDEST_GAP * meter) return []
    const narrows = [NEAR * meter, -NEAR * meter].some((shift) => {
      const middle = between(line[0], line[1], 0.5)
      const beside = { ...middle, x: middle.x - shift * along.y, y: middle.y + shift * along.x }
      const other = world.terrainAt(beside) === 'wall' ? [beside, beside] : lineThrough(beside, along)
      return other !== undefined && lengthOf(other) < lengthOf(line) - NEAR * meter
    })
    return narrows ? [] : [line]
  })
  const points = shortest(lines)
  return points && { points, radius: HALF_LEAF * meter }
}

/** A door's width of the wall at a point, in all its thickness. The outside of a plan is wall too, and is cut into as deep as any. */
function cutThrough(world: World, point: Point): Gap | undefined {
  const [limit, step] = [THICKEST_WALL / world.metersPerUnit, stepOf(world, point.floor)]
  const runs = directions().map((across) =>
    [1, -1].map((side) => runFrom(world, point, scaled(across, side), limit + step)?.past),
  )
  const through = shortest(runs.flatMap(([a, b]) => (a && b ? [[a, b]] : [])))
  const toRoom = shortest(runs.flat().flatMap((end) => (end ? [[end, point]] : [])))
  const line = through ?? (toRoom && [toRoom[0], between(toRoom[0], point, limit / lengthOf(toRoom))])
  if (line === undefined) return undefined
  const [[a, b], thickness] = [line, lengthOf(line)]
  const middle = between(a, b, 0.5)
  const half = scaled({ x: a.y - b.y, y: b.x - a.x }, DOOR_WIDTH / world.metersPerUnit / 2 / thickness)
  const points = [1, -1].map((side) => ({ ...middle, x: middle.x + side * half.x, y: middle.y + side * half.y }))
  return { points, radius: thickness / 2 + step / 2 }
}

/** Goes straight on while the ground is wall, or is none, as it is at `from`. Gives the points on both sides of the change. */
function runFrom(world: World, from: Point, along: Point, limit: number): { last: Point; past: Point } | undefined {
  const isWall = (point: Point): boolean => world.terrainAt(point) === 'wall'
  const step = stepOf(world, from.floor) / 4
  const at = (distance: number): Point => ({ ...from, x: from.x + distance * along.x, y: from.y + distance * along.y })
  for (let distance = step; distance <= limit; distance += step) {
    if (isWall(at(distance)) !== isWall(from)) return { last: at(distance - step), past: at(distance) }
  }
  return undefined
}

function directions(): Point[] {
  return Array.from({ length: ANGLES }, (_, at) => ({
    x: Math.cos((Math.PI * at) / ANGLES),
    y: Math.sin((Math.PI * at) / ANGLES),
  }))
}

const lengthOf = ([a, b]: Point[]): number => Math.hypot(b.x - a.x, b.y - a.y)

/** Of those that nearly tie, the straightest: steps cannot tell near angles apart, and most walls run along the cells. */
function shortest(lines: Point[][]): Point[] | undefined {
  const least = Math.min(...lines.map(lengthOf))
  const best = lines.filter((line) => lengthOf(line) <= least * (1 + TIE))
  const slant = ([a, b]: Point[]): number => Math.min(Math.abs(b.x - a.x), Math.abs(b.y - a.y))
  return best.sort((a, b) => slant(a) - slant(b)).at(0)
}
