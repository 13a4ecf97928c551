// A site's folder holds a record of what was written there, by which a later run tells its own files from the user's.
import { createHash } from 'node:crypto'
import { mkdir, readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { isRecord } from '../base/check.js'
import { WayfolkError } from '../base/errors.js'
import { PAGE_FILE } from '../site/site-data.js'
import type { SiteOptions } from '../site/write-site.js'
import type { World } from '../world/world.js'
import { pathOf, reasonOf } from './paths.js'
import { writeWholeFiles } from './write-file.js'

const RECORD_FILE = '.wayfolk-site.json'
const RECORD_FORMAT = 'wayfolk-site'

/** By the file's name. */
type Hashes = Record<string, unknown>

/**
 * Writes the files of `writeSite` into a folder that is new, empty, or was written by this function. It replaces only its own
 * files, and only if they are as it left them. Returns notes for a person.
 */
export async function saveSite(folder: string | URL, world: World, options: SiteOptions = {}): Promise<string[]> {
  const path = pathOf(folder)
  const before = await siteIn(path)
  const { files, notes } = await (await import('../site/write-site.js')).writeSite(world, options)
  const hashes = Object.fromEntries([...files].map(([name, bytes]) => [name, hashOf(bytes)]))
  for (const name of [...files.keys()]) {
    const file = join(path, name)
    const present = await readFile(file).then(hashOf, (cause) =>
      cause.code === 'ENOENT' ? undefined : refuse(file, cause),
    )
    if (present === undefined || present === before[name] || present === hashes[name]) continue
    if (name !== PAGE_FILE) {
      throw new WayfolkError(
        'cannot-write',
        `${file} has changed since it was published. Move it away, or name another folder.`,
      )
    }
    // The page is meant to be adapted, and works with newer scripts.
    files.delete(name)
    notes.push(`${file} has your changes, so it was kept. Delete it to get a new one.`)
  }
  await mkdir(path, { recursive: true }).catch((cause) => refuse(path, cause))
  const record = `${JSON.stringify({ format: RECORD_FORMAT, files: hashes }, null, 2)}\n`
  await writeWholeFiles([
    [join(path, RECORD_FILE), record],
    ...[...files].map(([name, bytes]): [string, Uint8Array] => [join(path, name), bytes]),
  ])
  return notes
}

/** What was last published in a folder. Throws unless a site may be written there. */
export async function siteIn(folder: string): Promise<Hashes> {
  const names = await readdir(folder).catch((cause) => (cause.code === 'ENOENT' ? [] : refuse(folder, cause)))
  if (names.length === 0) return {}
  const record: unknown = await readFile(join(folder, RECORD_FILE), 'utf8')
    .then(JSON.parse)
    .catch(() => undefined)
  if (isRecord(record) && record.format === RECORD_FORMAT && isRecord(record.files)) return record.files
  throw new WayfolkError(
    'cannot-write',
    `${folder} holds files, but no ${RECORD_FILE} says that wayfolk wrote it. Name a new or an empty folder.`,
  )
}

/** Git may change the ends of lines, which is no edit of the user's. */
function hashOf(bytes: Uint8Array): string {
  return createHash('sha256').update(Buffer.from(bytes).toString('latin1').replaceAll('\r\n', '\n')).digest('hex')
}

function refuse(path: string, cause: unknown): never {
  throw new WayfolkError('cannot-write', `Cannot write ${path}: ${reasonOf(cause)}. Name another folder.`, { cause })
}
