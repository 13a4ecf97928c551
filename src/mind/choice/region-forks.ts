/** The first level: the best way by each region that borders on the start's. */
import { MinHeap } from '../../base/min-heap.js'
import type { Area } from '../layout/areas/area.js'
import type { AreaGroup } from '../regions/region-layout.js'
import { WORK, work } from '../work.js'
import type { Exit } from './passage-graph.js'
import type { WaySearch } from './way-search.js'

/** A crossing to an exit, and the cost of the whole way that goes on from there as best it can. */
export interface ForkStep {
  readonly exit: Exit
  readonly length: number
  readonly total: number
}

/**
 * Each way up to the step that leaves the start's region for good. The search has left the cost to the goal on every exit
 * that matters, so Dijkstra's from the start, by those totals, looks at no others.
 */
export function waysOutOfRegion(
  search: WaySearch,
  stepsAfter: (last: ForkStep | undefined) => ForkStep[],
): ForkStep[][] {
  const home = search.regionOf(search.startRoom)
  const reached: { step: ForkStep; before: number }[] = []
  const queue = new MinHeap()
  const done = new Set<Exit>()
  const ways = new Map<AreaGroup, ForkStep[]>()
  const spread = (before: number): void => {
    for (const step of stepsAfter(reached[before]?.step))
      if (!done.has(step.exit)) queue.push(reached.push({ step, before }) - 1, step.total)
  }
  const comesHome = ({ next }: Exit): boolean => {
    while (next !== undefined && search.regionOf(next.room) !== home) next = next.next
    return next !== undefined
  }
  spread(-1)
  while (queue.size > 0) {
    const last = queue.pop()
    const { exit } = reached[last].step
    if (exit.next === undefined || done.has(exit)) continue
    done.add(exit)
    work.done += WORK.probe
    const region = search.regionOf(exit.next.room)
    if (region === home) spread(last)
    else if (!ways.has(region) && !comesHome(exit)) {
      const way: ForkStep[] = []
      for (let at = last; at >= 0; at = reached[at].before) way.push(reached[at].step)
      ways.set(region, way.reverse())
    }
  }
  return [...ways.values()]
}

/** The regions of some areas in order, without those that are only dipped into, and the index of the last area in each. */
export function regionsAlong(
  areas: readonly { area: Area }[],
  regionOf: (area: Area) => AreaGroup,
): { regions: AreaGroup[]; lasts: number[] } {
  const [regions, lasts]: [AreaGroup[], number[]] = [[], []]
  for (let at = 0; at < areas.length; at++) {
    const region = regionOf(areas[at].area)
    const known = regions.lastIndexOf(region)
    if (known < 0) regions.push(region)
    else if (known < regions.length - 1) regions.length = lasts.length = known + 1
    lasts[regions.length - 1] = at
  }
  return { regions, lasts }
}
