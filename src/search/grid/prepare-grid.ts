import { haveSameItems, IntList } from '../../base/arrays.js'
import { ComponentGraph } from '../../nav/component-graph.js'
import { OPEN } from '../../nav/grid/cell-flags.js'
import type { FlaggedCells } from '../../nav/grid/jump-lines.js'
import type { NavGraph } from '../../nav/nav-graph.js'
import { Landmarks, MOST_LANDMARKS, placeLandmarks } from '../core/landmarks.js'
import { GridField } from './grid-field.js'
import { GridPlanner } from './grid-planner.js'
import { unitOf } from './grid-search.js'
import { PreparedGrid } from './prepared-grid.js'
import { SubgoalSearch } from './subgoal-search.js'

/** Beside a hierarchy, landmarks serve few queries. Without one they serve all, and more of them pay. */
const LANDMARKS_BESIDE_HIERARCHY = 8
const FEWEST_LANDMARKS = 2
/** At 4 bytes each. A huge map gets fewer landmarks. */
const MOST_LANDMARK_COSTS = 1 << 26
/** A voxel takes as long to flood as this many squares, and so counts as that many. */
const VOXEL_WEIGHT = 12
/** Where less of a floor than this has one cost, hardly any route of a hierarchy would stand. */
const LEAST_EVEN_SHARE = 1 / 2
/** How many nodes are sampled to find the graph's largest part. */
const SAMPLES = 100

type Hierarchies = PreparedGrid['hierarchies']

/** Builds what makes later searches on a graph faster, unless it is there and nothing has been edited since. */
export function prepareGrid(graph: NavGraph): PreparedGrid {
  const before = graph.derived(GridPlanner).preparation as PreparedGrid | undefined
  if (before?.version === graph.version) return before
  const hierarchies = graph.allGrids().map((walkable, level) => {
    const open = openCellsFor(graph, level)
    const known = before?.hierarchies[level]
    if (open === undefined) return undefined
    return known && haveSameItems(known.open.cells, open.cells) ? known : new SubgoalSearch(open, walkable.body.rule)
  })
  return adoptPreparation(graph, measureGridLandmarks(graph, landmarkCountFor(graph, hierarchies)), hierarchies)
}

export function adoptPreparation(graph: NavGraph, landmarks: Landmarks, hierarchies: Hierarchies): PreparedGrid {
  const prepared = new PreparedGrid(graph, landmarks, hierarchies)
  graph.derived(GridPlanner).preparation = prepared
  graph.isPinned = true
  graph.derived(ComponentGraph).settle()
  return prepared
}

/** A copy of the open cells for a floor's hierarchy, or `undefined` if it gets none. */
export function openCellsFor(graph: NavGraph, level: number): FlaggedCells | undefined {
  const { grid, cells, floor, body } = graph.gridAt(level)
  const { passable, classes } = graph.filter
  const countOf = (ids: number[]): number => ids.reduce((sum, id) => sum + grid.counts[id], 0)
  const even = Math.max(0, ...passable.map((id) => countOf(passable.filter((other) => classes[other] === id))))
  // A round body's steps do not follow from its open cells.
  if (!floor.hasSquareCells || body.radius > 0 || even < LEAST_EVEN_SHARE * countOf(passable)) return undefined
  const open = new Uint8Array(cells.length)
  for (let cell = 0; cell < cells.length; cell++) open[cell] = cells[cell] & OPEN
  return { grid, cells: open }
}

function landmarkCountFor({ nodeCount, state }: NavGraph, hierarchies: Hierarchies): number {
  const wanted = hierarchies.includes(undefined) ? MOST_LANDMARKS : LANDMARKS_BESIDE_HIERARCHY
  const weight = state.floors.some(({ grid }) => grid.layers > 0) ? VOXEL_WEIGHT : 1
  return Math.max(FEWEST_LANDMARKS, Math.min(wanted, Math.floor(MOST_LANDMARK_COSTS / (weight * nodeCount))))
}

/** The landmarks lie in the largest part. All other parts get a cost of 0, which bounds nothing and stays true. */
export function measureGridLandmarks(graph: NavGraph, count: number): Landmarks {
  const landmarks = new Landmarks(graph.nodeCount, count, 32)
  const field = new GridField(graph, { direction: 'both' })
  const unit = unitOf(graph)
  const samples: number[] = []
  for (let node = 0; node < graph.nodeCount; node += Math.ceil(graph.nodeCount / SAMPLES)) {
    while (node < graph.nodeCount && !graph.fits(node)) node++
    if (node < graph.nodeCount) samples.push(node)
  }
  if (samples.length === 0) return landmarks
  const reaches = samples.map((node) => samples.filter(graph.derived(ComponentGraph).reachFrom(node)).length)
  let source = samples[reaches.indexOf(Math.max(...reaches))]
  const { costs } = field.fill([source])
  const part = IntList.of(source)
  for (let node = 0; node < graph.nodeCount; node++) {
    if (costs[node] < Infinity) part.push(node)
    else if (graph.fits(node)) landmarks.costs.fill(0, node * count, (node + 1) * count)
  }
  placeLandmarks(landmarks, part.view(), (from) => {
    if (from !== source) field.fill([from])
    source = from
    return unit === 1 ? costs : costs.map((cost) => cost / unit)
  })
  return landmarks
}
