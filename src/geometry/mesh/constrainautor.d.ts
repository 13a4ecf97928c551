/** The package offers its source as its types, which does not pass this project's settings. `tsconfig.json` points here. */
export default class Constrainautor {
  constructor(triangulation: { coords: Float64Array; triangles: Int32Array; halfedges: Int32Array; hull: number[] })
  /** The edges to check for the Delaunay condition. It is private in the package, so its version is pinned. */
  flips: Set<number> & { set(index: number, isOn: boolean): boolean }
  constrainOne(from: number, to: number): number
}
