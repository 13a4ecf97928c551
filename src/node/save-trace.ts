import { extname } from 'node:path'
import { writeTrace } from '../formats/write/write-trace.js'
import type { TraceSteps } from '../trace/trace-walls.js'
import type { World } from '../world/world.js'
import { writeWholeFiles } from './write-file.js'

/** Writes traced rings as GeoJSON if the name ends so, and otherwise as a world file. */
export async function saveTrace(path: string, world: World, trace: Pick<TraceSteps, 'rings' | 'floor'>): Promise<void> {
  const format = extname(path).toLowerCase() === '.geojson' ? 'geojson' : 'wayfolk'
  await writeWholeFiles([[path, writeTrace(world, trace, format)]])
}
