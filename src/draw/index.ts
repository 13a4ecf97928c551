export { type AgentGroup, CrowdRecorder, type CrowdRecorderOptions } from './crowd-recorder.js'
export { drawDesireLines } from './desire-lines.js'
export { type DrawCrowdOptions, drawCrowd, drawCrowdFrames, drawHeatMap } from './draw-crowd.js'
export { drawGuide } from './draw-guide.js'
export { type DrawMindOptions, drawMind } from './draw-mind.js'
export { drawPlan } from './draw-plan.js'
export { type DrawRouteOptions, drawRoute } from './draw-route.js'
export { type DrawSearchOptions, drawSearch } from './draw-search.js'
export { type DrawSwarmOptions, drawSwarm, drawSwarmFrames } from './draw-swarm.js'
export { type DrawTraceOptions, drawTrace } from './draw-trace.js'
export { drawWorld } from './draw-world.js'
export { Film, type FilmOptions } from './film.js'
export { fromPage, toPage } from './panels.js'
export type { DrawOptions } from './scene.js'
export type {
  CellsShape,
  Color,
  DiscShape,
  Drawing,
  HexesShape,
  LineShape,
  Panel,
  PolygonShape,
  SegmentsShape,
  Shape,
  TextShape,
} from './shapes.js'
export { SwarmRecorder } from './swarm-recorder.js'
export { type CanvasContext, type CanvasOptions, toCanvas } from './to-canvas.js'
export { type GifOptions, toGif } from './to-gif.js'
export { toPng } from './to-png.js'
export { toSvg } from './to-svg.js'
export type { DrawWalksOptions } from './walk-lines.js'
