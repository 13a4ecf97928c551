import { isRecord } from '../../base/check.js'
import type { World, WorldOptions } from '../../world/world.js'
import type { Reader } from '../format.js'
import type { Input } from '../input.js'
import { Fields } from './fields.js'

/** Whether parsed JSON is a Tiled map, or a tileset or template, which `readTiledJson` refuses by name. */
export function isTiledJson(value: unknown): boolean {
  if (!isRecord(value)) return false
  return 'tilewidth' in value || 'tiledversion' in value || (value.type === 'template' && 'object' in value)
}

export async function readTiledJson(
  value: unknown,
  input: Input,
  options: WorldOptions,
  reader: Reader,
): Promise<World> {
  const map = new Fields(value, input, 'The map')
  const type = map.text('type') || (map.has('layers') ? 'map' : 'tileset')
  if (type === 'tileset' || type === 'template') {
    throw input.error('unknown-format', `This is a Tiled ${type}, which holds no map. Give the map that uses it.`)
  }
  const { readTiledMap } = await import('./tiled-map.js')
  return readTiledMap(map, options, reader)
}
