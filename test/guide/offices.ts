/** Random office buildings whose rooms and doors are known. */
import { linkFloors, type Point, World } from '../../src/index.js'
import type { randomSource } from '../support/random.js'

type Random = ReturnType<typeof randomSource>

/** In meters. All other sizes are in cells, and each wall is one cell thick. */
export const CELL = 0.2
const DOOR = 5
const NARROW_DOOR = 3
const FLOORS = ['1', '2', '3']

export interface Office {
  name: string
  floor: string
  left: number
  top: number
  right: number
  bottom: number
  /** Whether its only door to the corridor is too narrow for a wheelchair. */
  isNarrow: boolean
}

export interface Offices {
  world: World
  offices: Office[]
  doors: Point[]
  /** The office that a point lies in. */
  officeAt(point: Point): Office | undefined
}

/**
 * Three floors, each with two long corridors between four rows of rooms, and some cross corridors. Some rooms in the middle
 * have a door to the room behind, which would be a short cut. The first two rooms are the stairs and the lift.
 */
export function randomOffices(random: Random): Offices {
  const columns = random.between(130, 190)
  const [depth, width] = [random.between(16, 22), random.between(8, 12)]
  const yAxis = random.pick(['down', 'up'])
  const isTransposed = random.chance(0.5)
  const bands = [depth, width, depth, depth, width, depth]
  const tops = bands.map((_, at) => bands.slice(0, at).reduce((sum, size) => sum + size + 1, 1))
  const rows = tops[5] + depth + 1
  const [offices, doors, floors]: [Office[], Point[], Record<string, World>] = [[], [], {}]
  const height = (isTransposed ? columns : rows) * CELL
  const pointOf = (column: number, row: number, floor: string): Point => {
    const [x, y] = isTransposed ? [row * CELL, column * CELL] : [column * CELL, row * CELL]
    return { x, y: yAxis === 'up' ? height - y : y, floor }
  }
  for (const floor of FLOORS) {
    const cells = Array.from({ length: rows }, () => new Uint8Array(columns).fill(1))
    const dig = (left: number, top: number, right: number, bottom: number): void => {
      for (let row = top; row < bottom; row++) cells[row].fill(0, left, right)
    }
    const digDoor = (left: number, row: number, size: number): void => {
      dig(left, row, left + size, row + 1)
      doors.push(pointOf(left + size / 2, row + 0.5, floor))
    }
    const addRoom = (band: number, left: number, right: number, name?: string): void => {
      const [top, bottom] = [tops[band], tops[band] + depth]
      const isNarrow = name === undefined && (band === 0 || band === 5) && random.chance(0.1)
      dig(left, top, right, bottom)
      digDoor(
        random.between(left + 2, right - DOOR - 2),
        band === 0 || band === 3 ? bottom : top - 1,
        isNarrow ? NARROW_DOOR : DOOR,
      )
      offices.push({ name: name ?? `${floor}${100 + offices.length}`, floor, left, top, right, bottom, isNarrow })
    }
    const spansOf = function* (left: number, right: number): Generator<[number, number]> {
      while (left < right) {
        const end = right - left < 40 ? right : left + random.between(14, 24)
        yield [left, end]
        left = end + 1
      }
    }
    for (const band of [1, 4]) dig(1, tops[band], columns - 1, tops[band] + width)
    addRoom(0, 1, 18, 'Stairs')
    addRoom(5, columns - 15, columns - 1, 'Lift')
    for (const [left, right] of spansOf(19, columns - 1)) addRoom(0, left, right)
    for (const [left, right] of spansOf(1, columns - 16)) addRoom(5, left, right)
    const crossings = [1, random.between(40, 55), random.between(85, 100), columns - 1 - width].filter(
      (_, at) => at === 1 || random.chance(0.5),
    )
    for (const left of crossings) dig(left, tops[1], left + width, tops[4])
    const edges = [-width, ...crossings, columns]
    for (let at = 1; at < edges.length; at++) {
      for (const [left, right] of spansOf(edges[at - 1] + width + 1, edges[at] - 1)) {
        if (right - left < 10) continue
        for (const band of [2, 3]) addRoom(band, left, right)
        if (random.chance(0.3)) digDoor(random.between(left + 2, right - DOOR - 2), tops[3] - 1, DOOR)
      }
    }
    const matrix = isTransposed
      ? Array.from({ length: columns }, (_, column) => cells.map((row) => row[column]))
      : cells
    floors[floor] = World.fromMatrix(matrix, { cellSize: CELL, metersPerUnit: 1, yAxis })
  }
  const world = World.fromFloors(floors)
  for (const { name, floor, left, top, right, bottom } of offices) {
    const kind = { Stairs: 'stairs', Lift: 'lift' }[name] ?? (random.chance(0.08) ? 'toilets' : 'room')
    world.addPlace(name, pointOf((left + right) / 2, (top + bottom) / 2, floor), { kind })
  }
  linkFloors(world)
  const officeAt = (point: Point): Office | undefined => {
    const [x, y] = [point.x / CELL, (yAxis === 'up' ? height - point.y : point.y) / CELL]
    const [column, row] = isTransposed ? [y, x] : [x, y]
    return offices.find(
      ({ floor, left, top, right, bottom }) =>
        floor === point.floor && column > left && column < right && row > top && row < bottom,
    )
  }
  return { world, offices, doors, officeAt }
}
