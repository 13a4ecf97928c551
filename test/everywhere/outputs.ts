/** Drawings, files, and what changes a map. */
import assert from 'node:assert/strict'
import * as draw from '../../src/draw/index.js'
import { readGraph, readWorld, writeGraph, writeWorld } from '../../src/formats/index.js'
import * as wayfolk from '../../src/index.js'
import { findRoute } from '../../src/index.js'
import { assertClose } from '../support/check-route.js'
import { assertArrives, assertAt, assertCheapest, type Features } from './judge.js'
import { onCells } from './routes.js'
import { DIVIDER, PILLAR } from './sketch.js'
import type { Specimen } from './specimens.js'

const routeOn = (s: Specimen, map = s.map) => findRoute(map, s.from, s.to, onCells(s))
const copyOfGraph = async ({ map }: Specimen) => (await readGraph(writeGraph(map as never))) as never
const reread = async (map: wayfolk.World) => readWorld((await writeWorld(map)).bytes)
const copyOf = async ({ map, kind }: Specimen) => (kind === 'Gravity' ? map.extractFloor() : reread(map))

const bareDrawings = new Map<Specimen, draw.Drawing>()

function bareDrawingOf(s: Specimen): draw.Drawing {
  if (!bareDrawings.has(s)) bareDrawings.set(s, draw.drawWorld(s.map))
  return bareDrawings.get(s)
}

function isFiniteThroughout(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(value)
  if (value instanceof Float64Array || value instanceof Float32Array) return value.every(Number.isFinite)
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return true
  return Object.values(value).every(isFiniteThroughout)
}

/** It shows more than the bare map, and all its numbers are finite. */
function assertShows(s: Specimen, { shapes, bounds }: draw.Drawing): void {
  assert.ok(isFiniteThroughout([shapes, bounds]))
  assert.notDeepEqual(shapes, bareDrawingOf(s).shapes)
}

function recorded(s: Specimen): draw.CrowdRecorder {
  const walkers = new wayfolk.Walkers(s.map)
  walkers.add({ position: s.from, goal: s.to })
  const recorder = new draw.CrowdRecorder(walkers)
  for (let step = 0; step < 2; step++) {
    const copy = wayfolk.Walkers.restore(s.map, walkers.save())
    assert.deepEqual([copy.step(4), copy.positions], [walkers.step(4), walkers.positions])
    recorder.record()
  }
  return recorder
}

async function keepsCells(s: Specimen, format: 'text' | 'map'): Promise<void> {
  const copy = await readWorld((await writeWorld(s.map, { format })).bytes)
  for (const cell of [PILLAR, { column: DIVIDER.column, row: 0 }, s.goal])
    assert.equal(copy.terrainAt(copy.centerOf(cell)), s.sketch.terrainOf(cell))
}

export const OUTPUTS: Features = {
  drawWorld: (s) => {
    const drawing = draw.drawWorld(s.map, s.kind === 'Graph' ? {} : { pixelsPerCell: 4 })
    assert.doesNotMatch(draw.toSvg(drawing), /NaN|Infinity|undefined/)
    assert.equal(String.fromCharCode(...draw.toPng(drawing).subarray(1, 4)), 'PNG')
  },
  drawRoute: (s) => assertShows(s, draw.drawRoute(s.map, routeOn(s))),
  drawSearch: (s) => assertShows(s, draw.drawSearch(s.map, wayfolk.recordSearch(s.map, s.from, s.to))),
  drawCrowd: (s) => assertShows(s, draw.drawCrowd(recorded(s).group)),
  drawCrowdFrames: (s) => {
    for (const frame of draw.drawCrowdFrames(recorded(s))) assertShows(s, frame)
  },
  drawHeatMap: (s) => assertShows(s, draw.drawHeatMap(recorded(s))),
  drawMind: (s) =>
    assertShows(s, draw.drawMind(new wayfolk.Mind(s.map), { route: routeOn(s), districts: true, focalPoints: true })),
  drawGuide: (s) => assertShows(s, draw.drawGuide(s.map, wayfolk.guide(s.map, s.from, s.to))),
  drawDesireLines: (s) => assertShows(s, draw.drawDesireLines(s.map, [routeOn(s)])),
  drawTrace: (s) => assertShows(s, draw.drawTrace(s.map, wayfolk.traceSteps(s.map))),
  drawSwarm: (s) => {
    const swarm = new wayfolk.Swarm(s.map, { from: s.sketch.centerOf({ ...s.goal, column: 1 }), to: s.to, agents: 1 })
    const recorder = new draw.SwarmRecorder(swarm, { maxFrames: 2 })
    recorder.step(5)
    for (const frame of [draw.drawSwarm(swarm), ...draw.drawSwarmFrames(recorder)]) assertShows(s, frame)
  },
  toPage: (s) => {
    const drawing = bareDrawingOf(s)
    assertAt(draw.fromPage(drawing, draw.toPage(drawing, s.to)), s.to)
  },
  writeWorld: async (s) => assertCheapest(s, routeOn(s, await reread(s.map))),
  "format: 'geojson'": async (s) => {
    const { bytes, notes } = await writeWorld(s.map, { format: 'geojson' })
    const found = findRoute(await readWorld(bytes), s.from, s.to)
    if (['Thin walls', 'One-way steps', 'Links'].includes(s.kind)) return assert.match(notes.join(), /Left out/)
    assertArrives(s, found)
    assertClose(
      found.cost,
      findRoute(s.map, s.from, s.to, { movement: 'any-angle', costs: { mud: 1 } }).cost,
      'the cost',
    )
  },
  "format: 'text'": (s) => keepsCells(s, 'text'),
  "format: 'map'": (s) => keepsCells(s, 'map'),
  writeGraph: async (s) => assertCheapest(s, routeOn(s, await copyOfGraph(s))),
  prepare: async (s) => {
    // A copy, so that the other features meet the map unprepared.
    const copy = s.kind === 'Graph' ? await copyOfGraph(s) : await copyOf(s)
    wayfolk.prepare(copy, onCells(s))
    assertCheapest(s, routeOn(s, copy))
    if (s.kind === 'Graph') return
    const options = { movement: 'any-angle' } as const
    wayfolk.prepare(copy, options)
    assertClose(findRoute(copy, s.from, s.to, options).cost, findRoute(s.map, s.from, s.to, options).cost, 'the cost')
  },
  setTerrain: async (s) => {
    const copy = await copyOf(s)
    routeOn(s, copy)
    copy.setTerrain(s.to, 'wall')
    assert.equal(routeOn(s, copy).reason, 'goal-blocked')
    copy.fillTerrain(s.to, s.to, 'ground')
    assertCheapest(s, routeOn(s, copy))
  },
  setBoundary: async (s) => {
    const copy = await copyOf(s)
    for (const { to } of s.sketch.stepsFrom(s.goal, { movement: 'orthogonal' }))
      copy.setBoundary(s.to, s.sketch.centerOf(to), 'wall')
    assert.equal(routeOn(s, copy).reason, 'no-connection')
    assert.equal(findRoute(copy, s.from, s.to, { movement: 'any-angle' }).reason, 'no-connection')
  },
  addLink: async (s) => {
    const copy = await copyOf(s)
    copy.addLink({ kind: 'lift', from: s.from, to: s.to, cost: 0.5 })
    for (const movement of ['diagonal', 'any-angle'] as const)
      assert.equal(findRoute(copy, s.from, s.to, { movement }).cost, 0.5)
  },
  linkFloors: async (s) => {
    const floor = (await copyOf(s)).extractFloor()
    floor.addPlace('Lift', floor.centerOf(s.start))
    const building = wayfolk.World.fromFloors({ low: floor, high: floor })
    wayfolk.linkFloors(building)
    assert.equal(findRoute(building, 'Lift (low)', 'Lift (high)').status, 'found')
  },
  setArtwork: async (s) => {
    const copy = await copyOf(s)
    wayfolk.setArtwork(copy, { mediaType: 'image/png', bytes: Uint8Array.of(7) })
    const again = await readWorld((await writeWorld(copy)).bytes)
    assert.deepEqual([...wayfolk.artworkOf(again).bytes], [7])
  },
  artworkOf: (s) => assert.equal(wayfolk.artworkOf(s.map), undefined),
  addObstacle: async (s) => {
    const copy = await copyOf(s)
    const ring = [
      [-1, -1],
      [1, -1],
      [0, 1],
    ].map(([x, y]) => ({ x: s.to.x + x * s.unit, y: s.to.y + y * s.unit }))
    const id = copy.addObstacle(ring, { floor: s.to.floor })
    for (const movement of ['diagonal', 'any-angle'] as const)
      assert.equal(findRoute(copy, s.from, s.to, { movement }).reason, 'goal-blocked')
    copy.removeObstacle(id)
    assertCheapest(s, routeOn(s, copy))
  },
  addDistrict: async (s) => {
    const copy = await copyOf(s)
    copy.addDistrict({ name: 'Yard', at: s.to })
    assert.ok(new wayfolk.Mind(copy).districts.some(({ name }) => name === 'Yard'))
    assert.ok(new wayfolk.Mind(copy).regions.some(({ districts }) => districts.some(({ name }) => name === 'Yard')))
  },
  inCells: async (s) => {
    const copy = (await copyOf(s)).inCells()
    const ends = [s.start, s.goal].map((cell) => copy.centerOf(cell))
    const steps = (world, from, to) =>
      wayfolk.routeCells(world, findRoute(world, from, to, { movement: 'orthogonal', algorithm: 'wavefront' })).length
    assert.equal(steps(copy, ends[0], ends[1]), steps(s.map, s.from, s.to))
    assert.equal(copy.cellSize, 1)
  },
}
