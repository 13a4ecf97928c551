/**
 * What `save` gives and `restore` takes: an `Archive` as text, with what it is of, and a checksum.
 *
 * An archive begins with what the agents are and want, which every later release reads. The rest is the inner state of their run,
 * and holds only for one `revision` of the rules that they move by. With another revision, they set out anew from where they are.
 */
import { fromBase64, toBase64 } from '@exodus/bytes/base64.js'
import { crc32 } from '@exodus/bytes/crc.js'
import { Archive } from '../../base/archive.js'
import { bytesOfList } from '../../base/arrays.js'
import { isRecord } from '../../base/check.js'
import { describe } from '../../base/describe.js'
import { WayfolkError } from '../../base/errors.js'
import { Latest } from '../../base/latest.js'
import { keyOfMobility } from '../../gravity/mobility.js'
import { hasGravity } from '../../gravity/with-gravity.js'
import { type Feed, feedWorld, textOf } from '../../world/content.js'
import type { World } from '../../world/world.js'

/** Agents in mid-walk, as plain JSON data. Store it whole: its other fields are not for reading. */
export interface SavedAgents {
  /** What it was saved from. */
  readonly format: 'wayfolk-crowd' | 'wayfolk-walkers'
  /** Of the format. Later releases read every earlier version. */
  readonly version: number
}

interface Envelope extends SavedAgents {
  readonly map: number
  readonly texts: string[]
  readonly numbers: string
  readonly checksum: number
}

const VERSION = 1
const CLASSES = { 'wayfolk-crowd': 'Crowd', 'wayfolk-walkers': 'Walkers' } as const

export function sealArchive(format: SavedAgents['format'], world: World, archive: Archive): SavedAgents {
  const { texts } = archive
  const [map, bytes] = [hashOf(world), bytesOfList(archive.takeWritten())]
  const checksum = checksumOf(map, texts, bytes)
  const envelope: Envelope = { format, version: VERSION, map, texts, numbers: toBase64(bytes), checksum }
  return envelope
}

/** Throws unless the data is whole, and of this format and world. */
export function openArchive(format: SavedAgents['format'], world: World, data: unknown): Archive {
  const { map, texts, numbers, checksum } = checkFormat(format, data)
  const bytes = bytesOfText(numbers)
  if (!Array.isArray(texts) || bytes === undefined || checksum !== checksumOf(map, texts, bytes))
    throw new WayfolkError('broken-file', 'The saved data is damaged. Give what save returned, whole and unchanged.')
  if (map !== hashOf(world))
    throw new WayfolkError(
      'wrong-map',
      'The data was saved on another map, or on this one before or after an edit. Restore the world first, as it was then.',
    )
  return new Archive({ numbers: new Float64Array(bytes.buffer, bytes.byteOffset, bytes.length >> 3), texts })
}

function checkFormat(format: SavedAgents['format'], data: unknown): Envelope {
  const found = isRecord(data) ? Object.entries(CLASSES).find(([name]) => name === data.format) : undefined
  if (found === undefined) {
    const advice = typeof data === 'string' ? ' Use JSON.parse first.' : ''
    const message = `${CLASSES[format]}.restore takes what save returned, not ${describe(data)}.${advice}`
    throw new WayfolkError('unknown-format', message)
  }
  if (found[0] !== format)
    throw new WayfolkError('unknown-format', `The data was saved by ${found[1]}. Use ${found[1]}.restore.`)
  const { version } = data as Envelope
  if (version === VERSION) return data as Envelope
  throw new WayfolkError(
    'unsupported',
    `The saved data has version ${describe(version)}, and this release of wayfolk reads version ${VERSION}.`,
  )
}

function bytesOfText(text: string): Uint8Array | undefined {
  try {
    return fromBase64(text)
  } catch {
    return undefined
  }
}

function checksumOf(map: number, texts: readonly string[], bytes: Uint8Array): number {
  return crc32(textOf([map, texts, crc32(bytes)]))
}

const hashes = new WeakMap<World, Latest<number>>()

/** Agents also hold the ids of links, and sizes that follow from the scale. */
function hashOf(world: World): number {
  const { state, metersPerUnit } = world
  if (!hashes.has(world)) hashes.set(world, new Latest())
  return (hashes.get(world) as Latest<number>).get([state.version, metersPerUnit], () => {
    const links = [...state.links.byId.values()].map(({ id, from, height, rise }) => [id, from, height, rise])
    const seeThrough = state.terrains.names.filter((_, id) => state.terrains.seeThrough[id])
    const parts: unknown[] = [metersPerUnit, links, ...seeThrough.sort()]
    if (hasGravity(world)) parts.push(keyOfMobility(world.mobility))
    const feed: Feed = (piece) => void parts.push(crc32(bytesOfList(piece)))
    feedWorld(state, feed)
    return crc32(textOf(parts))
  })
}
