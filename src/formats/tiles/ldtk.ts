import { isRecord } from '../../base/check.js'
import type { World, WorldOptions } from '../../world/world.js'
import type { Reader } from '../format.js'
import type { Input } from '../input.js'
import { Fields } from './fields.js'

/** Whether parsed JSON is an LDtk project, or one of its separate level files. */
export function isLdtk(value: unknown): boolean {
  if (!isRecord(value)) return false
  return 'layerInstances' in value || ('defs' in value && ('levels' in value || 'worlds' in value))
}

export async function readLdtk(value: unknown, input: Input, options: WorldOptions, reader: Reader): Promise<World> {
  const { readLdtkProject } = await import('./ldtk-world.js')
  return readLdtkProject(new Fields(value, input, 'The project'), options, reader)
}
