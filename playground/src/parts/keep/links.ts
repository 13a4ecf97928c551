// A link holds an example's name or a small map, and every setting. All is in its hash, which no server sees.
import { fromBase64, toBase64 } from '@exodus/bytes/base64.js'
import { isFromLaterRelease, loadSettings, type MapInfo, SAVED_VERSIONS, saveSettings } from '../../kit.js'
import { openExample } from '../open/actions.js'
import { afterEdits } from '../prepare/history.js'
import { engine } from './saving.js'

/** In characters. Mail and chat programs cut longer links. */
const LONGEST_MAP = 16_000
const DAMAGED = 'This link is damaged. Perhaps it was cut short: ask for it again.'
const LATER = 'This link is from a later release of wayfolk. Open it there, or update this one.'

/** Nothing if the map is too large for a link. */
export async function linkTo({ source, isEdited }: MapInfo, tab: string): Promise<string | undefined> {
  const fields = new URLSearchParams({ version: String(SAVED_VERSIONS.link) })
  if (source.example !== undefined && !isEdited) {
    fields.set('example', source.example)
    const { reading } = source.floors[0]
    if (reading !== undefined) fields.set('read', JSON.stringify(reading.options))
  } else {
    const packed = await through(new CompressionStream('deflate'), await engine.worldFile())
    if ((packed.length * 4) / 3 > LONGEST_MAP) return undefined
    fields.set('name', source.name)
    fields.set('map', toBase64(packed))
  }
  fields.set('settings', JSON.stringify({ ...saveSettings(), app: { tab } }))
  return new URL(`#${fields}`, location.href).href
}

export function hasLink(): boolean {
  const fields = new URLSearchParams(location.hash.slice(1))
  return fields.has('example') || fields.has('map')
}

/** Opens what the page's address holds, and takes it out of there, so that a reload keeps later work. */
export async function followLink(): Promise<void> {
  const fields = new URLSearchParams(location.hash.slice(1))
  history.replaceState(null, '', location.pathname + location.search)
  if (isFromLaterRelease('link', fields.get('version'))) throw new Error(LATER)
  const { settings, options, bytes } = await unpack(fields).catch((cause: unknown) => {
    throw new Error(DAMAGED, { cause })
  })
  if (bytes === undefined) await openExample(fields.get('example') ?? '', options)
  else await afterEdits(() => engine.openShared(bytes, fields.get('name') ?? 'Shared map'))
  // A link that says nothing of them leaves the tab, and the map's own ends.
  const { app, ends } = saveSettings()
  loadSettings({ app, ends, ...settings })
}

async function unpack(fields: URLSearchParams) {
  const [settings, options] = ['settings', 'read'].map((key) => JSON.parse(fields.get(key) ?? 'null') ?? undefined)
  const map = fields.get('map')
  if (map === null) return { settings, options }
  if (map.length > LONGEST_MAP + 4) throw new RangeError('The map is longer than any that a link is given.')
  const packed = fromBase64(map)
  return { settings, bytes: await through(new DecompressionStream('deflate'), packed) }
}

async function through(
  transform: CompressionStream | DecompressionStream,
  bytes: Uint8Array<ArrayBuffer>,
): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await new Response(new Blob([bytes]).stream().pipeThrough(transform)).arrayBuffer())
}
