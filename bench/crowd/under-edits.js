/** Crowds in a game's loop, while the world is built on and orders are given. */
import { importLibrary } from '../contestants/library.js'
import { scrambledRandom } from '../harness/sampling.js'
import { median } from '../harness/statistics.js'
import { millisecondsOf } from '../harness/timing.js'

const { Crowd, Mind, World, clearanceAt, findRoute, pointAlong, population, reachFrom } = await importLibrary('wayfolk')

const FRAME = 1 / 60
const FRAMES_A_BUILDING = 15
const SPEED = 4
const RADII = [0.4, 0.9, 1.4]
const GROUPS = 10
/** In frames: the longest wait for an order to be obeyed. */
const LONGEST_WAIT = 120

class Scene {
  constructor({ map, queries }, seed) {
    this.world = World.fromCallback(map, ({ column, row }) => map.costs[row * map.columns + column] === 0)
    this.cells = reachFrom(this.world, queries.at(-1).from).spots.map(({ position }) => position)
    this.longTrip = queries.at(-1)
    this.crowd = new Crowd(this.world)
    this.random = scrambledRandom(seed)
  }

  cell() {
    return this.cells[Math.floor(this.random() * this.cells.length)]
  }

  /** Returns the milliseconds of each frame, which is `act` and a step. */
  play(frames, act = () => {}) {
    return Array.from({ length: frames }, (_, frame) =>
      millisecondsOf(() => {
        act(frame)
        this.crowd.step(FRAME)
      }),
    )
  }

  build(frame) {
    if (frame % FRAMES_A_BUILDING !== 0) return
    const { x, y } = this.cell()
    const { columns, rows } = this.world.size
    this.world.fillTerrain({ x, y }, { x: Math.min(x + 1, columns - 1), y: Math.min(y + 1, rows - 1) }, 'wall')
  }

  addGroups(count, radii) {
    const goals = Array.from({ length: GROUPS }, () => this.cell())
    for (let id = 0; id < count; id++)
      this.crowd.add({
        position: this.cell(),
        goal: goals[id % GROUPS],
        radius: radii[id % radii.length],
        speed: SPEED,
      })
  }

  /** The first `count` agents chase a player who walks the map's longest trip. */
  chase(count, frames) {
    const way = findRoute(this.world, this.longTrip.from, this.longTrip.to)
    return this.play(frames, (frame) => {
      const player = pointAlong(way, SPEED * FRAME * frame)
      for (let id = 0; id < count; id++) this.crowd.setGoal(id, player)
    })
  }

  faultsOf(radiusOf) {
    const isInWall = (id) => clearanceAt(this.world, this.crowd.agent(id).position) < radiusOf(id) - 1e-6
    return [...this.crowd.ids].filter(isInWall).map((id) => `Agent ${id} is in a wall.`)
  }
}

/** The quiet frames are timed once all have set out. */
export function building(scenario, seed, frames) {
  const scene = new Scene(scenario, seed)
  scene.addGroups(1000, RADII)
  scene.play(300)
  const quietMs = median(scene.play(120))
  const times = scene.play(frames, (frame) => scene.build(frame))
  return { times, quietMs, faults: scene.faultsOf((id) => RADII[id % RADII.length]) }
}

/** The first orders are given while the others still wait for their own ways. */
export function ordering(scenario, seed, frames) {
  const scene = new Scene(scenario, seed)
  const { crowd } = scene
  const body = { radius: RADII[0], speed: SPEED }
  for (let id = 0; id < 2000; id++) crowd.add({ ...body, position: scene.cell(), goal: scene.cell() })
  scene.play(1)
  const [times, waits] = [[], []]
  const play = (count) => times.push(...scene.play(count, (frame) => scene.build(times.length + frame)))
  while (times.length < frames) {
    const hero = crowd.add({ ...body, position: scene.cell() })
    play(FRAMES_A_BUILDING + 1)
    crowd.setGoal(hero, scene.cell())
    const from = times.length
    const isObeying = ({ state, velocity }) => state !== 'moving' || Math.hypot(velocity.x, velocity.y) > SPEED / 2
    do play(1)
    while (!isObeying(crowd.agent(hero)) && times.length - from < LONGEST_WAIT)
    waits.push(times.length - from)
  }
  return { times, waits, faults: scene.faultsOf(() => body.radius) }
}

export function chasing(scenario, seed, frames, hasMud) {
  const scene = new Scene(scenario, seed)
  if (hasMud) {
    scene.world.defineTerrain({ name: 'mud', cost: 2 })
    scene.world.setTerrain(scene.cells.at(-1), 'mud')
  }
  scene.addGroups(500, RADII.slice(0, 1))
  scene.play(120)
  return { times: scene.chase(500, frames), faults: scene.faultsOf(() => RADII[0]) }
}

/** One crowd: it sets out, then ten of it chase, and then it is built among. */
export function thinking(scenario, seed, frames) {
  const scene = new Scene(scenario, seed)
  const { crowd, world } = scene
  for (const individual of population(100, { seed }))
    crowd.add({ position: scene.cell(), goal: scene.cell(), mind: new Mind(world, individual) })
  return {
    settingOut: { times: scene.play(420) },
    chase: { times: scene.chase(10, frames) },
    edits: { times: scene.play(frames, (frame) => scene.build(frame)) },
  }
}
