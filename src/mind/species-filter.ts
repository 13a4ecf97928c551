import type { Query } from '../route/options.js'

/** A species' body in one world. Minds with equal keys share a layout. */
export interface SpeciesFilter {
  /** In world units. */
  readonly radius: number
  readonly metersPerUnit: number
  /** For any-angle movement with this radius. Its `costChanges` name terrains alone: what they cost, or that they block. */
  readonly query: Query
  readonly key: string
}
