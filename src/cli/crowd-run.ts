// Runs the agents of `wayfolk crowd`, and sums up how they did.
import Papa from 'papaparse'
import { Crowd } from '../index.js'
import type { Cast } from './crowd-cast.js'
import { showCount, showDegrees, showNumber } from './output.js'
import { ProgressLine } from './progress.js'

export interface CrowdResult {
  /** All arrived; the rest have no way; or the time ran out. */
  status: 'done' | 'unreachable' | 'out-of-time'
  agents: number
  arrived: number
  /** Those with no way to their goal. */
  waiting: number
  seconds: number
  arrivals: { first: number; median: number; mean: number; last: number } | null
  /** Agents a second, from the first arrival to the last. */
  flow: number | null
}

/** Of a time in seconds: enough to drop the rounding errors of a sum of steps. */
const DECIMALS = 6

const tidy = (seconds: number): number => Number(seconds.toFixed(DECIMALS))

/** A body leaves when it arrives. A walker stays, and counts from its last arrival, since it may have to give way. */
export function runCrowd({ group, tick }: Cast, limit: number, afterStep: () => void): CrowdResult {
  const agents = group.count
  const arrivals = new Map<number, number>()
  let waiting = 0
  ProgressLine.during((progress) => {
    while (arrivals.size + waiting < agents && tidy(limit - group.time) > 0) {
      group.step(Math.min(tick, limit - group.time))
      afterStep()
      waiting = 0
      for (const id of group.ids.slice()) {
        const { state, velocity } = group.agent(id)
        // A body that is only held up by others still presses on.
        const isAtRest = !(group instanceof Crowd) || (velocity.x === 0 && velocity.y === 0)
        if (state === 'waiting' && isAtRest) waiting++
        if (state !== 'arrived') arrivals.delete(id)
        else if (!arrivals.has(id)) arrivals.set(id, tidy(group.time))
        if (state === 'arrived' && group instanceof Crowd) group.remove(id)
      }
      progress.show(() => `${group.time.toFixed(0)} s, ${arrivals.size} of ${agents} arrived`)
    }
  })
  const times = [...arrivals.values()].sort((a, b) => a - b)
  const arrived = times.length
  const status = arrived === agents ? 'done' : arrived + waiting === agents ? 'unreachable' : 'out-of-time'
  const counts = { status, agents, arrived, waiting, seconds: tidy(group.time) } as const
  if (arrived === 0) return { ...counts, arrivals: null, flow: null }
  const [first, last] = [times[0], times[arrived - 1]]
  const median = tidy((times[(arrived - 1) >> 1] + times[arrived >> 1]) / 2)
  const mean = tidy(times.reduce((sum, time) => sum + time) / arrived)
  return {
    ...counts,
    arrivals: { first, median, mean, last },
    flow: last > first ? (arrived - 1) / (last - first) : null,
  }
}

export function describeCrowd({ status, agents, arrived, waiting, seconds, arrivals, flow }: CrowdResult): string[] {
  const lines = [`${arrived} of ${showCount(agents, 'agent')} arrived in ${showNumber(seconds)} s`]
  if (arrivals !== null)
    lines.push(
      `arrivals: ${Object.entries(arrivals)
        .map(([name, time]) => `${name} ${showNumber(time)} s`)
        .join(', ')}`,
    )
  if (flow !== null) lines.push(`flow ${showNumber(flow)} agents a second`)
  if (waiting > 0) lines.push(`${waiting} found no way that is open and wide enough`)
  if (status === 'out-of-time') lines.push(`${agents - arrived - waiting} still on the way; --seconds gives more time`)
  return lines
}

/** A spreadsheet runs a cell that starts so, even in quotes. The name of a basement, such as -1, is harmless. */
const FORMULA = /^\s*([=+@＝＋－＠]|-(?!\d+$))|^[\t\r\n]/

/** An apostrophe keeps it from being a formula. */
function textCellOf(text: string): string {
  return Papa.unparse([[text]], { quotes: true, escapeFormulae: FORMULA })
}

/** Every agent's position as CSV, at even intervals and when it arrives. */
export class Tracks {
  private readonly chunks: Buffer[]
  private readonly arrived = new Set<number>()
  private due = 0

  constructor(
    private readonly group: Cast['group'],
    private readonly interval: number,
  ) {
    const { kind, floors, projection } = group.world
    this.chunks = [
      Buffer.from(
        `time,id,x,y${kind === 'voxel' ? ',z' : ''}${floors.length > 0 ? ',floor' : ''},state${projection ? ',lon,lat' : ''}\n`,
      ),
    ]
    this.record()
  }

  get bytes(): Uint8Array {
    return Buffer.concat(this.chunks)
  }

  record(): void {
    const time = tidy(this.group.time)
    const isDue = time >= tidy(this.due)
    if (isDue) this.due += this.interval
    let text = ''
    for (const id of this.group.ids.slice()) {
      const { position, state } = this.group.agent(id)
      const hasJustArrived = state === 'arrived' && !this.arrived.has(id)
      if (state === 'arrived') this.arrived.add(id)
      else this.arrived.delete(id)
      if (!isDue && !hasJustArrived) continue
      const { x, y, z, floor } = position
      const place = (z === undefined ? [x, y] : [x, y, z]).map(showNumber)
      if (floor !== undefined) place.push(textCellOf(floor))
      const degrees = this.group.world.projection?.toLonLat(position).map(showDegrees) ?? []
      text += `${[time, id, ...place, state, ...degrees]}\n`
    }
    if (text !== '') this.chunks.push(Buffer.from(text))
  }
}
