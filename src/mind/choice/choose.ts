/** Chooses among the ways through the districts, by the filters of Biological Path Finding. */
import { distanceBetween, type Point } from '../../geometry/point.js'
import type { District } from '../districts.js'
import type { Area } from '../layout/layout.js'
import { isBuiltIn, isUsers, type Way, type WayFilter } from './filters.js'
import type { Outlook } from './outlook.js'
import { findWays, type Stage, type Task } from './way-search.js'

/** A way comes to mind if it seems at most this share longer than the best, and at most so many meters. */
const DETOUR = { share: 0.35, meters: 30 }
/** The same for a creature that does not weigh lengths. */
const HEEDLESS_DETOUR = { share: 2, meters: 100 }
/** How much longer an area seems in the search for a way round it. One will go far to be safe, and less far to be sure. */
const AVOIDED = 1e4
const UNKNOWN = 3
/** When a filter of the user's leaves nothing: how often other ways are sought, each time farther from those tried. */
const MOST_RETRIES = 8
const TRIED = 2
/** Points of the straight line to the goal at which its districts are looked up. */
const LINE_SAMPLES = 64

/** A way with all that the mind itself needs of it. */
export interface Option {
  readonly way: Way
  readonly stages: readonly Stage[]
  ruledOutBy: string | undefined
}

export interface Choice {
  readonly chosen: Option
  readonly options: readonly Option[]
  readonly filters: readonly WayFilter[]
  /** The filters that would have left no way. */
  readonly relaxed: readonly WayFilter[]
}

export const FEWER_DISTRICTS = 'fewer-districts'
export const STRAIGHT_LINE = 'straight-line'

export class Chooser {
  private readonly options = new Map<string, Option>()
  private readonly weighsLength: boolean

  constructor(
    private readonly task: Task,
    private readonly outlook: Outlook,
    private readonly filters: readonly WayFilter[],
    private readonly scale: { metersPerUnit: number; leastCost: number },
  ) {
    this.weighsLength = this.applies('length')
  }

  choose(): Choice | undefined {
    this.gather(() => 1)
    if (this.options.size === 0) return undefined
    const caution = this.gatherCautious()
    const relaxed: WayFilter[] = []
    let left = this.sift(relaxed)
    const tries = new Map<Area, number>()
    for (let retry = 0; retry < MOST_RETRIES && relaxed.some(isUsers); retry++) {
      const tried = new Set([...this.options.values()].flatMap(({ stages }) => stages.map(({ area }) => area)))
      for (const area of tried) tries.set(area, (tries.get(area) ?? 1) * TRIED)
      this.gather((area) => caution(area) * (tries.get(area) ?? 1))
      left = this.sift(relaxed)
    }
    return { chosen: this.breakTie(left), options: [...this.options.values()], filters: this.filters, relaxed }
  }

  private applies(name: 'length' | 'avoid' | 'known'): boolean {
    return this.filters.some((filter) => isBuiltIn(filter, name))
  }

  /** Adds the ways round what the character avoids or does not know, if those so far go through any. */
  private gatherCautious(): (area: Area) => number {
    const { outlook } = this
    const any = (test: (way: Way) => boolean): boolean => [...this.options.values()].some(({ way }) => test(way))
    const shuns = this.applies('avoid') && !outlook.isPlain
    const safe = (area: Area): number => (shuns && !this.isEnd(area) && outlook.reasonToAvoid(area) ? AVOIDED : 1)
    if (shuns && any(({ avoided }) => avoided.length > 0)) this.gather(safe)
    if (this.applies('known') && any(({ unknown }) => unknown.length > 0))
      this.gather((area) => safe(area) * (this.isEnd(area) || outlook.knows(area) ? 1 : UNKNOWN))
    return safe
  }

  private gather(penaltyOf: (area: Area) => number): void {
    const { outlook, weighsLength, scale } = this
    const { share, meters } = weighsLength ? DETOUR : HEEDLESS_DETOUR
    const ways = findWays(this.task, {
      rateOf: (area) => penaltyOf(area) * (weighsLength ? outlook.rateOf(area) : area.cost),
      leastRate: outlook.isPlain ? scale.leastCost : 0,
      slackFor: (best) => Math.min(share * best, meters / scale.metersPerUnit),
    })
    for (const stages of ways) {
      const way = this.wayOf(stages, forkOf(stages, ways, this.task))
      // Of several ways through the same districts, the passages that seem shortest are taken.
      const key = `${stages[stages.length - 1].goal} ${way.districts.map(({ name }) => name)}`
      const rival = this.options.get(key)?.way
      if (rival === undefined || way.sensedLength < rival.sensedLength)
        this.options.set(key, { way, stages, ruledOutBy: undefined })
    }
  }

  private wayOf(stages: readonly Stage[], fork: { from: Point; toward: Point }): Way {
    const { outlook, task } = this
    const [districts, avoided, unknown]: District[][] = [[], [], []]
    const passages: Point[] = []
    let [length, sensedLength] = [0, 0]
    stages.forEach(({ area, length: crossing, leap, passage }, at) => {
      const district = outlook.atlas.districtOf(area)
      if (district !== districts[districts.length - 1]) {
        districts.push(district)
        if (at > 0) passages.push(stages[at - 1].point)
      }
      length += crossing
      sensedLength += crossing * outlook.rateOf(area) + (leap?.link.cost ?? (passage ? task.passageCost : 0))
      if (outlook.isPlain || this.isEnd(area)) return
      if (outlook.reasonToAvoid(area) && !avoided.includes(district)) avoided.push(district)
      if (!outlook.knows(area) && !unknown.includes(district)) unknown.push(district)
    })
    const bearing = angleBetween(fork.from, fork.toward, stages[stages.length - 1].point)
    return { districts, passages, length, sensedLength, bearing, avoided, unknown }
  }

  private isEnd(area: Area): boolean {
    const { atlas } = this.outlook
    const { start, goals } = this.task
    return [start, ...goals].some((end) => end !== undefined && atlas.districtOf(end.area) === atlas.districtOf(area))
  }

  private sift(relaxed: WayFilter[]): Option[] {
    let left = [...this.options.values()]
    relaxed.length = 0
    for (const option of left) option.ruledOutBy = undefined
    for (const filter of this.filters) {
      const rivals = left.map(({ way }) => way)
      const isKept = left.map(({ way }) => filter.keep(way, rivals))
      if (isKept.some(Boolean)) {
        left = keepOnly(left, filter.name, (_, at) => Boolean(isKept[at]))
        continue
      }
      relaxed.push(filter)
      // If every way has something to avoid, the least of it is still the best.
      if (isBuiltIn(filter, 'avoid')) left = keepLeast(left, filter.name, ({ way }) => way.avoided.length)
    }
    return left
  }

  private breakTie(tied: Option[]): Option {
    let left = keepLeast(tied, FEWER_DISTRICTS, ({ way }) => way.districts.length)
    if (left.length > 1) left = keepLeast(left, STRAIGHT_LINE, (option) => -this.countOnLine(option))
    left = keepLeast(left, STRAIGHT_LINE, ({ way }) => way.bearing)
    return keepOnly(left, STRAIGHT_LINE, (_, at) => at === 0)[0]
  }

  private countOnLine({ way, stages }: Option): number {
    const { atlas } = this.outlook
    const [from, to] = [this.task.start.point, stages[stages.length - 1].point]
    const crossed = new Set<District>()
    for (let at = 0; at <= LINE_SAMPLES && from.floor === to.floor; at++) {
      const share = at / LINE_SAMPLES
      const area = atlas.layout.areaAt({
        ...from,
        x: from.x + share * (to.x - from.x),
        y: from.y + share * (to.y - from.y),
      })
      if (area !== undefined) crossed.add(atlas.districtOf(area))
    }
    return way.districts.filter((district) => crossed.has(district)).length
  }
}

/** Where a way parts from the others of its search, and the first point that it then heads for. */
function forkOf(stages: readonly Stage[], ways: readonly Stage[][], { start }: Task): { from: Point; toward: Point } {
  const parts = stages.findIndex(({ point }, at) => ways.some((other) => other[at]?.point !== point))
  const at = Math.max(0, parts)
  return {
    from: at === 0 ? start.point : (stages[at - 1].leap?.to.point ?? stages[at - 1].point),
    toward: stages[at].point,
  }
}

/** In degrees. It is 0 if the goal is on another floor, where its direction says nothing. */
function angleBetween(from: Point, toward: Point, goal: Point): number {
  const lengths = distanceBetween(from, toward) * distanceBetween(from, goal)
  if (from.floor !== goal.floor || lengths === 0) return 0
  const cosine = ((toward.x - from.x) * (goal.x - from.x) + (toward.y - from.y) * (goal.y - from.y)) / lengths
  return (Math.acos(Math.max(-1, Math.min(1, cosine))) * 180) / Math.PI
}

function keepOnly(options: Option[], rule: string, isKept: (option: Option, at: number) => boolean): Option[] {
  return options.filter((option, at) => {
    if (!isKept(option, at)) option.ruledOutBy = rule
    return option.ruledOutBy === undefined
  })
}

function keepLeast(options: Option[], rule: string, scoreOf: (option: Option) => number): Option[] {
  const scores = options.map(scoreOf)
  const least = Math.min(...scores)
  return keepOnly(options, rule, (_, at) => scores[at] === least)
}
