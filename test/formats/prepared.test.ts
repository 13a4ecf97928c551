import { readFileSync } from 'node:fs'
import { crc32 } from '@exodus/bytes/crc.js'
import { describe, expect, it, vi } from 'vitest'
import { readGraph, readPrepared, readWorld, writeGraph, writePrepared, writeWorld } from '../../src/formats/index.js'
import { BodyReader, BodyWriter } from '../../src/formats/prepared/body.js'
import { readHierarchy, writeHierarchy } from '../../src/formats/prepared/hierarchy.js'
import { View } from '../../src/geometry/mesh/view.js'
import { findRoute, Graph, prepare, World } from '../../src/index.js'
import { placeLandmarks } from '../../src/search/core/landmarks.js'
import { contract } from '../../src/search/hierarchy/contraction.js'
import { CoreLandmarks } from '../../src/search/hierarchy/core-landmarks.js'
import { buildHierarchyQuery, HierarchyQuery } from '../../src/search/hierarchy/hierarchy-query.js'
import { at, errorOf, LEGEND, worldOf } from '../support/ascii.js'
import { randomPoint, randomWorld } from '../support/changing-world.js'
import { runsOf, soak } from '../support/depth.js'
import { rectangle } from '../support/polygon-model.js'
import { forSeeds, randomSource } from '../support/random.js'
import { SAMPLES } from './prepared-samples.js'

vi.mock('../../src/search/hierarchy/contraction.js', { spy: true })
vi.mock('../../src/search/core/landmarks.js', async (original) => {
  const module = await original()
  return { ...module, placeLandmarks: vi.fn(module.placeLandmarks) }
})

const BUILDERS = [contract, placeLandmarks, vi.spyOn(View.prototype, 'fromCorner')]

/** Loads, and says whether it had to build anything that the file should hold. */
function loadBuilds(map, bytes) {
  for (const builder of BUILDERS) builder.mockClear()
  readPrepared(map, bytes)
  return BUILDERS.some((builder) => builder.mock.calls.length > 0)
}

/** A changed copy whose checksum is right. */
function resealed(bytes, change) {
  const copy = bytes.slice()
  const view = new DataView(copy.buffer)
  change(view)
  view.setUint32(copy.length - 4, crc32(copy.subarray(0, -4)), true)
  return copy
}

/** The same routes, found with the same work. */
function expectSameRoutes(map, other, randomEnd, options = {}) {
  for (let query = 0; query < 5; query++) {
    const [from, to] = [randomEnd(), randomEnd()]
    expect(findRoute(map, from, to, options)).toEqual(findRoute(other, from, to, options))
  }
}

function scattered(random, mudShare) {
  const size = { columns: random.between(2, 24), rows: random.between(2, 24) }
  const wallShare = random.pick([0, 0.03, 0.2, 0.4])
  const valueAt = () => (random.chance(wallShare) ? 'wall' : random.chance(mudShare) ? '~' : 'ground')
  return World.fromCallback(size, valueAt, { legend: LEGEND })
}

/** Nodes and edges come and go, so the slots have gaps and the lists are out of order. */
function wornGraph(random) {
  const graph = new Graph({ directed: random.chance(0.5) })
  graph.defineTerrain({ name: 'toll', cost: 2 })
  const ids = Array.from({ length: random.between(3, 130) }, (_, x) => graph.addNode({ position: at(x, x % 7) }))
  for (let step = 4 * ids.length; step > 0; step--) {
    const first = random.between(0, ids.length - 1)
    const [from, to] = [ids[first], ids[(first + random.between(0, 3)) % ids.length]]
    if (graph.hasEdge(from, to)) graph.removeEdge(from, to)
    else graph.addEdge(from, to, { cost: random.between(0, 3), terrain: random.pick(['ground', 'toll']) })
    if (ids.length > 2 && random.chance(0.02)) graph.removeNode(ids.splice(first, 1)[0])
  }
  return { graph, ids }
}

describe('loading prepared data', () => {
  const TRAVELERS = [
    {},
    { movement: 'orthogonal' },
    { cutCorners: true },
    { radius: 0.7 },
    { footprint: { columns: 2, rows: 1 } },
    { forbid: ['water'] },
    { costs: { water: Infinity, wall: 5 } },
    { speeds: { water: 2 } },
    { movement: 'any-angle' },
    { movement: 'any-angle', radius: 0.3 },
  ]

  it.each(TRAVELERS)('gives the routes of prepare on a grid, and builds nothing: %j', (options) => {
    forSeeds(4, (random) => {
      const seed = random.between(0, 1e9)
      const mudShare = random.pick([0, 0.1])
      const [world, copy] = [0, 1].map(() => scattered(randomSource(seed), mudShare))
      const bytes = writePrepared(world, options)
      expect(loadBuilds(copy, bytes)).toBe(false)
      expectSameRoutes(copy, world, () => randomPoint(world, random), options)
      expect(Buffer.compare(writePrepared(copy, options), bytes)).toBe(0)
    })
  })

  soak('fits an edited world of any kind after it is saved and loaded', async () => {
    for (let seed = 0; seed < runsOf(15); seed++) {
      const random = randomSource(seed)
      const world = randomWorld(random)
      const options = random.pick([{}, { movement: 'any-angle' }, { movement: 'any-angle', radius: 0.2 }])
      const copy = await readWorld((await writeWorld(world)).bytes)
      expect(loadBuilds(copy, writePrepared(world, options)), `seed ${seed}`).toBe(false)
      expectSameRoutes(copy, world, () => randomPoint(world, random), options)
    }
  })

  it('passes both ways between a graph that has had removals and its saved copy', async () => {
    for (let seed = 0; seed < runsOf(10); seed++) {
      const random = randomSource(seed)
      const options = random.pick([{}, { forbid: ['toll'] }, { costs: { toll: 0.5 } }])
      const [{ graph, ids }, { graph: twin }] = [0, 1].map(() => wornGraph(randomSource(seed)))
      const [copy, otherCopy] = [await readGraph(writeGraph(graph)), await readGraph(writeGraph(graph))]
      expect(loadBuilds(copy, writePrepared(graph, options))).toBe(false)
      expect(loadBuilds(twin, writePrepared(otherCopy, options))).toBe(false)
      expectSameRoutes(copy, otherCopy, () => random.pick(ids), options)
      expectSameRoutes(twin, graph, () => random.pick(ids), options)
    }
  })

  it('prepares afresh a graph of equal content that was built in another order', () => {
    const { graph, ids } = wornGraph(randomSource(3))
    const [reversed, other] = [0, 1].map(() => {
      const copy = new Graph({ directed: graph.directed })
      copy.defineTerrain({ name: 'toll', cost: 2 })
      for (const { id, position } of graph.nodes().reverse()) copy.addNode({ id, position })
      for (const { from, to, cost, terrain } of graph.edges().reverse()) copy.addEdge(from, to, { cost, terrain })
      return copy
    })
    expect(loadBuilds(reversed, writePrepared(graph))).toBe(true)
    prepare(other)
    const random = randomSource(1)
    expectSameRoutes(reversed, other, () => random.pick(ids))
  })

  it('heeds neither the order of terrains, nor edits that were undone, nor places', () => {
    const rows = '..~./.#=./....'
    const world = worldOf(rows, { legend: { '=': LEGEND['='], '~': LEGEND['~'] } })
    world.setTerrain(at(0, 0), 'wall')
    world.setTerrain(at(0, 0), 'ground')
    world.removeObstacle(world.addObstacle(rectangle(0, 0, 1, 1)))
    world.removeLink(world.addLink({ kind: 'jump', from: at(0, 0), to: at(3, 2) }))
    world.addPlace('Gate', at(0, 0))
    expect(loadBuilds(world, writePrepared(worldOf(rows)))).toBe(false)
  })

  it('restores either kind of core to the last bit', () => {
    forSeeds(6, (random) => {
      const nodeCount = 40
      const ends = () => Int32Array.from({ length: 160 }, () => random.between(0, nodeCount - 1))
      const costs = Float64Array.from({ length: 160 }, random.next)
      const arcs = { nodeCount, tails: ends(), heads: ends(), costs, symmetric: random.chance(0.5), localityOf: Number }
      const { hierarchy, core: table } = buildHierarchyQuery(arcs)
      for (const core of [table, new CoreLandmarks(hierarchy)]) {
        const body = new BodyWriter()
        writeHierarchy(body, new HierarchyQuery(hierarchy, core))
        const read = readHierarchy(new BodyReader(body.finish()), { nodeCount, labelCount: nodeCount })
        const numbersOf = ({ costs, landmarks }) => String(costs ?? landmarks.costs)
        expect(read.hierarchy).toEqual(hierarchy)
        expect(numbersOf(read.core)).toBe(numbersOf(core))
      }
    })
  })

  it('works on maps with nothing in them', () => {
    for (const make of [() => new Graph(), () => worldOf('#'), () => World.fromVoxels([['..'], ['.#']])]) {
      const travelers = make() instanceof Graph ? [{}] : [{}, { radius: 3 }, { movement: 'any-angle' }]
      for (const options of travelers) expect(loadBuilds(make(), writePrepared(make(), options))).toBe(false)
    }
  })

  it('takes bytes in any form, and keeps no hold on them', () => {
    const { make, options, ends } = SAMPLES[0]
    const original = make()
    const bytes = writePrepared(original, options)
    const shifted = () => Uint8Array.from([0, ...bytes, 0]).subarray(1, -1)
    for (const form of [shifted(), Buffer.from(shifted().buffer, 1, bytes.length), bytes.slice().buffer]) {
      const world = make()
      expect(loadBuilds(world, form)).toBe(false)
      new Uint8Array(form.buffer ?? form).fill(255)
      expect(findRoute(world, ...ends)).toEqual(findRoute(original, ...ends))
    }
  })

  it('is dropped by an edit, like any preparation', () => {
    const world = worldOf('.../.#./...')
    readPrepared(world, writePrepared(worldOf('.../.#./...')))
    world.setTerrain(at(1, 0), 'wall')
    expect(findRoute(world, at(0, 0), at(2, 0)).length).toBe(6)
  })
})

describe.each(SAMPLES)('the version 1 file of $name', ({ name, make, options, ends }) => {
  const file = new Uint8Array(readFileSync(new URL(`../fixtures/prepared/${name}-1.prepared`, import.meta.url)))
  const original = make()
  const written = writePrepared(original, options)
  const layoutOf = (bytes) => new DataView(bytes.buffer).getUint32(12, true)

  it('loads', () => {
    const map = make()
    readPrepared(map, file)
    expect(findRoute(map, ...ends, options)).toEqual({ ...findRoute(original, ...ends, options), status: 'found' })
  })

  it('is what is written today, unless the layout number has changed', () => {
    expect(Buffer.compare(written, file) === 0).toBe(layoutOf(written) === layoutOf(file))
  })

  it('is prepared afresh if its layout is unknown', () => {
    const map = make()
    const later = resealed(file, (view) => view.setUint32(12, 999, true))
    expect(loadBuilds(map, later)).toBe(true)
    expect(findRoute(map, ...ends, options)).toEqual(findRoute(original, ...ends, options))
  })
})

describe('prepared data that does not fit', () => {
  const [corners, , , tangents, village] = SAMPLES
  const bytes = writePrepared(corners.make())
  const codeFor = (data, map = corners.make()) => errorOf(() => readPrepared(map, data)).code

  it.each([
    ['a cell', corners, (world) => world.setTerrain(at(0, 0), 'wall')],
    ['a cost', corners, (world) => world.defineTerrain({ name: 'ground', cost: 2 })],
    ['a thin wall', corners, (world) => world.setBoundary(at(0, 0), at(1, 0), 'wall')],
    ['an obstacle', tangents, (world) => world.moveObstacle(0, at(0.01, 0))],
    ['a link', tangents, (world) => world.updateLink(0, { open: false })],
    ['an edge', village, (graph) => graph.removeEdge('mill', 'inn')],
    ["an edge's cost", village, (graph) => graph.updateEdge('mill', 'inn', { cost: 9 })],
    ["an edge's terrain", village, (graph) => graph.updateEdge('mill', 'inn', { terrain: 'toll' })],
    ['a node', village, (graph) => graph.addNode({ position: at(0, 0) })],
  ])('is refused after a change to %s', (_, { make, options }, edit) => {
    const map = make()
    const saved = writePrepared(map, options)
    edit(map)
    expect(codeFor(saved, map)).toBe('wrong-map')
  })

  it('is refused by another map', () => {
    const saved = writePrepared(worldOf('../../..'))
    const others = [{ cellSize: 2 }, { yAxis: 'up' }, { hex: 'odd-rows' }].map((frame) => worldOf('../../..', frame))
    for (const map of [...others, worldOf('.../...'), new Graph()]) expect(codeFor(saved, map)).toBe('wrong-map')
  })

  it('is refused when cut short, lengthened or altered', () => {
    const world = corners.make()
    for (let place = 0; place < bytes.length; place += place < 64 ? 1 : 29) {
      expect(codeFor(bytes.subarray(0, place), world)).toBe('truncated-file')
      const codes = place < 8 ? ['unknown-format'] : ['broken-file', 'truncated-file', 'unsupported']
      expect(codes).toContain(codeFor(bytes.with(place, bytes[place] ^ 1), world))
    }
    expect(codeFor(Uint8Array.from([...bytes, 0]))).toBe('broken-file')
  })

  it('names other faults', () => {
    expect(codeFor(new TextEncoder().encode('type octile'))).toBe('unknown-format')
    expect(codeFor('world.prepared')).toBe('invalid-argument')
    expect(codeFor(bytes, {})).toBe('invalid-argument')
    expect(codeFor(resealed(bytes, (view) => view.setUint32(8, 2, true)))).toBe('unsupported')
    expect(codeFor(resealed(bytes, (view) => view.setUint8(56, 0)))).toBe('broken-file')
    expect(codeFor(resealed(bytes, (view) => view.setUint32(59, 2 ** 32 - 1, true)))).toBe('broken-file')
    expect(errorOf(() => writePrepared(corners.make(), { smooth: true })).code).toBe('unknown-option')
  })

  it('leaves every floor unprepared if the last is damaged', () => {
    const { make, options } = tangents
    const world = make()
    const { finish } = BodyWriter.prototype
    vi.spyOn(BodyWriter.prototype, 'finish').mockImplementationOnce(function () {
      return finish.call(this).subarray(0, -1)
    })
    expect(codeFor(writePrepared(make(), options), world)).toBe('broken-file')
    const looksToPrepare = (map) => {
      View.prototype.fromCorner.mockClear()
      prepare(map, options)
      return View.prototype.fromCorner.mock.calls.length
    }
    expect(looksToPrepare(world)).toBe(looksToPrepare(make()))
  })
})
