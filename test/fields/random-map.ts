import { Graph, World } from '../../src/index.js'

const HEX_LAYOUTS = ['odd-rows', 'even-rows', 'odd-columns', 'even-columns']
const LINK_KINDS = ['stairs', 'lift', 'door', 'jump', 'teleport']

/** A small map of any kind: `{ map, spots, options, edit }`, where `spots` are all its cells' centers or node ids. */
export function randomMap(random) {
  const kind = random.pick(['square', 'hex', 'voxel', 'floors', 'graph'])
  return kind === 'graph' ? randomGraph(random) : randomWorld(random, kind)
}

function randomWorld(random, kind) {
  const anyTerrain = () => random.pick(['ground', 'ground', 'ground', 'ground', 'mud', 'road', 'wall'])
  const legend = { mud: { cost: 3.7 }, road: { cost: random.pick([0, 0.5]) } }
  const cellSize = random.pick([undefined, 0.05, 32])
  const cells = []
  const part = (shape, floor) => {
    const longest = shape === 'voxel' ? 4 : 7
    const size = { columns: random.between(1, longest), rows: random.between(1, longest) }
    if (shape === 'voxel') size.layers = random.between(1, longest)
    const hex = shape === 'hex' ? random.pick(HEX_LAYOUTS) : undefined
    const valueAt = (cell) => {
      cells.push({ ...cell, floor })
      return anyTerrain()
    }
    return World.fromCallback(size, valueAt, { legend, cellSize, hex, yAxis: random.pick(['down', 'up']) })
  }
  const map =
    kind === 'floors'
      ? World.fromFloors({ a: part('square', 'a'), b: part(random.pick(['square', 'hex']), 'b') })
      : part(kind)
  const spots = cells.map((cell) => map.centerOf(cell))

  const addLink = () => {
    const [from, to] = [random.pick(spots), random.pick(spots)]
    const cost = random.pick([undefined, 0, 2.5])
    if (from !== to) map.addLink({ kind: random.pick(LINK_KINDS), from, to, cost, oneWay: random.chance(0.5) })
  }
  const setBoundary = () => {
    const cell = random.pick(cells)
    const pair = [map.centerOf(cell), map.centerOf({ ...cell, column: cell.column + random.pick([-1, 1]) })]
    map.setBoundary(...pair, random.pick(['wall', 'one-way', 'one-way']))
  }
  const shutLink = () => map.links.length > 0 && map.updateLink(random.pick(map.links).id, { open: false })
  const paint = () => map.setTerrain(random.pick(spots), anyTerrain())
  const reprice = () => map.defineTerrain({ name: 'mud', cost: random.pick([2, 9, Infinity]) })
  for (let count = random.between(0, 4); count > 0; count--) random.pick([addLink, addLink, setBoundary])()
  const options = { movement: random.pick(['diagonal', 'orthogonal']) }
  if (random.chance(0.2)) options.forbid = ['mud']
  return { map, spots, options, edit: () => random.pick([addLink, setBoundary, shutLink, paint, reprice])() }
}

function randomGraph(random) {
  const map = new Graph({ directed: random.chance(0.6), metersPerUnit: random.pick([1, 0.3]) })
  const coordinate = () => random.between(-2, 2) * 0.7
  const height = random.chance(0.5) ? coordinate : () => 0
  const spots = Array.from({ length: random.between(1, 14) }, (_, at) =>
    map.addNode({ id: at % 2 ? `n${at}` : 100 - at, position: { x: coordinate(), y: coordinate(), z: height() } }),
  )
  const edit = () => {
    const [from, to] = [random.pick(spots), random.pick(spots)]
    if (map.hasEdge(from, to)) map.removeEdge(from, to)
    else map.addEdge(from, to, { cost: random.pick([null, null, 0, 5]) })
  }
  for (let count = 2 * spots.length; count > 0; count--) edit()
  return { map, spots, options: {}, edit }
}
