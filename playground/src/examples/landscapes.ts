import { findRoute, type Point, routeCells, World } from 'wayfolk'
import { type Box, enclose, fill, ringOf } from './building.js'
import { hillsAt } from './chance.js'

// Drawings color terrains by their order: blue, tan, green, violet.
const WATER = { name: 'water', cost: 8 }
const FOREST = { name: 'forest', cost: 2.5 }
const TOWNLAND = { '~': WATER, '=': { name: 'road', cost: 0.6 }, T: FOREST, '%': { name: 'swamp', cost: 4 } }
const WILDS = { '~': WATER, s: { name: 'sand', cost: 1.5 }, T: FOREST }

/** A keep and a village on either side of a river, with roads that the library itself lays out. */
export function makeLevel(): World {
  const world = World.fromCallback(
    { columns: 84, rows: 56 },
    ({ column: x, row: y }) => {
      const fromRiver = Math.abs(x - 42 - 7 * Math.sin(y / 8) - 6 * (hillsAt({ x: 0, y }, 9, 3) - 0.5))
      if (fromRiver < 2.2) return 'water'
      if (fromRiver < 16 * hillsAt({ x, y }, 9, 5) - 4 && y > 30) return 'swamp'
      if (hillsAt({ x, y }, 11, 21) > 0.7) return 'wall'
      return hillsAt({ x, y }, 12, 8) > 0.57 ? 'forest' : 'ground'
    },
    { legend: TOWNLAND, cellSize: 1 },
  )
  const build = (box: Box, door: Box): void => {
    fill(world, [box[0] - 2, box[1] - 2, box[2] + 3, box[3] + 3], 'ground')
    enclose(world, box)
    fill(world, door, 'ground')
  }
  build([63, 5, 79, 19], [69, 19, 72, 20])
  build([68, 9, 75, 14], [68, 11, 69, 13])
  build([4, 38, 10, 43], [10, 40, 11, 42])
  build([15, 47, 21, 52], [17, 47, 19, 48])
  build([8, 6, 14, 11], [10, 11, 12, 12])
  build([68, 44, 74, 50], [68, 46, 69, 48])
  const places = { Village: [15, 42], Keep: [72, 12], Mill: [11, 9], Shrine: [71, 47] }
  for (const [name, [x, y]] of Object.entries(places)) world.addPlace(name, { x: x + 0.5, y: y + 0.5 })
  layRoad(world, 'Village', 'Mill')
  layRoad(world, 'Mill', 'Keep')
  layRoad(world, 'Keep', 'Shrine')
  world.addDistrict({ name: 'Marsh', ring: ringOf([26, 34, 52, 56]), tags: ['dangerous'] })
  return world
}

function layRoad(world: World, from: string, to: string): void {
  for (const cell of routeCells(world, findRoute(world, from, to))) {
    const { x, y } = world.centerOf(cell)
    for (const point of ringOf([x, y, x + 1, y + 1]))
      if (world.terrainAt(point) !== 'wall') world.setTerrain(point, 'road')
  }
}

const CAMP = { x: 44, y: 30 }
const RESOURCES: Record<string, Point> = {
  Berries: { x: 14, y: 16 },
  Timber: { x: 74, y: 14 },
  Fish: { x: 66, y: 44 },
  Flint: { x: 15, y: 44 },
}

/** A camp between cliffs, and things to fetch. */
export function makeValley(): World {
  const [columns, rows] = [90, 60]
  const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y)
  const world = World.fromCallback(
    { columns, rows },
    ({ column: x, row: y }) => {
      const point = { x, y }
      if ([CAMP, ...Object.values(RESOURCES)].some((spot) => distance(spot, point) < 4.5)) return 'ground'
      const outward = ((2 * x) / columns - 1) ** 4 + ((2 * y) / rows - 1) ** 4
      if (outward + 0.6 * hillsAt(point, 8, 2) > 1.05) return 'wall'
      const fromLake = distance(point, { x: 55, y: 46 }) - 3 - 8 * hillsAt(point, 7, 4)
      if (fromLake < 2) return fromLake < 0 ? 'water' : 'sand'
      if (hillsAt(point, 6, 11) > 0.65) return 'wall'
      return hillsAt(point, 10, 6) > 0.62 ? 'forest' : 'ground'
    },
    { legend: WILDS },
  )
  world.addPlace('Camp', CAMP, { kind: 'home' })
  for (const [name, spot] of Object.entries(RESOURCES)) world.addPlace(name, spot, { kind: 'resource' })
  return world
}

/** A strategy game's board of hexagons. */
export function makeBoard(): World {
  const world = World.fromCallback(
    { columns: 27, rows: 21 },
    ({ column: x, row: y }) => {
      const height = hillsAt({ x, y }, 5, 14)
      if (height < 0.38) return height < 0.32 ? 'water' : 'sand'
      if (height > 0.66) return 'wall'
      return hillsAt({ x, y }, 4, 9) > 0.58 ? 'forest' : 'ground'
    },
    { legend: WILDS, hex: 'odd-rows', cellSize: 2, metersPerUnit: 1 },
  )
  for (const [name, cell] of Object.entries({ Harbor: { column: 2, row: 17 }, Fort: { column: 24, row: 3 } })) {
    world.setTerrain(world.centerOf(cell), 'ground')
    world.addPlace(name, world.centerOf(cell))
  }
  return world
}
