import type { Point } from '../../geometry/point.js'
import type { MeshLocation } from '../../nav/mesh/nav-mesh.js'
import type { TangentGraph } from '../../nav/mesh/tangent-graph.js'
import type { Floor } from '../../world/floor.js'
import type { Link } from '../../world/links.js'
import type { Path, Search, SearchEventType, Watcher } from '../core/search.js'
import type { Labels } from './labels.js'

/** A point at which a walk starts or ends. */
export interface Site {
  /** What the planner calls it. */
  readonly node: number
  readonly point: Point
  readonly floor: Floor
  /** Of its floor, for the query's walls and radius. */
  readonly graph: TangentGraph
  /** `undefined` in a wall. */
  readonly location: MeshLocation | undefined
}

/** The sites of one query, by node. */
export interface Sites {
  add(point: Point): Site
  at(node: number): Site
  /** `undefined` unless the body fits there. It gets no node. */
  standingAt(point: Point): FreeSite | undefined
}

/** A site in free space. */
export interface FreeSite extends Site {
  readonly location: MeshLocation
}

/** A link in one direction. It is taken only if the body fits at both ends. */
export interface OffMeshLink {
  readonly link: Link
  readonly from: Point
  readonly to: Point
  readonly cost: number
}

/** A search whose node path holds only its two ends, and which makes the path between them itself. */
export interface PathSearch extends Search {
  path(): Path
}

/** What a `Reporter` reads of a search. */
export interface LabeledSearch {
  readonly labels: Labels
  readonly levels: readonly { readonly floor: Floor }[]
  readonly options: MeshSearchOptions
  centerOf(label: number): Point
}

/** Hears of what one search does. It is an interface, so that programs that never watch do not carry its code. */
export interface Reporter {
  /** A label is reported only once its tangent is known to be free. */
  report(type: SearchEventType, label: number, search: LabeledSearch): void
  /** For a search on cells that stands in. */
  onCells(positionOf: (node: number) => Point): Watcher
}

/** How a search goes about its work. */
export interface MeshSearchOptions {
  readonly sites: Sites
  readonly links: readonly OffMeshLink[]
  /** The cost of each world unit walked. */
  readonly rate: number
  /** Whether it aims at the goals, as A* does. */
  readonly isAimed: boolean
  /** Whether its path turns at the corners themselves, and not on the arcs round them. */
  readonly isByCorners?: boolean
  /** Whether it also looks into dead ends that hold no goal. */
  readonly entersPockets?: boolean
  readonly reporter?: Reporter
  /** Asked ever more seldom, with the triangles that it may flood: whether it is proved that no goal can be reached. */
  readonly isHopeless?: (most: number) => boolean
}
