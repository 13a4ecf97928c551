// What `wayfolk/formats` resolves to in Node, which has no picture decoder built in. Its types are those of that entry.
import type { Pixels, ReadOptions, Source } from '../formats/index.js'
import { readPixelsWith } from '../formats/read-pixels.js'
import { readWorldWith } from '../formats/read-world.js'
import type { World } from '../world/world.js'
import { decodeWithSharp } from './decode-with-sharp.js'

export { readGraph } from '../formats/graph/read-graph.js'
export { writeGraph } from '../formats/graph/write-graph.js'
export { readPrepared, writePrepared } from '../formats/prepared/prepared.js'
export { readScenario } from '../formats/scenario.js'
export { writeWorld } from '../formats/write/write-world.js'

export function readWorld(source: Source | Pixels, options: ReadOptions = {}): Promise<World> {
  return readWorldWith(decodeWithSharp, source, options)
}

export function readPixels(source: Source): Promise<Pixels> {
  return readPixelsWith(decodeWithSharp, source)
}
