export {
  AGENT_STATES,
  type AgentDetails,
  type AgentEvent,
  type AgentGoal,
  type AgentState,
  type AgentView,
  type LinkPassage,
} from './agents/agent-state.js'
export type { CrowdAgentOptions } from './agents/crowd/agent-options.js'
export { Crowd, type CrowdOptions, type RestoreOptions } from './agents/crowd/crowd.js'
export type { ExplorerOptions, ExplorersOptions } from './agents/explorers/explorer-options.js'
export { Explorers, type KnownMap } from './agents/explorers/explorers.js'
export type { SensorKind, SensorOptions } from './agents/explorers/sensors.js'
export type { Formation } from './agents/orders/formation.js'
export type { GroupOptions } from './agents/orders/orders.js'
export { type Individual, population } from './agents/population.js'
export type { SavedAgents } from './agents/saved/envelope.js'
export type { ArrowColor } from './agents/swarm/agent/marker.js'
export type { SensorReading } from './agents/swarm/body.js'
export type { SwarmStatus } from './agents/swarm/expedition.js'
export type { SwarmArrow, SwarmMarker } from './agents/swarm/results.js'
export { Swarm, type SwarmAgent, type SwarmOptions } from './agents/swarm/swarm.js'
export type { WalkerDirection } from './agents/walkers/read-directions.js'
export type { WalkerOptions, WalkersOptions } from './agents/walkers/walker-options.js'
export { Walkers } from './agents/walkers/walkers.js'
export { type ErrorCode, WayfolkError } from './base/errors.js'
export type { Compass } from './geometry/compass.js'
export type { Point, PointLike, Where } from './geometry/point.js'
export type { Ring } from './geometry/polygons/rings.js'
export type { GravityOptions } from './gravity/mobility.js'
export { arcOf, withGravity } from './gravity/with-gravity.js'
export { type Guide, type GuideEnd, type GuideOptions, guide } from './guide/guide.js'
export { type FindPlacesOptions, findPlaces } from './guide/names.js'
export { addDoor, type Door, type Room, type Rooms, roomsOf } from './guide/rooms.js'
export type { GuideSide, GuideStep } from './guide/step.js'
export type { FilterName, Way, WayFilter } from './mind/choice/filters.js'
export type { ConsideredWay, Why } from './mind/choice/why.js'
export type { District, DistrictPassage } from './mind/districts.js'
export type { Emotion } from './mind/emotions.js'
export type { Journey, Stretch } from './mind/journey.js'
export type { FocalPoint } from './mind/layout/areas/focal-point.js'
export { Mind, type MindChoice } from './mind/mind.js'
export type { MindFunctions, MindMemory, MindOptions } from './mind/mind-options.js'
export type { MindRoute } from './mind/mind-route.js'
export type { MindGoal, PlanOptions } from './mind/plan-request.js'
export type { Region } from './mind/regions/region.js'
export type { Species, SpeciesDefinition, SpeciesName, Traits } from './mind/species.js'
export { lineOfSight } from './nav/walls/line-of-sight.js'
export type {
  ArriveDirection,
  Direction,
  ForwardDirection,
  LinkDirection,
  StartDirection,
  TurnDirection,
  VerticalDirection,
} from './route/directions/direction.js'
export { type DirectionsOptions, directions } from './route/directions/directions.js'
export { type FlowField, flowField, type NextPoint } from './route/fields/flow-field.js'
export { type Reach, type ReachedSpot, type ReachOptions, reachFrom } from './route/fields/reach.js'
export { findNearest, findRoute, prepare } from './route/find-route.js'
export { pointAlong, routeCells } from './route/follow.js'
export {
  type EdgeDefinition,
  Graph,
  type GraphEdge,
  type GraphMatrixOptions,
  type GraphNode,
  type GraphOptions,
  type NodeDefinition,
} from './route/graph.js'
export { graphFromWorld } from './route/graph-from-world.js'
export type { Movement, NearestOptions, QueryOptions, RouteOptions, TravelOptions } from './route/options.js'
export type { Endpoint, Navigable } from './route/queries/node-query-of.js'
export { depthFirstForest, recordSearch, type SearchRecord, type Visit } from './route/record.js'
export type { FoundRoute, MissingRoute, PartialRoute, Reason, Route, RouteFields } from './route/route.js'
export type { SearchEvent } from './route/search-run.js'
export {
  type RouteSearch,
  type SearchOptions,
  type StepLimit,
  startSearch,
} from './route/stepping.js'
export {
  castRay,
  clearanceAt,
  type FreeSpotOptions,
  nearestFreeSpot,
  nearestWall,
  type RayOptions,
  type WallHit,
  type WallOptions,
} from './route/wall-queries.js'
export type { Algorithm, Heuristic } from './search/classic/estimate.js'
export type { Leg } from './search/core/search.js'
export {
  type TraceOptions,
  type TraceSteps,
  traceSteps,
  traceWalls,
  type WallTrace,
} from './trace/trace-walls.js'
export {
  type Artwork,
  type ArtworkCorners,
  type ArtworkSource,
  type ArtworkType,
  artworkOf,
  setArtwork,
} from './world/artwork.js'
export type { Axes } from './world/axes.js'
export type { BaseWorld } from './world/base-world.js'
export type { BoundaryKind } from './world/boundaries.js'
export type { Cell } from './world/cell-grid.js'
export type { DistrictDefinition, NamedDistrict } from './world/districts.js'
export type { FrameOptions } from './world/frame.js'
export type { HexLayout } from './world/lattice.js'
export type { Legend } from './world/legend.js'
export { type LinkedFloors, type LinkFloorsOptions, linkFloors } from './world/link-floors.js'
export type { Link, LinkDefinition, LinkKind } from './world/links.js'
export { generateMaze, type MazeOptions } from './world/mazes/generate-maze.js'
export type { NodeId } from './world/node-table.js'
export type { Obstacle, ObstacleOptions, PolygonLike } from './world/obstacles.js'
export type { LonLat, Projection } from './world/projection.js'
export type { CellValue, GridSize } from './world/read-cells.js'
export type { PolygonOptions } from './world/read-polygons.js'
export type { Terrain, TerrainDefinition } from './world/terrain.js'
export { type Boundary, type Place, type PlaceOptions, World, type WorldOptions } from './world/world.js'
