/** Plays a scene of `random-scenes.js`, and judges each of a crowd's promises from positions, states and events alone. */
import { distance, LAST_EDIT } from './random-scenes.js'
import { times } from './scenes.js'

const STEP = 0.05
const STEPS_A_LOOK = 5
/** In seconds: the longest run. */
const LONGEST = 900
/** In radii: how near counts as on a goal, and how wide a gap as packed. */
const ON_GOAL = 0.5
const PACKED = 1.5
/** In seconds: how long one may be `moving` on one spot, and `waiting` on open ground. */
const MOST_STANDING = 8
const MOST_WAITING = 6
/** In radii: a gap to all others that counts as open ground. */
const ALONE = 24
/** A way that is open to a body this much larger is open beyond doubt. */
const MARGIN = 1.03

const isFixed = ({ kind }) => kind === 'steered' || kind === 'post'
const isNear = (a, b, gap) => distance(a.position, b.position) < a.radius + b.radius + gap

/** The world at some time. With `bodies`, those that cannot be pushed are obstacles in it. */
function worldAt(library, { floor, edits }, time, bodies = []) {
  const world = floor(library)
  for (const { from, until, shapeAt } of edits) if (from <= time && time < until) world.addObstacle(shapeAt(time))
  for (const { position, radius } of bodies.filter(isFixed)) {
    const reach = radius / Math.cos(Math.PI / 16)
    const corner = (angle) => ({ x: position.x + reach * Math.cos(angle), y: position.y + reach * Math.sin(angle) })
    world.addObstacle(times(16, (at) => corner((Math.PI * at) / 8)))
  }
  return world
}

class Run {
  faults = { falseArrivals: [], stranded: [], silent: [], throughWalls: [] }
  obstacles = new Map()

  constructor(library, scene, seed) {
    this.library = library
    this.scene = scene
    this.world = scene.floor(library)
    this.crowd = new library.Crowd(this.world, { seed })
    this.lastWorld = worldAt(library, scene, LAST_EDIT, scene.agents)
    const cast = scene.agents.filter((agent) => agent.goal === undefined || this.hasWay(agent))
    this.agents = cast.map((agent) => ({
      ...agent,
      id: this.add(agent),
      arrivals: 0,
      since: 0,
      anchor: agent.position,
    }))
    this.travelers = this.agents.filter(({ goal }) => goal !== undefined)
  }

  add({ kind, ...options }) {
    const { Mind } = this.library
    const extra = {
      person: () => ({ species: 'human' }),
      mind: () => ({ mind: new Mind(this.world) }),
      steered: () => ({ steered: true }),
    }
    return this.crowd.add({ ...options, ...extra[kind]?.() })
  }

  /** Once the edits are over. The start may lean on a wall. */
  hasWay({ position, goal, radius }) {
    const { findRoute, nearestFreeSpot } = this.library
    const options = { movement: 'any-angle', radius: MARGIN * radius }
    const from = nearestFreeSpot(this.lastWorld, position, { radius: options.radius })
    if (from === undefined || distance(from, position) > radius / 4) return false
    return findRoute(this.lastWorld, from, goal, options).status === 'found'
  }

  read() {
    for (const agent of this.agents) Object.assign(agent, this.crowd.agent(agent.id))
  }

  fault(kind, { id, position, state }, text) {
    const where = `${position.x.toFixed(2)}, ${position.y.toFixed(2)}`
    this.faults[kind].push(`At ${this.crowd.time.toFixed(1)} s, agent ${id} (${state} at ${where}) ${text}.`)
  }

  step() {
    const { crowd } = this
    if (crowd.time < LAST_EDIT) this.edit()
    for (const { type, id } of crowd.step(STEP)) {
      if (type === 'arrived') this.agents[id].arrivals++
      this.agents[id].lastEvent = type
    }
  }

  /** Nobody may be set down where the walls before the edit gave no short way to. */
  edit() {
    const { library, world, crowd, obstacles } = this
    const { time } = crowd
    const due = this.scene.edits.filter(
      (edit) => edit.isMoving || (edit.from <= time && time < edit.until) !== obstacles.has(edit),
    )
    if (due.length === 0) return
    for (const edit of due) {
      if (!obstacles.has(edit)) obstacles.set(edit, world.addObstacle(edit.shapeAt(time)))
      else if (edit.isMoving) world.updateObstacle(obstacles.get(edit), edit.shapeAt(time))
      else {
        world.removeObstacle(obstacles.get(edit))
        obstacles.delete(edit)
      }
    }
    const before = [...crowd.positions]
    crowd.step(0)
    for (const agent of this.agents) {
      const [from, to] = [before, crowd.positions].map((all) => ({ x: all[2 * agent.id], y: all[2 * agent.id + 1] }))
      if (distance(from, to) < agent.radius) continue
      const way = library.findRoute(worldAt(library, this.scene, time - STEP), from, to, { movement: 'any-angle' })
      const isCutOff = way.status === 'unreachable' || way.length > 2 * distance(from, to)
      if (isCutOff) this.fault('throughWalls', { ...agent, position: to }, 'was set down beyond a wall')
    }
  }

  judgeArrivals() {
    const arrived = this.travelers.filter(({ state }) => state === 'arrived')
    const isThere = ({ position, goal, within, radius }) =>
      distance(position, goal) <= (within === undefined ? ON_GOAL * radius : within + 1e-6)
    const [packed, others] = [arrived.filter(isThere), new Set(arrived.filter((agent) => !isThere(agent)))]
    for (const inner of packed)
      for (const other of others) {
        if (other.goal !== inner.goal || other.within !== undefined) continue
        if (!isNear(inner, other, PACKED * other.radius)) continue
        others.delete(other)
        packed.push(other)
      }
    for (const agent of others)
      this.fault('falseArrivals', agent, `is ${distance(agent.position, agent.goal).toFixed(2)} from its goal`)
  }

  judgeStates() {
    const { time } = this.crowd
    for (const agent of this.travelers) {
      const { state, position, radius, anchor, lastEvent } = agent
      const isAlone = () => this.agents.every((other) => other === agent || !isNear(agent, other, ALONE * radius))
      const stands = state === 'moving' ? distance(position, anchor) < radius / 2 : state === 'waiting' && isAlone()
      if (!stands || state !== agent.stateBefore) Object.assign(agent, { anchor: position, since: time })
      agent.stateBefore = state
      if (state === 'waiting' && lastEvent !== 'blocked') this.fault('silent', agent, 'waits without an event')
      if (time - agent.since < (state === 'moving' ? MOST_STANDING : MOST_WAITING)) continue
      agent.since = time
      if (state === 'moving') this.fault('silent', agent, 'stands')
      else if (time > LAST_EDIT + MOST_WAITING && this.hasWay(agent)) this.fault('silent', agent, 'has an open way')
    }
  }

  /** Those who have a way and have not arrived. */
  get stragglers() {
    return this.travelers.filter((agent) => agent.state !== 'arrived' && this.hasWay(agent))
  }

  get isOver() {
    const { travelers, crowd, scene } = this
    if (crowd.time < LAST_EDIT && scene.edits.length > 0) return false
    if (travelers.some(({ state }) => state === 'moving')) return false
    return travelers.every((agent) => agent.state === 'arrived' || !this.hasWay(agent))
  }
}

/** Gives the faults by promise, each as a sentence. `watch` is called at every look. */
export function judge(library, scene, seed, watch) {
  const run = new Run(library, scene, seed)
  do {
    for (let step = 0; step < STEPS_A_LOOK; step++) run.step()
    run.read()
    run.judgeArrivals()
    run.judgeStates()
    watch?.(run)
  } while (!run.isOver && run.crowd.time < LONGEST)
  for (const agent of run.stragglers) run.fault('stranded', agent, 'has a way and has not arrived')
  for (const agent of run.travelers)
    if (agent.state === 'arrived' && agent.arrivals === 0) run.fault('silent', agent, 'had no event')
  return { agents: run.agents.length, seconds: run.crowd.time, faults: run.faults }
}
