import assert from 'node:assert/strict'
import Real from 'pathfinding'
import { test } from 'vitest'
import PF from '../../src/compat/index.js'
import { packedOf } from '../../src/compat/shared-lines.js'
import { forSeeds } from '../support/random.js'
import { checkSameOutcome, checkShortest, largeGrid, RULES, randomCell, randomMatrix } from './paths.js'

const matrixOf = (grid) =>
  Array.from({ length: grid.height }, (_, y) =>
    Array.from({ length: grid.width }, (_, x) => Number(!grid.isWalkableAt(x, y))),
  )

/** Each is done to our grid and to the real one. `held` keeps a node and a row from earlier. */
const EDITS = [
  ({ grid, x, y, open }) => grid.setWalkableAt(x, y, open),
  ({ grid, x, y, open }) => Object.assign(grid.getNodeAt(x, y), { walkable: open }),
  ({ grid, x, y, held }) => Object.assign(held, { node: grid.getNodeAt(x, y) }),
  ({ held, open }) => Object.assign(held.node ?? {}, { walkable: open }),
  ({ grid, x, y, open }) => Object.assign(grid.nodes[y][x], { walkable: open }),
  ({ grid, x, y, open, held, library }) => {
    held.node = new library.Node(x, y, open)
    grid.nodes[y][x] = held.node
  },
  ({ grid, y, open, held }) => {
    held.row = { y, nodes: grid.nodes[y] }
    grid.nodes[y] = Array.from({ length: grid.width }, (_, x) => ({ x, y, walkable: open }))
  },
  ({ grid, held: { row } }) => {
    if (row?.nodes.length >= grid.width) grid.nodes[row.y] = row.nodes
  },
  ({ grid }) => Object.assign(grid, { nodes: grid.nodes.map((row) => [...row]) }),
  ({ grid, open, library }) => {
    for (const [y, row] of grid.nodes.entries()) row.push(new library.Node(row.length, y, open))
    grid.width++
  },
  ({ grid, open, library }) => {
    grid.nodes.push(Array.from({ length: grid.width }, (_, x) => new library.Node(x, grid.nodes.length, open)))
    grid.height++
  },
  ({ grid }) => Object.assign(grid, { width: Math.max(1, grid.width - 1) }),
  ({ grid, open }) => {
    for (let y = 0; y < grid.height; y++) for (let x = y % 2; x < grid.width; x += 2) grid.setWalkableAt(x, y, open)
  },
]

test('grids and their clones follow any edits, in any order, as the real ones do', () => {
  forSeeds(40, (random) => {
    const first = randomMatrix(random, 9)
    const pairs = [[PF, Real].map((library) => ({ library, grid: new library.Grid(first), held: {} }))]
    const edits = EDITS.filter((_, at) => at === 0 || random.chance(0.4))
    for (let round = 0; round < 25; round++) {
      const pair = random.pick(pairs)
      const [edit, open, [x, y]] = [random.pick(edits), random.chance(0.6), randomCell(random, matrixOf(pair[1].grid))]
      for (const side of pair) edit({ ...side, x, y, open })
      if (random.chance(0.2)) pairs.push(pair.map((side) => ({ ...side, grid: side.grid.clone(), held: {} })))
      if (random.chance(0.4)) continue
      const [{ grid }, real] = random.pick(pairs)
      const matrix = matrixOf(real.grid)
      assert.deepEqual(matrixOf(grid), matrix)
      const finder = new PF.AStarFinder({ diagonalMovement: random.pick(RULES) })
      checkShortest(finder, grid, matrix, [...randomCell(random, matrix), ...randomCell(random, matrix)])
    }
    for (const [ours, real] of pairs) assert.equal(JSON.stringify(ours.grid), JSON.stringify(real.grid))
  })
})

test('large grids and their clones, which share their packed cells, each keep to their own cells', () => {
  forSeeds(6, (random) => {
    const first = randomMatrix(random, 12)
    const family = [{ grid: largeGrid(first), matrix: first }]
    for (let round = 0; round < 20; round++) {
      const { grid, matrix } = random.pick(family)
      const [[x, y], open] = [randomCell(random, matrix), random.chance(0.6)]
      random.pick([EDITS[0], EDITS[1], EDITS[4]])({ grid, x, y, open })
      matrix[y][x] = Number(!open)
      if (random.chance(0.3)) family.push({ grid: grid.clone(), matrix: structuredClone(matrix) })
      const asked = random.pick(family)
      const finder = new PF.AStarFinder({ diagonalMovement: random.pick(RULES) })
      const ends = [...randomCell(random, matrix), ...randomCell(random, matrix)]
      checkShortest(finder, asked.grid, asked.matrix, ends)
      if (round % 5 > 0) continue
      assert.deepEqual(finder.findPath(...ends, asked.grid), finder.findPath(...ends, largeGrid(asked.matrix)))
    }
  })
})

test('every method answers as the real one, on the grid and off it', () => {
  forSeeds(30, (random) => {
    const matrix = randomMatrix(random, 4)
    const [ours, real] = [new PF.Grid(matrix), new Real.Grid(matrix)]
    for (let round = 0; round < 20; round++) {
      const [x, y] = randomCell(random, matrix).map((value) =>
        random.pick([value, value, value, `${value}`, -1, 4, 0.5, NaN]),
      )
      const method = random.pick(['isInside', 'isWalkableAt', 'getNodeAt', 'setWalkableAt'])
      const open = random.chance(0.5)
      checkSameOutcome(
        () => ours[method](x, y, open),
        () => real[method](x, y, open),
        `${method} ${x} ${y}`,
      )
      const [cell, rule] = [randomCell(random, matrix), random.pick([...RULES, undefined])]
      const neighbors = (grid) => () => grid.getNeighbors(grid.getNodeAt(...cell), rule)
      checkSameOutcome(neighbors(ours), neighbors(real), `neighbors by ${rule}`)
    }
  })
})

test('the constructor takes and refuses what the real one does', () => {
  const sizes = [
    [2, 1],
    [0, 0],
    [2.5, 1],
    [-1, 1],
    [2, 1, null],
    [2, 1, [[0, 1]]],
    [2, 2, [[0, 1]]],
    [1, 1, [[0, 1]]],
  ]
  const matrices = [
    [[0, '0', '', null, true, 2]],
    [[0, 0], [1]],
    [[0], [0, 1]],
    [Uint8Array.of(0, 1)],
    [[]],
    [],
    [[0], null],
    null,
  ]
  for (const values of [...sizes, ...matrices.map((matrix) => [matrix])]) {
    checkSameOutcome(
      () => new PF.Grid(...values),
      () => new Real.Grid(...values),
      JSON.stringify(values),
    )
  }
  assert.throws(() => new PF.Grid(1e5, 1e5), { code: 'too-large' })
  assert.throws(() => new PF.Grid(2), /height must be a whole number/)
})

test('a grid comes back from JSON', () => {
  const saved = JSON.stringify(
    new PF.Grid([
      [0, 1],
      [0, 0],
    ]),
  )
  const grid = Object.assign(new PF.Grid(), JSON.parse(saved))
  assert.equal(new PF.AStarFinder().findPath(0, 0, 1, 1, grid).join(' '), '0,0 0,1 1,1')
})

test('nodes are ordinary objects that keep their fields through a search, but not into a clone', () => {
  const grid = new PF.Grid(2, 1)
  assert.deepEqual(grid.nodes, [[new PF.Node(0, 0), new PF.Node(1, 0)]])
  assert.equal(structuredClone(grid.nodes)[0][1].walkable, true)
  grid.nodes[0][1].loot = 'key'
  new PF.AStarFinder().findPath(0, 0, 1, 0, grid)
  assert.equal(grid.getNodeAt(1, 0), grid.nodes[0][1])
  assert.deepEqual({ ...grid.getNodeAt(1, 0) }, { x: 1, y: 0, walkable: true, loot: 'key' })
  assert.deepEqual(grid.clone().getNodeAt(1, 0), new PF.Node(1, 0))
})

test('a missing node is named, and the grid works again once it is back', () => {
  const [grid, finder] = [new PF.Grid(3, 1), new PF.AStarFinder()]
  const node = grid.nodes[0].pop()
  assert.throws(() => finder.findPath(0, 0, 1, 0, grid), /nodes\[0\]\[2\] is missing/)
  grid.nodes[0].push(node)
  assert.equal(finder.findPath(0, 0, 2, 0, grid).length, 3)
})

test('clones share their packed cells through small edits, and one that grows far apart gets its own', () => {
  const master = new PF.Grid(40, 40)
  const packedFor = (grid) => packedOf(grid.currentWalls())
  const packed = packedFor(master.clone())
  const flooded = master.clone()
  for (let x = 0; x < 40; x++) flooded.setWalkableAt(x, 20, false)
  const floodedPacked = packedFor(flooded)
  assert.notEqual(floodedPacked, packed)
  for (let frame = 0; frame < 40; frame++) {
    master.nodes[frame][3].walkable = false
    const clone = master.clone()
    clone.setWalkableAt(9, frame, false)
    assert.equal(packedFor(clone), packed)
    assert.equal(packed.cells.filter(Boolean).length, 40 * 40 - frame - 2)
    assert.equal(packedFor(flooded.clone()), floodedPacked)
  }
})
