import type { Point, World } from 'wayfolk'
import { type Drawing, drawWorld } from 'wayfolk/draw'
import { session } from '../../engine/session.js'
import { addBuilding } from './building.js'
import { shapesOf } from './picture.js'
import type { Command, Frame, Order } from './protocol.js'
import { Run } from './run.js'

let current: { run: Run; cast: string; goals: string; version: number } | undefined
/** The ids of the obstacles that were drawn here, oldest first. */
const drawnWalls = new WeakMap<World, number[]>()

/** The run that is under way if it fits the order, and else a new one. */
function runFor(order: Order): Run {
  const { world, version } = session
  const [cast, goals] = [JSON.stringify([order.cast, order.round]), JSON.stringify(order.goals)]
  if (current?.run.world !== world || current.cast !== cast) {
    session.progress('Placing the agents')
    current = { run: new Run(world, order), cast, goals, version }
  }
  if (current.version !== version) current.run.scene.takeEdit?.()
  if (current.goals !== goals) current.run.scene.aim?.(order.goals)
  current = { ...current, goals, version }
  return current.run
}

function wallsLeft(): number[] {
  const { world } = session
  const walls = (drawnWalls.get(world) ?? []).filter((wall) => world.obstacles.some(({ id }) => id === wall))
  drawnWalls.set(world, walls)
  return walls
}

export const commands = {
  advance: (order: Order, seconds: number): Frame => runFor(order).advance(seconds, order),

  /** Returns the kind of the item. */
  drop: (order: Order, point: Point): string | undefined => runFor(order).scene.drop?.(point),

  command: (order: Order, ids: number[], command: Command) => runFor(order).scene.command?.(ids, command),

  build(order: Order, point: Point, half: number): void {
    const { body = {} } = runFor(order).scene
    wallsLeft().push(session.edit((world) => addBuilding(world, point, half, body)))
  },

  addWall(ring: Point[], floor?: string): void {
    wallsLeft().push(session.edit((world) => world.addObstacle(ring, { floor })))
  },

  removeWall(): void {
    const id = wallsLeft().pop()
    if (id !== undefined) session.edit((world) => world.removeObstacle(id))
  },

  countWalls: (): number => wallsLeft().length,

  drawing(order: Order): Drawing {
    const ground = drawWorld(session.world)
    return { ...ground, shapes: [...ground.shapes, ...shapesOf(runFor(order).advance(0, order), ground)] }
  },
}
