// The playground's own file: a world file, whose key `playground` holds the ends and how each floor was read.
import { fromBase64, toBase64 } from '@exodus/bytes/base64.js'
import type { World } from 'wayfolk'
import { writeWorld } from 'wayfolk/formats'
import * as z from 'zod/mini'
import type { FloorSource } from '../../engine/floor-source.js'
import type { Ends } from '../../engine/protocol.js'
import { isFromLaterRelease, SAVED_VERSIONS } from '../../shell/saved-version.js'

/** Releases that do not know the key then say that the file is too new, and not that it is broken. */
const WORLD_FILE_VERSION = 3
const UNUSABLE =
  'The ends and reading options in this file are damaged, or from a later release, so only its map was opened.'

const point = z.object({ x: z.number(), y: z.number(), z: z.optional(z.number()), floor: z.optional(z.string()) })
const positive = z.number().check(z.positive())
const stroke = z.object({
  shape: z.enum(['brush', 'line', 'box', 'bar']),
  points: z.array(point).check(z.minLength(1)),
  radius: z.number(),
  terrain: z.string(),
})
const reading = z.object({
  id: z.string(),
  kind: z.enum(['picture', 'drawing', 'tiles']),
  options: z.record(z.string(), z.unknown()),
  floor: z.optional(z.string()),
  places: z.array(z.object({ name: z.string(), position: point, kind: z.optional(z.string()) })),
  terrains: z.record(z.string(), z.string()),
  dropped: z.array(z.string()),
  doubts: z.array(z.object({ label: z.string(), position: point })),
})
const floor = z.object({
  stretch: positive,
  guess: z.optional(positive),
  paint: z.array(stroke),
  drawnWalls: z.optional(z.int().check(z.nonnegative())),
  notes: z.array(z.string()),
  reading: z.optional(reading),
})
const extras = z.object({
  version: z.number(),
  ends: z.object({ start: point, goals: z.array(point).check(z.minLength(1)) }),
  floors: z.array(floor),
  /** By the id of a reading. */
  files: z.record(z.string(), z.array(z.object({ name: z.string(), data: z.string() })).check(z.minLength(1))),
})

export async function writeSavedFile(world: World, sources: readonly FloorSource[], ends: Ends): Promise<Blob> {
  const files: z.infer<typeof extras>['files'] = {}
  const floors: object[] = []
  for (const { reading, ...source } of sources) {
    const isKept = reading !== undefined && reading.kind !== 'other'
    if (isKept) files[reading.id] ??= await Promise.all(reading.files.map(packed))
    floors.push(isKept ? { ...source, reading: { ...reading, files: undefined } } : source)
  }
  const own = JSON.stringify({ version: SAVED_VERSIONS.work, ends, floors, files })
  const text = new TextDecoder().decode((await writeWorld(world)).bytes)
  const head = text.replace(/"version": \d+/, `"version": ${WORLD_FILE_VERSION}`).replace(/\s*\}\s*$/, '')
  return new Blob([head, ',\n  "playground": ', own, '\n}\n'])
}

/** For the file that `world` was read from. Nothing if the playground did not write it, and only a note if that is of no use. */
export async function readSavedFile(
  file: File,
  world: World,
): Promise<{ floors: FloorSource[]; ends: Ends } | string | undefined> {
  if (!(await file.slice(0, 200).text()).includes('"wayfolk-world"')) return undefined
  try {
    const text = await file.text()
    if (!text.includes('"playground":')) return undefined
    const { version, ends, floors, files } = extras.parse(JSON.parse(text).playground)
    if (isFromLaterRelease('work', version) || floors.length !== Math.max(1, world.floors.length)) return UNUSABLE
    const unpacked = (id: string): File[] => files[id].map(({ name, data }) => new File([fromBase64(data)], name))
    return {
      ends: { start: world.locate(ends.start), goals: ends.goals.map((goal) => world.locate(goal)) },
      floors: floors.map(({ reading, ...rest }) => ({
        ...rest,
        reading: reading && { ...reading, files: unpacked(reading.id) },
      })),
    }
  } catch {
    return UNUSABLE
  }
}

async function packed(file: File): Promise<{ name: string; data: string }> {
  return { name: file.name, data: toBase64(new Uint8Array(await file.arrayBuffer())) }
}
