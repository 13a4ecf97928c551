/** The sketch as every kind of map. */
import { readWorld } from '../../src/formats/index.js'
import { type Cell, Graph, type Point, World, type WorldOptions, withGravity } from '../../src/index.js'
import { DIVIDER, keyOf, PILLAR, type Rules, SIZE, SKETCH, Sketch } from './sketch.js'

export interface Specimen {
  name: string
  /** Its column in the table of docs/support.md. */
  kind: string
  /** The column of one of its floors, if that is of another kind. */
  floorKind?: string
  /** On a graph this is the graph, so that what takes only worlds can refuse it. */
  map: World
  sketch: Sketch
  start: Cell
  goal: Cell
  from: Point
  to: Point
  /** The center of a wall cell that stands alone. */
  pillar: Point
  offMap: Point
  /** The narrowest width of a cell, in world units. */
  unit: number
}

const START = { column: 1, row: 1 }
const GOAL = { column: 10, row: 1 }
const OPEN_SKETCH = SKETCH.map((row, at) => (at < DIVIDER.rows ? row.replace('#', '.') : row))
const mud = (cost = 1) => ({ '~': { name: 'mud', cost } })
const fromRows = (options: WorldOptions = {}, rows = SKETCH) => World.fromRows(rows, { legend: mud(), ...options })
const box = (left: number, top: number, right: number, bottom: number) => [
  { x: left, y: top },
  { x: right, y: top },
  { x: right, y: bottom },
  { x: left, y: bottom },
]

function specimen(name: string, kind: string, rules: Rules, start: Cell = START, goal: Cell = GOAL): Specimen {
  const { world, links = [] } = rules
  for (const link of links) world.addLink({ ...link, from: world.centerOf(link.from), to: world.centerOf(link.to) })
  const cells = [start, goal, { ...goal, ...PILLAR }, { ...goal, column: SIZE.columns }]
  const [from, to, pillar, offMap] = cells.map((cell) => world.centerOf(cell))
  return {
    name,
    kind,
    map: world,
    sketch: new Sketch(rules),
    start,
    goal,
    from,
    to,
    pillar,
    offMap,
    unit: world.cellSize,
  }
}

function withMud(world: World): World {
  world.defineTerrain({ name: 'mud', cost: 1 })
  world.fillTerrain(world.centerOf({ column: 5, row: 5 }), world.centerOf({ column: 7, row: 5 }), 'mud')
  return world
}

function withBoundary(boundary: 'wall' | 'one-way'): Rules {
  const world = fromRows({}, OPEN_SKETCH)
  for (let y = 0; y < DIVIDER.rows; y++)
    world.setBoundary({ x: DIVIDER.column, y }, { x: DIVIDER.column - 1, y }, boundary)
  return { world, boundary }
}

function withObstacle(): World {
  const world = fromRows({}, OPEN_SKETCH)
  world.addObstacle(box(5.5, -0.5, 6.5, 4.5))
  return world
}

function polygons(): World {
  const obstacles = [box(6, 0, 7, 5), box(11, 7, 12, 8)]
  return withMud(World.fromPolygons(box(0, 0, 13, 9), { obstacles, cellSize: 1 }))
}

async function picture(): Promise<World> {
  const shades = [...SKETCH.join('')].map((symbol) => (symbol === '#' ? 0 : 255))
  const data = Uint8Array.from(shades.flatMap((shade) => [shade, shade, shade, 255]))
  const world = await readWorld({ data, width: SIZE.columns, height: SIZE.rows }, { outside: 'open' })
  world.metersPerUnit = 1
  return withMud(world)
}

function floors(name: string, low: World, high: World, hexFloors: string[] = []): Specimen {
  const links = [{ kind: 'stairs', from: { ...GOAL, floor: 'low' }, to: { ...START, floor: 'high' }, cost: 4 }]
  const rules = { world: World.fromFloors({ low, high }), links, hexFloors }
  const made = specimen(name, 'Floors', rules, { ...START, floor: 'low' }, { ...GOAL, floor: 'high' })
  return { ...made, floorKind: hexFloors.length > 0 ? 'Hexagons' : undefined }
}

function graph(name: string, rules: Rules): Specimen {
  const plain = specimen(name, 'Graph', { ...rules, isGraph: true })
  const { sketch } = plain
  const directed = rules.boundary === 'one-way'
  const map = new Graph({ directed })
  map.defineTerrain({ name: 'mud', cost: 1 })
  const cells = [...sketch.reachFrom(START).values()].map(({ cell }) => cell)
  for (const cell of cells) map.addNode({ id: keyOf(cell), position: sketch.centerOf(cell) })
  for (const cell of cells)
    for (const { to, isMuddy } of sketch.stepsFrom(cell, {}))
      if (!map.hasEdge(keyOf(cell), keyOf(to))) map.addEdge(keyOf(cell), keyOf(to), isMuddy ? { terrain: 'mud' } : {})
  return { ...plain, map: map as never }
}

const ISOMETRIC = { column: { x: 32, y: 16 }, row: { x: -32, y: 16 } }
const TURNED = { column: { x: 16, y: 12 }, row: { x: 12, y: -16 } }
const STRETCHED = { column: { x: 32, y: 0 }, row: { x: 0, y: 24 } }
const TELEPORT = { kind: 'teleport', from: { column: 2, row: 3 }, to: { column: 9, row: 3 }, cost: 1 }
const HEX_LAYOUTS = ['odd-rows', 'even-rows', 'odd-columns', 'even-columns'] as const
const voxels = () => World.fromVoxels([SKETCH, SKETCH, SKETCH, SKETCH], { legend: mud() })

const ROCK = SKETCH.map((row) => '#'.repeat(row.length))
const onRock = () => withGravity(World.fromVoxels([ROCK, SKETCH, SKETCH], { legend: mud() }), { height: 2, drop: 3 })

/** For what voxels do not have. It is for walls and refusals, since nobody can walk the sketch from the side. */
export const SIDE_VIEW = specimen('a side view', 'Gravity', { world: withGravity(fromRows()) })

export const SPECIMENS: Specimen[] = [
  specimen('squares', 'Squares', { world: fromRows() }),
  specimen('tiles of 32', 'Squares', { world: fromRows({ cellSize: 32, origin: { x: -100, y: 250 } }) }),
  specimen('y up, in meters', 'Squares', {
    world: fromRows({ cellSize: 0.7, origin: { x: -3.3, y: 1.1 }, yAxis: 'up', metersPerUnit: 1 }),
  }),
  specimen('terrain costs', 'Squares', { world: fromRows({ legend: mud(3) }), mudCost: 3 }),
  specimen('an obstacle', 'Squares', { world: withObstacle() }),
  specimen('a picture', 'Squares', { world: await picture() }),
  specimen('isometric', 'Squares', { world: fromRows({ axes: ISOMETRIC }) }),
  specimen('stretched', 'Squares', { world: fromRows({ axes: STRETCHED }) }),
  specimen('turned', 'Squares', { world: fromRows({ axes: TURNED }) }),
  ...HEX_LAYOUTS.map((hex) => specimen(hex, 'Hexagons', { world: fromRows({ hex }), hexFloors: [undefined] })),
  specimen('voxels', 'Voxels', { world: voxels() }, { ...START, layer: 1 }, { ...GOAL, layer: 2 }),
  specimen(
    'voxels under gravity',
    'Gravity',
    { world: onRock(), standingLayer: 1 },
    { ...START, layer: 1 },
    { ...GOAL, layer: 1 },
  ),
  specimen('thin walls', 'Thin walls', withBoundary('wall')),
  specimen('one-way steps', 'One-way steps', withBoundary('one-way')),
  specimen('a link', 'Links', { world: fromRows(), links: [TELEPORT] }),
  floors('floors', fromRows(), fromRows()),
  floors('floors of two cell sizes', fromRows(), fromRows({ cellSize: 2, origin: { x: 40, y: -7 } })),
  floors('floors of squares and hexagons', fromRows(), fromRows({ hex: 'odd-rows' }), ['high']),
  specimen('polygons', 'Polygons', { world: polygons() }),
  floors('floors of squares and polygons', fromRows(), polygons()),
  graph('a graph', { world: fromRows() }),
  graph('a directed graph', withBoundary('one-way')),
]
/** The least ordinary of each kind. */
const QUICK = /y up|costs|isometric|odd-rows|voxels|thin|one-way|link|two cell sizes|^polygons|directed/

/** `PROPERTY_RUNS=2` tries every feature on every map. */
export const SAMPLE = SPECIMENS.filter(({ name }) => Number(process.env.PROPERTY_RUNS) > 1 || QUICK.test(name))
