export { type LoadGraphOptions, loadGraph, saveGraph } from './graph-files.js'
export { loadScenario, loadWorld } from './load.js'
export { saveDrawing } from './save-drawing.js'
export { saveWorld } from './save-world.js'
