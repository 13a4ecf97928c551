import { World } from '../../src/index.js'

const FRAMES = {
  squares: {},
  'scaled squares': { cellSize: 0.7, origin: { x: -31.3, y: 8.1 }, yAxis: 'up', metersPerUnit: 1 },
  hexagons: { hex: 'odd-rows' },
  'turned cells': { axes: { column: { x: 1, y: 0.5 }, row: { x: -1, y: 0.5 } } },
  'turned squares': { axes: { column: { x: 0.8, y: 0.6 }, row: { x: 0.6, y: -0.8 } } },
  'small cells': { cellSize: 0.2, metersPerUnit: 1 },
}
export const KINDS = [...Object.keys(FRAMES), 'polygons']

/** A world with some walls, and a function that makes one more random edit of any kind. */
export function randomScene(random, kind, longest) {
  const [columns, rows] = [random.between(8, longest), random.between(8, 36)]
  const corners = [0, 1, 2, 3].map((at) => ({ x: at % 3 ? columns / 4 : 0, y: at > 1 ? rows / 4 : 0 }))
  const world =
    kind === 'polygons'
      ? World.fromPolygons(corners)
      : World.fromRows(Array(rows).fill('.'.repeat(columns)), FRAMES[kind])
  world.defineTerrain({ name: 'mud', cost: 3 })
  const cell = () => ({
    column: random.between(1, world.size.columns - 2),
    row: random.between(1, world.size.rows - 2),
  })
  const fill = (terrain) => {
    const first = cell()
    const [long, short] = [random.between(0, 20), random.between(0, 3)]
    const [across, down] = random.chance(0.5) ? [long, short] : [short, long]
    const column = Math.min(world.size.columns - 1, first.column + across)
    const row = Math.min(world.size.rows - 1, first.row + down)
    world.fillTerrain(world.centerOf(first), world.centerOf({ column, row }), terrain)
  }
  const spot = () => {
    const { x, y } = world.centerOf(cell())
    return { x: x + (random.next() - 0.5) * world.cellSize, y: y + (random.next() - 0.5) * world.cellSize }
  }
  const triangle = (size) => {
    const { x, y } = spot()
    return [0, 2, 4].map((angle) => ({
      x: x + size * Math.cos(angle + random.next()),
      y: y + size * Math.sin(angle + random.next()),
    }))
  }
  const thinWall = () => {
    const { column, row } = cell()
    world.setBoundary(world.centerOf({ column, row }), world.centerOf({ column: column + 1, row }), 'wall')
  }
  const cellEdits = [() => fill('wall'), () => fill('wall'), () => fill('ground'), () => fill('mud')]
  const otherEdits = [
    thinWall,
    () => world.addObstacle(triangle(1.5)),
    () => world.obstacles[0] && world.moveObstacle(world.obstacles[0].id, { x: random.next(), y: -random.next() }),
    () => world.obstacles[0] && world.removeObstacle(world.obstacles[0].id),
    () => world.addDistrict({ name: `district ${world.districts.length}`, ring: triangle(4) }),
    () => world.defineTerrain({ name: 'mud', cost: random.pick([2, Infinity]) }),
  ]
  const edits = kind === 'squares' && random.chance(0.5) ? cellEdits : [...cellEdits, ...otherEdits]
  const edit = () => random.pick(edits)()
  for (let count = (columns * rows) / 50; count > 0; count--) random.chance(0.8) ? fill('wall') : edit()
  return { world, edit, spot }
}
