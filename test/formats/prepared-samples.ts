import { Graph, World } from '../../src/index.js'
import { worldOf } from '../support/ascii.js'
import { rectangle } from '../support/polygon-model.js'

const ROWS = '......#.../.##...#.#./.#......#./...##...../.#.....##.'

function village() {
  const graph = new Graph({ directed: true })
  graph.defineTerrain({ name: 'toll', cost: 2 })
  const ids = ['mill', 'inn', 7, 'well', 3]
  for (const [x, id] of ids.entries()) graph.addNode({ id, position: { x, y: x * x } })
  for (const [a, from] of ids.entries()) {
    for (const [b, to] of ids.entries())
      if (a !== b && (a + b) % 3 > 0) graph.addEdge(from, to, { terrain: a === 1 ? 'toll' : 'ground' })
  }
  return graph
}

function house() {
  const yard = World.fromPolygons([rectangle(0, 0, 8, 4), rectangle(2, 1, 3, 3)], { cellSize: 1 })
  const world = World.fromFloors({ yard, attic: worldOf('..../.#../....', { cellSize: 1 }) })
  world.addObstacle(rectangle(5, 1.5, 6, 2.5), { floor: 'yard' })
  world.setBoundary({ x: 2.5, y: 0.5, floor: 'attic' }, { x: 3.5, y: 0.5, floor: 'attic' }, 'wall')
  world.addLink({ kind: 'stairs', from: { x: 7, y: 2, floor: 'yard' }, to: { x: 0.5, y: 0.5, floor: 'attic' } })
  return world
}

const corners = [
  { x: 0, y: 0 },
  { x: 9, y: 4 },
]

/** The maps of the files in test/fixtures/prepared, one for each kind of body. They must never change. */
export const SAMPLES = [
  { name: 'corners', make: () => worldOf(ROWS), options: {}, ends: corners },
  {
    name: 'landmarks',
    make: () => worldOf(ROWS.replace('...', '.~=')),
    options: { costs: { water: Infinity } },
    ends: corners,
  },
  { name: 'lines', make: () => worldOf(ROWS), options: { movement: 'any-angle' }, ends: corners },
  {
    name: 'tangents',
    make: house,
    options: { radius: 0.25 },
    ends: [
      { x: 1, y: 2 },
      { x: 3.5, y: 0.5, floor: 'attic' },
    ],
  },
  { name: 'graph', make: village, options: { speeds: { toll: 4 } }, ends: ['mill', 'well'] },
  { name: 'nothing', make: () => worldOf(ROWS, { hex: 'odd-rows' }), options: {}, ends: [corners[0], { x: 4, y: 0 }] },
]
