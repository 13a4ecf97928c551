// All that `wayfolk play` gives out. It is gathered before the server starts, so no request ever touches the disk.
import { createHash } from 'node:crypto'
import { readdir, readFile } from 'node:fs/promises'
import { extname, join, relative, sep } from 'node:path'
import type { ReadOptions } from '../formats/index.js'
import { WayfolkError } from '../index.js'
import type { MapFile } from '../node/map-files.js'

export interface Resource {
  type: string
  body: Uint8Array | string
}

/** By the path of the URL. */
export type SiteFiles = ReadonlyMap<string, Resource>

const BYTES = 'application/octet-stream'
const TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
}

/** The built page in `folder`, and a map for it to open: its own file first. */
export async function gatherSite(folder: string, map?: { files: MapFile[]; options: ReadOptions }): Promise<SiteFiles> {
  const site = new Map<string, Resource>()
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true }).catch(() => [])) {
    if (!entry.isFile()) continue
    const file = join(entry.parentPath, entry.name)
    const path = `/${relative(folder, file).replaceAll(sep, '/')}`
    site.set(path, { type: TYPES[extname(file)] ?? BYTES, body: await readFile(file) })
  }
  let page = site.get('/index.html')
  if (page === undefined) {
    const message = `The playground is not built: ${folder} has no index.html. Run "npm run build:playground".`
    throw new WayfolkError('cannot-read', message)
  }
  if (map !== undefined) {
    // Numbered, so that no name from a file reaches a URL. As mere bytes, so that an SVG cannot run as a page.
    const files = map.files.map(({ path }, index) => ({ path, url: `map/${index}` }))
    for (const [index, { url }] of files.entries()) site.set(`/${url}`, { type: BYTES, body: map.files[index].bytes })
    const listing = { files, options: map.options }
    // By this the page tells a reload, which keeps the edits, from a start with another map or a changed one.
    const hash = createHash('sha256').update(JSON.stringify(listing, asBlocked))
    for (const { bytes } of map.files) hash.update(bytes)
    const body = JSON.stringify({ ...listing, fingerprint: hash.digest('hex') }, asBlocked)
    site.set('/map.json', { type: TYPES['.json'], body })
    const html = Buffer.from(page.body).toString()
    page = { ...page, body: html.replace('</head>', '<meta name="wayfolk-map" content="map.json"></head>') }
  }
  return site.set('/', page).set('/index.html', page)
}

/** JSON has no Infinity, so a legend's infinite cost is said the other way. */
function asBlocked(_key: string, value: { cost?: unknown } | null): unknown {
  return value?.cost === Infinity ? { ...value, cost: undefined, blocked: true } : value
}
