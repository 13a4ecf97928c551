import { CellScene } from './cell-scene.js'
import { PolygonScene } from './polygon-scene.js'

export { CellScene, PolygonScene }

export const randomScene = (random) => (random.chance(0.5) ? new CellScene(random) : new PolygonScene(random))
