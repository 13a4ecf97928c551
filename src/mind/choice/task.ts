/** What a search for ways is asked, and what it answers. */
import type { Route } from '../../route/route.js'
import type { Area, Passage } from '../layout/areas/area.js'
import type { Layout } from '../layout/layout.js'
import type { RegionAtlas } from '../regions/region.js'
import type { Thought } from '../work.js'
import type { AreaLink, AreaLinks, Spot } from './area-links.js'

/** The crossing of an area to a point: a passage, the start of a leap, or a goal. */
export interface WayStage extends Spot {
  readonly length: number
  readonly passage?: Passage
  readonly leap?: AreaLink
  readonly goal?: number
  /** What tells the way across, if the area has one-way steps. */
  readonly oneWay?: Pick<Area, 'cross'> | null
}

export interface Task {
  readonly layout: Layout
  readonly start: Spot
  /** `undefined` for a goal that lies in no area. */
  readonly goals: readonly (Spot | undefined)[]
  readonly links: AreaLinks
  /** Only if the trip is chosen by regions first. */
  readonly regions: RegionAtlas | undefined
  /** In world units: what each passage adds to a way's sensed length. */
  readonly passageCost: number
  /** The longest stretch that can be swum, and where. */
  readonly swim: { readonly distance: number; isWater(area: Area): boolean } | undefined
}

/** How one search weighs the ways. */
export interface Weighing {
  rateOf(area: Area): number
  /** What it costs to set foot in an area. From one flight of stairs to the next, the crossing may have no length. */
  tollOf(area: Area): number
  /** Whether the rates are those of any character to whom only shape and terrain matter. */
  readonly isPlain: boolean
  /** No rate is below this. */
  readonly leastRate: number
  /** Whether it is after a way that keeps out of the dear areas, however long that is. */
  readonly isStrict: boolean
  /** Where the creature turns toward its goal, after the first fork. */
  readonly turnsAt: 'each fork' | 'each region' | undefined
  /** How much longer than the best a way may seem and still be considered. */
  slackFor(best: number): number
}

/** A way to a goal, as a search finds it. */
export interface FoundWay {
  /** The last one ends at a goal. */
  readonly stages: readonly WayStage[]
  /** In degrees: how far from the direction of the goal it leaves the first fork, or the later one at which it strays. */
  readonly bearing: number
  /** Whether it turns away from the goal at a later fork, where another way leads toward it. */
  readonly strays: boolean
  /** Only if the exact search found it. */
  readonly route?: Route
}

/** Brings ways to mind for one trip. */
export interface WayFinder {
  readonly start: Spot
  readonly goalAreas: readonly Area[]
  readonly regions?: RegionAtlas
  find(weighing: Weighing): Thought<FoundWay[]>
}
