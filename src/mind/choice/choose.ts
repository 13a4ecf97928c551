/** Chooses among the ways through the districts, by the filters of Biological Path Finding. */
import { haveSameItems, leastBy } from '../../base/arrays.js'
import { getOrAdd } from '../../base/maps.js'
import type { Point } from '../../geometry/point.js'
import type { District } from '../districts.js'
import type { Area } from '../layout/areas/area.js'
import type { RegionAtlas } from '../regions/region.js'
import { inOneStep, spending, type Thought, WORK, work } from '../work.js'
import { applies, isBuiltIn, isUsers, TOWARD, type Way, type WayFilter } from './filters.js'
import { angleBetween } from './forks.js'
import type { PerceivedCosts } from './perceived-costs.js'
import { regionsAlong } from './region-forks.js'
import { breakTie, dropDetours, FEWER_DISTRICTS, FEWER_REGIONS, type Level, sift, type WayOption } from './sift.js'
import type { FoundWay, WayFinder, Weighing } from './task.js'

/** A way comes to mind if it seems at most this share longer than the best, and at most so many meters. */
const DETOUR = { share: 0.35, meters: 30 }
/** The same for a creature that does not weigh lengths. */
const HEEDLESS_DETOUR = { share: 2, meters: 100 }
/** How much longer an area seems in the search for a way round it. One will go far to be safe, and less far to be sure. */
const AVOIDED = 1e4
const REFUSED = 100
const UNKNOWN = 3
/** When a filter of the user's leaves nothing: how often other ways are sought, each time farther from those tried. */
const MOST_RETRIES = 8
const TRIED = 2

const NO_PENALTY = (): number => 1

export interface Choice {
  readonly start: Point
  readonly chosen: WayOption
  readonly options: readonly WayOption[]
  readonly filters: readonly WayFilter[]
  /** The filters that would have left no way. */
  readonly relaxed: readonly WayFilter[]
  /** Only if it chose among them first. */
  readonly regions: RegionAtlas | undefined
}

export class Chooser {
  private readonly options: WayOption[] = []
  private readonly weighsLength: boolean
  private readonly goesByDirection: boolean
  /** The start's area, and the goals' if they all share one district. No way can keep out of those districts. */
  private readonly ends: readonly Area[]

  constructor(
    private readonly finder: WayFinder,
    private readonly perceived: PerceivedCosts,
    private readonly filters: readonly WayFilter[],
    private readonly scale: { metersPerUnit: number; leastCost: number; passageCost: number },
  ) {
    const { atlas } = perceived
    const [goal, ...others] = finder.goalAreas.map((area) => atlas.districtOf(area))
    this.ends = [finder.start.area, ...(others.every((other) => other === goal) ? finder.goalAreas : [])]
    this.weighsLength = applies(filters, 'length')
    this.goesByDirection = !this.weighsLength && applies(filters, 'direction')
  }

  *choose(): Thought<Choice | undefined> {
    const { options, filters } = this
    yield* this.gather(NO_PENALTY)
    if (options.length === 0) return undefined
    const caution = yield* this.gatherCautious()
    // A way is as good as its worst district, so these speak of its regions and of the way inside them alike.
    const firm = filters.filter((filter) => !isBuiltIn(filter, 'direction') && !isBuiltIn(filter, 'length'))
    let sifted = sift(options, firm)
    const tries = new Map<Area, number>()
    for (let retry = 0; retry <= MOST_RETRIES && sifted.relaxed.some(isUsers); retry++) {
      const tried = new Set(retry > 0 ? options.flatMap(({ stages }) => stages.map(({ area }) => area)) : [])
      for (const area of tried) tries.set(area, (tries.get(area) ?? 1) * TRIED)
      const penaltyOf =
        retry > 0 ? (area: Area) => tries.get(area) ?? 1 : this.refusalsBy(sifted.relaxed.filter(isUsers))
      yield* this.gather((area) => caution(area) * (this.isEnd(area) ? 1 : penaltyOf(area)), true)
      for (const option of options) option.ruledOutBy = undefined
      sifted = sift(options, firm)
    }
    const { start, regions } = this.finder
    const { atlas } = this.perceived
    const left = regions ? yield* this.keepBestRegions(sifted.left, regions) : sifted.left
    const { chosen, relaxed } = yield* this.settle(left, {
      fewer: FEWER_DISTRICTS,
      partsOf: ({ way }) => way.districts,
      partOf: (area) => atlas.districtOf(area),
    })
    return { start: start.point, chosen, options, filters, relaxed: [...sifted.relaxed, ...relaxed], regions }
  }

  /** The first level. Each chain of regions is judged by the best way along it, and the ways of one chain are left. */
  private *keepBestRegions(left: readonly WayOption[], { groupOf }: RegionAtlas): Thought<WayOption[]> {
    const chains: WayOption[][] = []
    for (const option of left) {
      const chain = chains.find(([other]) => haveSameItems(option.regions, other.regions) && haveOneGoal(option, other))
      if (chain === undefined) chains.push([option])
      else chain.push(option)
    }
    const proxies = chains.map((chain): WayOption => {
      const straight = chain.filter(({ strays }) => !strays)
      const best = leastBy(straight.length > 0 ? straight : chain, ({ way }) => way.sensedLength)
      return { ...best, way: { ...best.way, bearing: best.strays ? best.way.bearing : best.regionBearing } }
    })
    const level = { fewer: FEWER_REGIONS, partsOf: ({ regions }: WayOption) => regions, partOf: groupOf }
    const { chosen } = yield* this.settle(proxies, level)
    proxies.forEach(({ ruledOutBy, way }, at) => {
      if (ruledOutBy !== undefined)
        for (const option of chains[at]) Object.assign(option, { ruledOutBy, judgedBearing: way.bearing })
    })
    return chains[proxies.indexOf(chosen)]
  }

  /** By the direction, the length and then the tie-breaks. */
  private *settle(options: WayOption[], level: Level): Thought<Pick<Choice, 'chosen' | 'relaxed'>> {
    const filters = this.filters.filter((filter) => isBuiltIn(filter, 'direction') || isBuiltIn(filter, 'length'))
    const { left, relaxed } = sift(options, filters)
    const tied = this.weighsLength ? left : dropDetours(left)
    const chosen = yield* inOneStep(() => breakTie(tied, level, this.perceived.atlas, this.finder.start.point))
    return { chosen, relaxed }
  }

  /** A filter does not say what it has against a way. Mostly that is a district, which shows if it is asked about each alone. */
  private refusalsBy(filters: readonly WayFilter[]): (area: Area) => number {
    const [{ way }] = this.options
    const penalties = new Map<District, number>()
    const penaltyOf = (district: District): number => {
      const within = { ...way, districts: way.districts.map(() => district) }
      // The user's function may read districts too, and must not be broken off.
      return spending(Infinity, () => filters.every((filter) => filter.keep(within, [within]))) ? 1 : REFUSED
    }
    if (penaltyOf(way.districts[0]) > 1) return NO_PENALTY
    return (area) => {
      const district = this.perceived.atlas.districtOf(area)
      return getOrAdd(penalties, district, () => penaltyOf(district))
    }
  }

  /** Adds the ways round what the character avoids or does not know, if those so far go through any. */
  private *gatherCautious(): Thought<(area: Area) => number> {
    const { perceived } = this
    const any = (test: (way: Way) => boolean): boolean => this.options.some(({ way }) => test(way))
    const shuns = applies(this.filters, 'avoid') && perceived.mayAvoid
    const safe = (area: Area): number => (shuns && perceived.reasonToAvoid(area) && !this.isEnd(area) ? AVOIDED : 1)
    if (shuns && any(({ avoided }) => avoided.length > 0)) yield* this.gather(safe, true)
    if (applies(this.filters, 'known') && any(({ unknown }) => unknown.length > 0))
      yield* this.gather((area) => safe(area) * (this.isEnd(area) || perceived.knows(area) ? 1 : UNKNOWN))
    return safe
  }

  private *gather(penaltyOf: (area: Area) => number, isStrict = false): Thought<void> {
    const { perceived, weighsLength, goesByDirection, scale, options } = this
    const { share, meters } = weighsLength ? DETOUR : HEEDLESS_DETOUR
    const weighing: Weighing = {
      rateOf: (area: Area) => penaltyOf(area) * (weighsLength ? perceived.rateOf(area) : area.cost),
      // Ground that is merely unknown is dear by its length alone.
      tollOf: (area: Area) => Math.max(0, penaltyOf(area) - UNKNOWN) * scale.passageCost,
      leastRate: scale.leastCost * (weighsLength ? perceived.leastFactor : 1),
      isPlain: penaltyOf === NO_PENALTY && weighsLength && perceived.isPlain,
      isStrict,
      turnsAt: goesByDirection ? 'each fork' : applies(this.filters, 'direction') ? 'each region' : undefined,
      slackFor: (best: number) => Math.min(share * best, meters / scale.metersPerUnit),
    }
    for (const found of yield* this.finder.find(weighing)) {
      const way = yield* inOneStep(() => this.wayOf(found))
      const option = { ...found, ...this.regionsOf(found), way, judgedBearing: way.bearing, ruledOutBy: undefined }
      const rival = options.findIndex((other) => haveOnePlan(option, other))
      if (rival < 0) options.push(option)
      else if (this.hasBetterPassages(option, options[rival])) options[rival] = option
    }
  }

  private regionsOf({ stages }: FoundWay): Pick<WayOption, 'regions' | 'regionBearing'> {
    const { start, regions: atlas } = this.finder
    if (atlas === undefined) return { regions: [], regionBearing: 0 }
    const { regions, lasts } = regionsAlong(stages, atlas.groupOf)
    return {
      regions,
      regionBearing: angleBetween(start.point, stages[lasts[0]].point, stages[stages.length - 1].point),
    }
  }

  /** The choice between two ways through the same districts. */
  private hasBetterPassages(option: WayOption, rival: WayOption): boolean {
    const faultsOf = ({ way, strays }: WayOption): number[] => [
      applies(this.filters, 'avoid') ? way.avoided.length : 0,
      this.goesByDirection ? Number(way.bearing > TOWARD) + Number(strays) : 0,
      way.sensedLength,
    ]
    const [own, other] = [faultsOf(option), faultsOf(rival)]
    const first = own.findIndex((fault, at) => fault !== other[at])
    return first >= 0 && own[first] < other[first]
  }

  private wayOf({ stages, bearing }: FoundWay): Way {
    const { perceived, scale } = this
    const [districts, avoided, unknown]: District[][] = [[], [], []]
    const passages: Point[] = []
    let [length, sensedLength] = [0, 0]
    stages.forEach(({ area, length: crossing, leap, passage }, at) => {
      const district = perceived.atlas.districtOf(area)
      if (district !== districts[districts.length - 1]) {
        districts.push(district)
        if (at > 0) passages.push(stages[at - 1].point)
      }
      length += crossing
      sensedLength += crossing * perceived.rateOf(area) + (leap?.link.cost ?? (passage ? scale.passageCost : 0))
      if (perceived.isPlain || this.isEnd(area)) return
      if (perceived.reasonToAvoid(area) && !avoided.includes(district)) avoided.push(district)
      if (!perceived.knows(area) && !unknown.includes(district)) unknown.push(district)
    })
    work.done += WORK.probe * stages.length
    return { districts, passages, length, sensedLength, bearing, avoided, unknown }
  }

  private isEnd(area: Area): boolean {
    const { perceived } = this
    const { atlas } = perceived
    // A danger may lie over another part of the same district.
    return this.ends.some(
      (end) =>
        atlas.districtOf(end) === atlas.districtOf(area) &&
        perceived.avoidedOn(area).every((label) => atlas.labelsOn(end).includes(label)),
    )
  }
}

function haveOneGoal(one: WayOption, other: WayOption): boolean {
  return one.stages.at(-1)?.goal === other.stages.at(-1)?.goal
}

/** Whether two ways lead through the same districts to the same goal. */
function haveOnePlan(one: WayOption, other: WayOption): boolean {
  const { districts } = other.way
  return (
    one.way.districts.length === districts.length &&
    haveOneGoal(one, other) &&
    one.way.districts.every((district, at) => district === districts[at])
  )
}
