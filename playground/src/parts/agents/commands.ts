import type { Obstacle, Point, World } from 'wayfolk'
import { type Drawing, drawWorld } from 'wayfolk/draw'
import type { FloorSource } from '../../engine/floor-source.js'
import { session } from '../../engine/session.js'
import { addBuilding } from './building.js'
import { shapesOf } from './picture.js'
import type { Command, Frame, Order } from './protocol.js'
import { Run } from './run.js'

let current: { run: Run; cast: string; goals: string; version: number } | undefined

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

/** Those that were drawn here, oldest first. They are the last obstacles of their floors. */
function drawnWalls(): Obstacle[] {
  const { floors, obstacles } = session.world
  return session.source.floors
    .flatMap(({ drawnWalls: count = 0 }, at) =>
      count === 0 ? [] : obstacles.filter(({ floor }) => floor === floors[at]).slice(-count),
    )
    .sort((a, b) => a.id - b.id)
}

function editWalls(floor: string | undefined, added: 1 | -1, change: (world: World) => unknown): void {
  const own = Math.max(0, session.world.floors.indexOf(floor ?? ''))
  const counted = (source: FloorSource): FloorSource => ({ ...source, drawnWalls: (source.drawnWalls ?? 0) + added })
  session.edit(change, session.source.floors.with(own, counted(session.source.floors[own])))
}

export const commands = {
  advance: (order: Order, seconds: number): Frame => runFor(order).advance(seconds, order),

  /** Returns the kind of the item. */
  drop: (order: Order, point: Point): string | undefined => runFor(order).scene.drop?.(point),

  command: (order: Order, ids: number[], command: Command) => runFor(order).scene.command?.(ids, command),

  build(order: Order, point: Point, half: number): void {
    const { body = {} } = runFor(order).scene
    editWalls(point.floor, 1, (world) => addBuilding(world, point, half, body))
  },

  addWall(ring: Point[], floor?: string): void {
    editWalls(floor, 1, (world) => world.addObstacle(ring, { floor }))
  },

  removeWall(): void {
    const last = drawnWalls().at(-1)
    if (last !== undefined) editWalls(last.floor, -1, (world) => world.removeObstacle(last.id))
  },

  countWalls: (): number => drawnWalls().length,

  drawing(order: Order): Drawing {
    const ground = drawWorld(session.world)
    return { ...ground, shapes: [...ground.shapes, ...shapesOf(runFor(order).advance(0, order), ground)] }
  },
}
