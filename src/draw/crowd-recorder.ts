import type { AgentView } from '../agents/agent-state.js'
import { Crowd } from '../agents/crowd/crowd.js'
import { Explorers } from '../agents/explorers/explorers.js'
import { Walkers } from '../agents/walkers/walkers.js'
import { checkOptionNames, checkPositive } from '../base/check.js'
import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { getOrAdd } from '../base/maps.js'
import { square, squaredHypot } from '../base/math.js'
import type { Point } from '../geometry/point.js'
import type { Floor } from '../world/floor.js'
import { Film, type FilmOptions } from './film.js'

/** Agents that can be recorded and drawn. */
export type AgentGroup = Crowd | Walkers | Explorers

/** Options of `new CrowdRecorder`. */
export interface CrowdRecorderOptions extends FilmOptions {
  /** Of the bodies, in world units. Default: a quarter of a meter in a `Crowd`, and else 0.4 cells. */
  radius?: number
}

/** What a picture shows of a group at one time. */
export interface CrowdMoment {
  time: number
  agents: AgentView[]
}

const OPTION_NAMES: ReadonlySet<string> = new Set<keyof CrowdRecorderOptions>(['maxFrames', 'radius'])
const USUAL_RADIUS = { meters: 0.25, cells: 0.4 }

/** Keeps where a group's agents spend their time, and a bounded number of moments to draw. */
export class CrowdRecorder {
  /** Of the bodies, in world units. */
  readonly radius: number
  /** @internal By floor and cell: the seconds that agents on their way have covered it. */
  readonly heat = new Map<Floor, Float64Array>()
  private readonly film: Film<CrowdMoment>
  private recordedTime: number

  constructor(
    /** The agents that it records. */
    readonly group: AgentGroup,
    options: CrowdRecorderOptions = {},
  ) {
    checkGroup(group, 'A CrowdRecorder')
    checkOptionNames(options, OPTION_NAMES, 'A CrowdRecorder')
    this.radius = radiusIn(group, options.radius)
    this.film = new Film({ maxFrames: options.maxFrames })
    this.recordedTime = group.time
    this.record()
  }

  /** @internal Those that were kept, and then the present. */
  get moments(): CrowdMoment[] {
    return [...this.film.frames.filter(({ time }) => time < this.group.time), momentOf(this.group)]
  }

  /** Call it after each step of the group. */
  record(): void {
    const moment = momentOf(this.group)
    for (const { position, state } of moment.agents)
      if (state === 'moving' || state === 'waiting') this.warm(position, moment.time - this.recordedTime)
    this.film.offer(() => moment)
    this.recordedTime = moment.time
  }

  /** Warms the cell under a body's center, and the open ones whose centers it covers. */
  private warm(position: Point, seconds: number): void {
    const floor = this.group.world.state.floorOf(position)
    const { frame, grid, terrains } = floor
    const heat = getOrAdd(this.heat, floor, () => new Float64Array(grid.length))
    const own = frame.cellAt(position)
    const span = Math.ceil(this.radius / frame.cellSize)
    const { left, top, right, bottom } = grid.widen(grid.boxBetween(own, own), span)
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const { x, y } = frame.centerOf({ column, row })
        const isOwn = column === own.column && row === own.row
        if (!isOwn && squaredHypot(x - position.x, y - position.y) > square(this.radius)) continue
        const cell = grid.indexOf(column, row)
        if (terrains.costs[grid.terrain[cell]] < Infinity) heat[cell] += seconds
      }
    }
  }
}

export function checkGroup(group: unknown, owner: string): AgentGroup {
  if (!(group instanceof Crowd || group instanceof Walkers || group instanceof Explorers))
    throw new WayfolkError('invalid-argument', `${owner} needs a Crowd, Walkers or Explorers, not ${describe(group)}.`)
  if (group.world.kind === 'voxel')
    throw new WayfolkError('unsupported', `${owner} needs a flat world, not one of voxels. Use drawRoute there.`)
  return group
}

export function radiusIn(group: AgentGroup, given: number | undefined): number {
  if (given !== undefined) return checkPositive(given, 'radius')
  const { metersPerUnit, cellSize } = group.world
  return group instanceof Crowd ? USUAL_RADIUS.meters / metersPerUnit : USUAL_RADIUS.cells * cellSize
}

export function momentOf(group: AgentGroup): CrowdMoment {
  return { time: group.time, agents: Array.from(group.ids.slice(), (id) => group.agent(id)) }
}
