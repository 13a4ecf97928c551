/** Minds, and all that moves. */
import assert from 'node:assert/strict'
import { Crowd, Explorers, findRoute, Mind, type Point, Swarm, type TravelOptions, Walkers } from '../../src/index.js'
import { assertClose } from '../support/check-route.js'
import { assertArrives, assertAt, assertTrack, assertWalkable, type Features, leastCost } from './judge.js'
import type { Specimen } from './specimens.js'

type Group = Crowd | Walkers | Explorers

const MOST_STEPS = 400
const DRY: TravelOptions = { forbid: ['mud', 'teleport'] }

/** Sends one agent off, and returns its state and its place once it has stopped. */
function send(s: Specimen, group: Group, agent: object, rules: TravelOptions = {}) {
  const id = group.add({ position: s.from, goal: s.to, ...agent })
  const track: Point[] = [s.from]
  do {
    group.step(group instanceof Crowd ? 0.2 : 1)
    track.push(group.agent(id).position)
  } while (group.agent(id).state === 'moving' && track.length < MOST_STEPS)
  assertTrack(s, track, rules)
  return { ...group.agent(id), track }
}

function arrives(s: Specimen, group: Group, agent: object = {}, rules: TravelOptions = {}): Point[] {
  const { state, position, track } = send(s, group, agent, rules)
  assert.equal(state, 'arrived')
  assertAt(position, s.to, 0.01 * s.unit)
  return track
}

/** As with `findRoute`, a goal in a wall can be approached, and one off the map cannot. */
function stopsWithin(s: Specimen, makeGroup: () => Group): void {
  const within = 2.5 * s.unit
  const { state, position } = send(s, makeGroup(), { goal: s.pillar, within })
  assert.equal(state, 'arrived')
  assertAt(position, s.pillar, within)
  assert.equal(findRoute(s.map, s.from, s.offMap, { within }).reason, 'goal-outside')
  assert.equal(send(s, makeGroup(), { goal: s.offMap, within }).state, 'waiting')
}

function assertSensible(s: Specimen, route: ReturnType<Mind['plan']>, mind: Mind, detour: number): void {
  assertArrives(s, route, { radius: mind.radius })
  assert.ok(route.cost < detour * leastCost(s), `it costs ${route.cost} in place of ${leastCost(s)}`)
}

/** The sketch's voxels have nothing to stand on unless they lie on rock. */
function walksOnBlocks(s: Specimen, mind: Mind): void {
  const route = mind.walk(s.from, s.to)
  if (s.kind === 'Gravity') assertSensible(s, route, mind, 1)
  else assert.match(route.message, /in the air/)
}

export const AGENTS: Features = {
  Mind: (s) => {
    const mind = new Mind(s.map)
    if (s.map.kind === 'voxel') return walksOnBlocks(s, mind)
    assertSensible(s, mind.walk(s.from, s.to), mind, 2)
    const near = mind.plan(s.from, s.pillar, { closest: true })
    assertWalkable(s, near)
    assertAt(near.points.at(-1), s.pillar, 1.5 * s.unit)
    const stranger = new Mind(s.map, { knowledge: 'none' })
    assertSensible(s, stranger.walk(s.from, s.to), stranger, 6)
    const heir = new Mind(s.map, { memory: JSON.parse(JSON.stringify(stranger.saveMemory())) })
    assertSensible(s, heir.plan(s.from, s.to), heir, 6)
  },
  Crowd: (s) => {
    const radius = 0.25 * s.unit
    arrives(s, new Crowd(s.map), { radius }, { radius })
    arrives(s, new Crowd(s.map), { species: 'human' })
    arrives(s, new Crowd(s.map), { mind: new Mind(s.map) })
    stopsWithin(s, () => new Crowd(s.map))
    arrives(s, new Crowd(s.map, DRY), {}, DRY)
    arrives(s, new Crowd(s.map, DRY), { species: 'human' }, DRY)
  },
  Walkers: (s) => {
    for (const options of [{}, { movement: 'orthogonal' }, { cutCorners: true }, { costs: { mud: 7 } }, DRY] as const) {
      const cells = arrives(s, new Walkers(s.map, options as object), {}, options).map((point) => s.map.cellAt(point))
      assertClose(s.sketch.costAlong(cells, options), leastCost(s, options), 'the cost')
    }
    stopsWithin(s, () => new Walkers(s.map))
  },
  Explorers: (s) => {
    for (const sensor of ['touch', 'sonar', 'laser', 'camera']) arrives(s, new Explorers(s.map), { sensor })
    arrives(s, new Explorers(s.map, { movement: 'orthogonal' }))
    stopsWithin(s, () => new Explorers(s.map))
  },
  Swarm: (s) => {
    const from = s.sketch.centerOf({ ...s.goal, column: s.start.column })
    const swarm = new Swarm(s.map, { from, to: s.to, agents: 2 })
    const track = [swarm.agents[0].position]
    while (swarm.step() === 'exploring') track.push(swarm.agents[0].position)
    assert.equal(swarm.status, 'done')
    assertTrack(s, track)
    assertArrives({ ...s, from }, swarm.route)
  },
}
