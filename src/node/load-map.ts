import { isGraph } from '../formats/graph/recognize.js'
import { Input } from '../formats/input.js'
import { type ReadOptions, worldOptionsOf } from '../formats/options.js'
import { worldFromContent } from '../formats/read-world.js'
import type { Graph } from '../route/graph.js'
import type { World } from '../world/world.js'
import { decodeWithSharp } from './decode-with-sharp.js'
import { contentOfFile } from './read-file.js'
import type { Outputs } from './write-file.js'

/** A world or a graph, whichever a file holds. It is opened once, since it may be a pipe. */
export async function loadMap(
  path: string,
  options: ReadOptions,
  { coordinates, outputs }: { coordinates?: string; outputs: Outputs },
): Promise<World | Graph> {
  const worldOptions = worldOptionsOf(options, 'loadWorld')
  const content = await contentOfFile(path, undefined, { outputs })
  if (!isGraph(await Input.open(content))) return worldFromContent(content, options, decodeWithSharp)
  const { loadGraphFrom } = await import('./graph-files.js')
  const graphOptions = { coordinates, lonLat: options.lonLat, metersPerUnit: worldOptions.metersPerUnit }
  return loadGraphFrom(await content.read(content.size), path, graphOptions, outputs)
}
