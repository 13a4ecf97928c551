import type { Floor } from '../../world/floor.js'
import type { Query } from '../options.js'
import type { CostRange, QueryFilter } from '../query-filter.js'
import type { Search, Watcher } from '../search.js'
import { Goals, type GoalZone } from './goals.js'
import type { GridProblem } from './grid-a-star.js'
import type { GridCache } from './grid-cache.js'
import { JumpLines } from './jump-lines.js'
import { type Landmarks, placeLandmarks } from './landmarks.js'
import { MoveMasks } from './move-masks.js'
import { CUT_CORNERS, DIAGONAL, diagonalSaving, type StepRule } from './steps.js'
import { SubgoalSearch } from './subgoal-search.js'
import { DERIVED, type WalkableGrid } from './walkable-grid.js'

/** Each goal must be joined to the subgoals round it. With more than this, jump point search is quicker. */
const MOST_PREPARED_GOALS = 64

/** How many cells are sampled to find the map's largest part. */
const REGION_SAMPLES = 1000

/** A floor of square cells, and who travels on it. */
export interface GridSetting {
  readonly floor: Floor
  readonly query: Query
  readonly cache: GridCache
  readonly filter: QueryFilter
  readonly range: CostRange
  readonly room: WalkableGrid
  readonly rule: StepRule
}

/** Starts the fastest exact search that the query allows. */
export function chooseSearch(
  setting: GridSetting,
  start: number,
  cells: readonly number[],
  zones: readonly GoalZone[],
): Search {
  const { query, room, rule, cache } = setting
  const watcher = query.watcher && scaled(query.watcher, setting.floor.frame.cellSize * setting.range.lowest)
  const isAuto = query.algorithm === 'auto'
  const mayJump = (isAuto || query.algorithm === 'jump-point') && !query.fewestTurns && zones.length === 0
  if (mayJump && isAuto && !query.isStepped && isEven(setting) && cells.length <= MOST_PREPARED_GOALS) {
    const prepared = room.prepared.get(rule) as SubgoalSearch | undefined
    if (prepared !== undefined) return prepared.begin(start, cells)
  }
  const goals = new Goals(room.grid, cells, zones, diagonalSaving(rule))
  if (mayJump && isEven(setting))
    return cache.jumpSearches.take().begin(room.cells, jumpLinesOf(setting), rule, start, goals, watcher)
  const landmarks = isAuto && zones.length === 0 ? room.prepared.get(landmarkKey(setting)) : undefined
  return cache.aStarSearches.take().begin({
    ...floodFrom(setting, start),
    goals,
    estimateScale: setting.range.lowest,
    landmarks: (landmarks as Landmarks | undefined)?.boundTo(cells),
    fewestTurns: query.fewestTurns,
    watcher: query.watcher && scaled(query.watcher, setting.floor.frame.cellSize),
  })
}

/** Builds what makes later searches in this setting faster, unless it is there. */
export function prepareSearch(setting: GridSetting): void {
  const { room, rule, cache } = setting
  room.regions.settle()
  if (isEven(setting)) {
    if (!room.prepared.has(rule)) room.prepared.set(rule, new SubgoalSearch(room, rule))
    return
  }
  const seed = cellOfLargestRegion(room)
  if (seed < 0 || room.prepared.has(landmarkKey(setting))) return
  const landmarks = placeLandmarks(room.grid.length, seed, (from, read) => {
    const search = cache.aStarSearches.take().begin(floodFrom(setting, from))
    search.advance(Infinity)
    read((cell) => search.costTo(cell))
    search.release()
  })
  room.prepared.set(landmarkKey(setting), landmarks)
}

/** Whether all ground costs the same, and the open cells alone tell which steps are clear. */
export function isEven({ range, room }: GridSetting): boolean {
  return range.lowest === range.highest && room.body.radius === 0
}

/** The tuned searches count in cells, and watchers in world units. */
function scaled(watcher: Watcher, factor: number): Watcher {
  return { note: (type, node, parent, cost) => watcher.note(type, node, parent, cost * factor) }
}

export function landmarkKey({ rule, filter }: GridSetting): string {
  return `${rule} ${filter.key}`
}

function jumpLinesOf({ room, rule }: GridSetting): JumpLines {
  const cutsCorners = rule === CUT_CORNERS
  return room.derived(DERIVED.jumpLines + (cutsCorners ? rule : DIAGONAL), () => new JumpLines(room, cutsCorners))
}

export function moveMasksOf({ room, rule }: GridSetting): MoveMasks {
  return room.derived(DERIVED.moveMasks + rule, () => new MoveMasks(room, rule))
}

/** The problem of finding the cost from one cell to all others. */
function floodFrom(setting: GridSetting, start: number): GridProblem {
  const { filter, range } = setting
  const moves = moveMasksOf(setting)
  return {
    moves,
    costs: filter.costs,
    range,
    start,
    goals: undefined,
    estimateScale: 0,
    landmarks: undefined,
    fewestTurns: false,
    watcher: undefined,
  }
}

/** An open cell in the part of the map that most of an even sample falls in, or -1. */
function cellOfLargestRegion({ cells, regions }: WalkableGrid): number {
  const counts = new Map<number, number>()
  let best = -1
  let bestCount = 0
  for (let cell = 0; cell < cells.length; cell += Math.ceil(cells.length / REGION_SAMPLES)) {
    while (cell < cells.length && cells[cell] === 0) cell++
    if (cell === cells.length) break
    const count = (counts.get(regions.regionOf(cell)) ?? 0) + 1
    counts.set(regions.regionOf(cell), count)
    if (count <= bestCount) continue
    bestCount = count
    best = cell
  }
  return best
}
