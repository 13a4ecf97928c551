export { loadScenario, loadWorld } from './load.js'
export { saveDrawing } from './save-drawing.js'
