import { World } from '../../src/index.js'

export const LEGEND = { H: { name: 'ladder' }, '-': { name: 'platform' }, '~': { name: 'mud', cost: 3 } }

export const sideView = (rows, options = {}) => World.fromRows(rows, { legend: LEGEND, ...options })

/** Each layer is rows separated by slashes, the lowest first. */
export const voxels = (layers, options = {}) =>
  World.fromVoxels(
    layers.map((layer) => layer.split('/')),
    { legend: LEGEND, ...options },
  )

export const modesOf = (route) => route.legs.map(({ mode }) => mode).join(' ')

export function randomAbilities(random) {
  return {
    height: random.pick([1, 1, 2, 3]),
    jump: { distance: random.pick([0, 1, 2, 2.5, 4, 6]), height: random.between(0, 3) },
    drop: random.pick([0, 1, 3, 7, Infinity]),
    climb: ['ladder'],
    platforms: ['platform'],
    steps: random.chance(0.3),
  }
}

export function randomCell({ size }, random) {
  const flat = { x: random.between(0, size.columns - 1), y: random.between(0, size.rows - 1) }
  return size.layers ? { ...flat, z: random.between(0, size.layers - 1) } : flat
}

/** Draws a slab, a ladder, a hole or, if `sides` allows, a thin wall or a one-way step. */
export function editLevel(level, random, sides) {
  const from = randomCell(level, random)
  const inVoxels = level.kind === 'voxel'
  const moved = (dx, dy, up) =>
    inVoxels ? { x: from.x + dx, y: from.y + dy, z: from.z + up } : { x: from.x + dx, y: from.y - up }
  if (sides && random.chance(0.3)) {
    const ends = [from, random.pick([moved(1, 0, 0), moved(0, 0, 1), inVoxels ? moved(0, 1, 0) : moved(0, 0, 1)])]
    if (random.chance(0.3)) ends.reverse()
    return level.setBoundary(ends[0], ends[1], random.pick(['wall', 'one-way', 'one-way']))
  }
  const terrain = random.pick(['wall', 'wall', 'wall', 'wall', 'ground', 'platform', 'ladder', 'mud'])
  const to =
    terrain === 'ladder'
      ? moved(0, 0, random.between(0, 5))
      : moved(random.between(0, 3), random.between(0, 3), +random.chance(0.2))
  return level.fillTerrain(from, to, terrain)
}

export function randomLevel(random, sides = random.chance(0.4)) {
  const inVoxels = random.chance(0.4)
  const size = inVoxels ? { columns: 8, rows: 7, layers: 9 } : { columns: 22, rows: 16 }
  const isFloor = ({ row, layer }) => (inVoxels ? layer === 0 : row === size.rows - 1)
  const level = World.fromCallback(size, (cell) => (isFloor(cell) && random.chance(0.8) ? 'wall' : 'ground'), {
    legend: LEGEND,
  })
  for (let edits = random.between(15, 40); edits > 0; edits--) editLevel(level, random, sides)
  return level
}

export function cellsOf({ size: { columns, rows, layers } }) {
  return Array.from({ length: columns * rows * (layers ?? 1) }, (_, at) => ({
    x: at % columns,
    y: Math.floor(at / columns) % rows,
    ...(layers && { z: Math.floor(at / columns / rows) }),
  }))
}
