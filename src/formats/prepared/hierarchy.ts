// A contraction hierarchy and its core, for grids and graphs alike.
import { Landmarks } from '../../search/core/landmarks.js'
import type { Core } from '../../search/hierarchy/core.js'
import { CORE_LANDMARK_COUNT, CoreLandmarks } from '../../search/hierarchy/core-landmarks.js'
import { CoreTable } from '../../search/hierarchy/core-table.js'
import type { Hierarchy } from '../../search/hierarchy/hierarchy.js'
import { HierarchyQuery } from '../../search/hierarchy/hierarchy-query.js'
import { type BodyReader, type BodyWriter, checkSound } from './body.js'
import { readTable, writeTable } from './core-table.js'

/** Turns the label of an original arc into its saved form, or back. */
type Relabel = (label: number) => number

const TABLE = 0
const LANDMARKS = 1

export function writeHierarchy(body: BodyWriter, { hierarchy, core }: HierarchyQuery, relabel?: Relabel): void {
  body.integer(+hierarchy.symmetric)
  body.integer(hierarchy.firstCoreRank)
  body.integers(hierarchy.ranks)
  body.list(hierarchy.costs)
  body.integers(hierarchy.bounds)
  body.integers(hierarchy.others)
  body.integers(relabeled(hierarchy.parts, relabel))
  body.integer(core instanceof CoreTable ? TABLE : LANDMARKS)
  if (core instanceof CoreTable) writeTable(body, core)
  else body.list((core as CoreLandmarks).landmarks.costs)
}

/** Saved labels are below `labelCount`. */
export function readHierarchy(
  body: BodyReader,
  { nodeCount, labelCount, relabel }: { nodeCount: number; labelCount: number; relabel?: Relabel },
): HierarchyQuery {
  const symmetric = body.integer(2) === 1
  const firstCoreRank = body.integer(nodeCount + 1)
  const ranks = body.integers(nodeCount, nodeCount)
  const costs = body.list(Float64Array)
  const bounds = body.integers(2 * nodeCount + 1, costs.length + 1)
  const others = body.integers(costs.length, nodeCount)
  const parts = relabeled(body.integers(2 * costs.length, costs.length, -labelCount), relabel)
  // A shortcut's parts come before it, or unpacking it would never end.
  for (let at = 0; at < parts.length; at++) checkSound(parts[at] < at >> 1)
  const coreNodes = new Int32Array(nodeCount - firstCoreRank)
  for (let node = 0; node < nodeCount; node++)
    if (ranks[node] >= firstCoreRank) coreNodes[ranks[node] - firstCoreRank] = node
  const hierarchy: Hierarchy = { symmetric, firstCoreRank, coreNodes, ranks, bounds, others, costs, parts }
  const readCore = body.integer(2) === TABLE ? readTable : readLandmarks
  return new HierarchyQuery(hierarchy, readCore(body, hierarchy))
}

function relabeled(parts: Int32Array, relabel: Relabel | undefined): Int32Array {
  return relabel === undefined ? parts : parts.map((part) => (part < 0 ? ~relabel(~part) : part))
}

function readLandmarks(body: BodyReader, hierarchy: Hierarchy): Core {
  const landmarks = new Landmarks(hierarchy.coreNodes.length, CORE_LANDMARK_COUNT, 64)
  landmarks.costs.set(body.list(Float64Array, landmarks.costs.length))
  return new CoreLandmarks(hierarchy, landmarks)
}
