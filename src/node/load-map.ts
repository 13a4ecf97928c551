import { isGraph } from '../formats/graph/recognize.js'
import { Input } from '../formats/input.js'
import { type ReadOptions, worldOptionsOf } from '../formats/options.js'
import { worldFromContent } from '../formats/read-world.js'
import type { Graph } from '../route/graph.js'
import type { World } from '../world/world.js'
import { decodeWithSharp } from './decode-with-sharp.js'
import { contentOfFile } from './read-file.js'
import { checkNotInput } from './write-file.js'

/** A world or a graph, whichever a file holds. It is opened once, since it may be a pipe. */
export async function loadMap(
  path: string,
  options: ReadOptions,
  { coordinates, output }: { coordinates?: string; output?: string },
): Promise<World | Graph> {
  const worldOptions = worldOptionsOf(options, 'loadWorld')
  const content = await contentOfFile(path, undefined, { output })
  if (!isGraph(await Input.open(content))) return worldFromContent(content, options, decodeWithSharp)
  if (output !== undefined && coordinates !== undefined) await checkNotInput(output, coordinates)
  const { loadGraphFrom } = await import('./graph-files.js')
  return loadGraphFrom(await content.read(content.size), path, {
    coordinates,
    metersPerUnit: worldOptions.metersPerUnit,
  })
}
