export { type ErrorCode, WayfolkError } from './base/errors.js'
export type { Point } from './geometry/point.js'
export type { Direction } from './search/directions/direction.js'
export { type DirectionsOptions, directions } from './search/directions/directions.js'
export { findRoute, prepare } from './search/find-route.js'
export { pointAlong, routeCells } from './search/follow.js'
export type { Algorithm, Movement, RouteOptions, TravelOptions } from './search/options.js'
export type { FoundRoute, Leg, MissingRoute, PartialRoute, Reason, Route } from './search/route.js'
export type { Cell, FrameOptions } from './world/frame.js'
export {
  type EdgeDefinition,
  Graph,
  type GraphEdge,
  type GraphNode,
  type GraphOptions,
  type MatrixOptions,
  type NodeDefinition,
  type NodeId,
} from './world/graph.js'
export type { Legend } from './world/legend.js'
export type { CellValue, GridSize } from './world/read-cells.js'
export type { Terrain, TerrainDefinition } from './world/terrain.js'
export { World, type WorldOptions } from './world/world.js'
