// A few agents who wander between spots of the map, to show it alive.
import { Crowd, clearanceAt, findRoute, type Point, type World } from 'wayfolk'
import { chanceOf } from '../../examples/chance.js'

export interface StrollFrame {
  radius: number
  positions: Point[]
}

const AGENTS = 48
/** Each is the goal of a search, so there are few. */
const SPOTS = 20
const TRIES_PER_SPOT = 10
/** In seconds: how long it takes to cross the map, whatever its size. */
const CROSSING_TIME = 18
/** A body's radius as a share of the map's length, so that it can be seen, and its limits in meters, so that it fits. */
const RADIUS = { share: 1 / 180, least: 0.25, most: 0.45 }

export class Stroll {
  private readonly crowd: Crowd
  private readonly radius: number
  private readonly spots: Point[]
  private trips = 0

  constructor(
    readonly world: World,
    start: Point,
  ) {
    const length = Math.max(world.size.columns, world.size.rows) * world.cellSize
    const meters = Math.max(RADIUS.least, Math.min(RADIUS.share * length * world.metersPerUnit, RADIUS.most))
    this.radius = meters / world.metersPerUnit
    this.spots = spotsOf(world, start, this.radius)
    this.crowd = new Crowd(world)
    for (let agent = 0; agent < AGENTS; agent++) {
      const position = this.spots[agent % this.spots.length]
      const speed = (length / CROSSING_TIME) * (0.75 + 0.5 * chanceOf(agent))
      this.crowd.add({ position, goal: this.nextGoal(), radius: this.radius, speed, within: 4 * this.radius })
    }
  }

  step(seconds: number): StrollFrame {
    const { crowd, radius } = this
    crowd.step(seconds)
    const positions = [...crowd.ids].map((id) => {
      const { position, state } = crowd.agent(id)
      if (state !== 'moving') crowd.setGoal(id, this.nextGoal())
      return position
    })
    return { radius, positions }
  }

  private nextGoal(): Point {
    return this.spots[Math.floor(chanceOf(this.trips++, 1) * this.spots.length)]
  }
}

/** The start, the places, and roomy spots of plain ground that can be reached. */
function spotsOf(world: World, start: Point, radius: number): Point[] {
  const spots = [start, ...world.places.map(({ position }) => position)]
  for (let trial = 0; spots.length < SPOTS && trial < SPOTS * TRIES_PER_SPOT; trial++) {
    const floor = world.floors.at(trial % world.floors.length)
    const { columns, rows } = world.sizeOf(floor)
    const [column, row] = [columns, rows].map((count, axis) => Math.floor(chanceOf(trial, axis, 2) * count))
    const spot = world.centerOf({ column, row, floor })
    if (world.terrainAt(spot) !== 'ground' || clearanceAt(world, spot) < radius) continue
    if (findRoute(world, start, spot).status === 'found') spots.push(spot)
  }
  return spots
}
