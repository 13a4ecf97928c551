import { type ReadOptions, worldOptionsOf } from '../formats/options.js'
import { worldFromContent } from '../formats/read-world.js'
import { type ScenarioQuery, scenarioFromContent } from '../formats/scenario.js'
import type { World } from '../world/world.js'
import { decodeWithSharp } from './decode-with-sharp.js'
import { contentOfFile } from './read-file.js'

/** Makes a world from a local file of any kind that `readWorld` knows. Files that it refers to are found beside it. */
export async function loadWorld(file: string | URL, options: ReadOptions = {}): Promise<World> {
  worldOptionsOf(options, 'loadWorld')
  return worldFromContent(await contentOfFile(file, options.name), options, decodeWithSharp)
}

/** Reads the queries of a local Moving AI `.scen` or `.3dscen` file. */
export async function loadScenario(file: string | URL): Promise<ScenarioQuery[]> {
  return scenarioFromContent(await contentOfFile(file))
}
