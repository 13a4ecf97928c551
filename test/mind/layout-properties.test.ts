import { describe, expect, test } from 'vitest'
import { findRoute, World } from '../../src/index.js'
import { layoutOf } from '../../src/mind/layout/layout-of.js'
import { wallsOf } from '../../src/nav/walls/floor-walls.js'
import { areasJoinedTo, describeLayout, speciesFilterOf } from '../support/layouts.js'
import { forSeeds } from '../support/random.js'

const FRAMES = {
  squares: {},
  'scaled squares': { cellSize: 0.7, origin: { x: -31.3, y: 8.1 }, yAxis: 'up', metersPerUnit: 1 },
  hexagons: { hex: 'odd-rows' },
  'turned cells': { axes: { column: { x: 1, y: 0.5 }, row: { x: -1, y: 0.5 } } },
  'small cells': { cellSize: 0.2, metersPerUnit: 1 },
}
const KINDS = [...Object.keys(FRAMES), 'polygons']

/** A world with some walls, and a function that makes one more random edit of any kind. */
function randomScene(random, kind, longest) {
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

describe.each(KINDS)('a layout on %s', (kind) => {
  test('is after any edits what a fresh build gives', () => {
    forSeeds(kind === 'squares' ? 3 : 1, (random) => {
      const { world, edit } = randomScene(random, kind, kind === 'squares' ? 100 : 44)
      const kept = speciesFilterOf(world)
      for (let round = 0; round < 4; round++) {
        // Reading it fills every cache that an edit must then empty.
        layoutOf(world, kept).focalPoints
        for (let count = random.between(1, 2); count > 0; count--) edit()
      }
      const layout = layoutOf(world, kept)
      expect(describeLayout(layout)).toBe(describeLayout(layoutOf(world, speciesFilterOf(world, 0.25, 'fresh'))))
      const passages = new Set(layout.areas.flatMap((area) => area.passages))
      expect([...passages].every(({ sides }) => sides.every((area) => layout.areas.includes(area)))).toBe(true)
    })
  })

  test('has room for the body at every point, and joins only what the body can walk', () => {
    forSeeds(1, (random) => {
      const { world, spot } = randomScene(random, kind, 36)
      const layout = layoutOf(world, speciesFilterOf(world))
      const index = wallsOf(world.state.floors[0])
      const fits = ({ x, y }) => index.isFree(x, y) && index.nearestEdge(x, y, 0.25 - 1e-6) < 0
      const points = [
        ...layout.focalPoints.map(({ position }) => position),
        ...layout.areas.map(({ center }) => center),
      ]
      expect(points.filter((point) => !fits(point))).toEqual([])
      for (const area of layout.areas) expect(layout.areaAt(area.center).id).toBe(area.id)
      const spots = Array.from({ length: 12 }, spot).filter((point) => fits(point) && layout.areaAt(point))
      for (let at = 1; at < spots.length; at++) {
        const [from, to] = [spots[at - 1], spots[at]]
        const isJoined = areasJoinedTo(layout.areaAt(from)).has(layout.areaAt(to))
        const { status } = findRoute(world, from, to, {
          movement: 'any-angle',
          radius: 0.25,
          costs: { mud: world.terrains[2].cost === Infinity ? Infinity : 1 },
        })
        if (isJoined) expect(status).toBe('found')
      }
    })
  })
})

test('caves that are dug one by one into solid rock have the layout that a fresh build gives', () => {
  forSeeds(3, (random) => {
    const world = World.fromRows(Array(100).fill('#'.repeat(100)))
    const kept = speciesFilterOf(world)
    let from = { x: 50, y: 50 }
    for (let cave = 0; cave < 10; cave++) {
      layoutOf(world, kept).focalPoints
      const along = random.between(0, 99)
      const aside = (place) => Math.abs(place - random.between(0, 6))
      const to = cave % 2 === 0 ? { x: along, y: aside(from.y) } : { x: aside(from.x), y: along }
      world.fillTerrain(from, to, 'ground')
      from = to
    }
    const layout = layoutOf(world, kept)
    expect(layout.areaAt(from)).toBeDefined()
    expect(describeLayout(layout)).toBe(describeLayout(layoutOf(world, speciesFilterOf(world, 0.25, 'fresh'))))
  })
})
