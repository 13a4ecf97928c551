import { World } from '../../src/index.js'
import { LEGEND } from './ascii.js'
import { rectangle } from './polygon-model.js'

function randomFloor(random) {
  const size = { columns: random.between(4, 20), rows: random.between(4, 9) }
  if (random.chance(0.2)) {
    const holes = Array.from({ length: 4 }, () =>
      randomBox(random, size.columns * random.next(), size.rows * random.next()),
    )
    return World.fromPolygons([rectangle(0, 0, size.columns, size.rows), ...holes], { cellSize: 1 })
  }
  const terrainOf = () => (random.chance(0.22) ? 'wall' : random.chance(0.05) ? '~' : 'ground')
  return World.fromCallback(size, terrainOf, {
    legend: { '~': { ...LEGEND['~'], name: 'mud' } },
    ...(random.chance(0.2) && { hex: 'odd-rows' }),
  })
}

const randomBox = (random, x, y) => rectangle(x, y, x + 0.2 + random.next(), y + 0.2 + 3 * random.next())

/** Squares, hexagons or polygons, on one floor or two. */
export function randomWorld(random) {
  const world = random.chance(0.25)
    ? World.fromFloors({ a: randomFloor(random), b: randomFloor(random) })
    : randomFloor(random)
  editAtRandom(world, random)
  return world
}

/** The center of a cell on the map. */
export function randomPoint(world, random) {
  const floor = world.floors.length > 0 ? random.pick(world.floors) : undefined
  const { columns, rows } = world.sizeOf(floor)
  return world.centerOf({ column: random.between(0, columns - 2), row: random.between(0, rows - 2), floor })
}

/** A few edits of cells, thin walls, obstacles and links. */
export function editAtRandom(world, random) {
  const edits = [
    (point) => world.setTerrain(point, random.pick(['wall', 'ground'])),
    (point) => {
      const cell = world.cellAt(point)
      world.setBoundary(
        point,
        world.centerOf({ ...cell, column: cell.column + 1 }),
        random.pick(['wall', 'wall', 'open']),
      )
    },
    (point) => world.addObstacle(randomBox(random, point.x, point.y), { floor: point.floor }),
    () => world.obstacles.length > 0 && world.moveObstacle(random.pick(world.obstacles).id, { x: random.next(), y: 0 }),
    () => world.obstacles.length > 0 && world.removeObstacle(random.pick(world.obstacles).id),
    (point) => world.addLink({ kind: 'stairs', from: point, to: randomPoint(world, random) }),
    () => world.links.length > 0 && world.updateLink(random.pick(world.links).id, { open: random.chance(0.5) }),
    () => world.links.length > 1 && world.removeLink(random.pick(world.links).id),
  ]
  for (let count = random.between(1, 8); count > 0; count--) random.pick(edits)(randomPoint(world, random))
}
