import type { MeshLocation } from '../../geometry/mesh/locator.js'
import type { Point } from '../../geometry/point.js'
import type { DiscMesh } from '../../nav/mesh/disc-mesh.js'
import type { NavMesh } from '../../nav/mesh/nav-mesh.js'
import type { Floor } from '../../world/floor.js'
import type { Link } from '../../world/links.js'
import type { Path, Search, SearchEventType } from '../core/search.js'

/** A floor as one any-angle query sees it. */
export interface MeshFloor {
  readonly floor: Floor
  readonly navMesh: NavMesh
  readonly room: DiscMesh
}

/** A point at which a walk starts or ends. */
export interface Site {
  /** What the planner calls it. */
  readonly node: number
  readonly point: Point
  readonly level: MeshFloor
  /** `undefined` in a wall. */
  readonly location: MeshLocation | undefined
}

/** The sites of one query, by node. */
export interface Sites {
  add(point: Point): Site
  at(node: number): Site
}

/** A site in free space. */
export interface FreeSite extends Site {
  readonly location: MeshLocation
}

/** A link in one direction, between sites where the body fits. */
export interface OffMeshLink {
  readonly link: Link
  readonly from: FreeSite
  readonly to: FreeSite
  readonly cost: number
}

/** A search whose node path holds only its two ends, and which makes the path between them itself. */
export interface PathSearch extends Search {
  path(): Path
}

/** Hears of what a search does to a stop on its way. `key` and `parentKey` are the search's own; a start's parent is -1. */
export type Reporter = (type: SearchEventType, key: number, parentKey: number, point: Point, cost: number) => void

/** How a search goes about its work. */
export interface MeshSearchOptions {
  /** The cost of each world unit walked. */
  readonly rate: number
  /** Whether it aims at the goals, as A* does. */
  readonly isAimed: boolean
  readonly report: Reporter | undefined
}
