// The user's maps in the browser's database. Each has entries of its own, so no tab's writing touches another map.
import { createStore, promisifyRequest, type UseStore } from 'idb-keyval'
import type { ReadOptions } from 'wayfolk/formats'
import { newId } from '../../engine/floor-source.js'
import { type Ends, SAVED_VERSIONS } from '../../kit.js'
import type { Work } from './commands.js'

/** What the list shows of a map. */
export interface Listing {
  version: number
  id: string
  name: string
  /** When it was last saved, as from `Date.now()`. */
  time: number
  /** Counts its saves, so that a tab can tell whether another has changed it. */
  revision: number
  /** The ids of the journal's edits that it holds. */
  edits: string[]
}

/** What a tab shows. An example that is in no list has the revision 0, and is made again from its name. */
export interface Bookmark {
  id: string
  revision?: number
  opening?: string
  ends?: Ends
  example?: string
  options?: ReadOptions
  /** Which served map the page was started with, if any. */
  launch?: string
}

type FirstWork = Work & { source: { options?: ReadOptions } }

/** An entry of version 1, which kept one map with its ends, and one that was set aside. `visit` tells which window wrote it. */
type FirstEntry<Value> = { value?: Value; visit: number; launch?: string }

const FIRST_KEYS = ['map', 'ends', 'set aside']

let store: UseStore | undefined

/** All of the work is written, or none. */
async function inTransaction<Result>(
  mode: IDBTransactionMode,
  work: (entries: IDBObjectStore) => Promise<Result>,
): Promise<Result> {
  store ??= createStore('wayfolk', 'work')
  return store(mode, async (entries) => (await Promise.all([work(entries), promisifyRequest(entries.transaction)]))[0])
}

const read = <Value>(entries: IDBObjectStore, key: string): Promise<Value | undefined> =>
  promisifyRequest(entries.get(key))

/** The latest first. */
export async function listMaps(): Promise<Listing[]> {
  const range = IDBKeyRange.bound('listing ', 'listing!')
  const all = await inTransaction('readonly', (entries) => promisifyRequest<Listing[]>(entries.getAll(range)))
  return all.sort((a, b) => b.time - a.time)
}

export function loadMap(id: string): Promise<{ listing: Listing; work: Work } | undefined> {
  return inTransaction('readonly', async (entries) => {
    const listing = await read<Listing>(entries, `listing ${id}`)
    const [work, ends] = [await read<Work>(entries, `work ${id}`), await read<Ends>(entries, `ends ${id}`)]
    return listing && work && { listing, work: { ...work, ends } }
  })
}

/** Writes the revision after `known`. If another tab has done so meanwhile, this one becomes a copy with an id of its own. */
export function saveMap(known: Pick<Listing, 'id' | 'name' | 'revision' | 'edits'>, work: Work): Promise<Listing> {
  return inTransaction('readwrite', async (entries) => {
    const stored = await read<Listing>(entries, `listing ${known.id}`)
    const copy = stored !== undefined &&
      stored.revision !== known.revision && { id: newId(), name: `${known.name} (copy)` }
    const listing = { ...known, ...copy, version: SAVED_VERSIONS.work, revision: known.revision + 1, time: Date.now() }
    put(entries, listing, work)
    return listing
  })
}

/** They stand apart, so that a drag does not write the map again. */
export function saveEnds({ id, revision }: Pick<Listing, 'id' | 'revision'>, ends: Ends): Promise<void> {
  return inTransaction('readwrite', async (entries) => {
    if ((await read<Listing>(entries, `listing ${id}`))?.revision === revision) entries.put(ends, `ends ${id}`)
  })
}

export function deleteMap(id: string): Promise<void> {
  return inTransaction('readwrite', async (entries) => {
    for (const kind of ['listing', 'work', 'ends']) entries.delete(`${kind} ${id}`)
  })
}

/** Moves the maps of version 1 into the list as they are, and tells which was on screen. `reopen` brings them up to date. */
export function listFirstVersion(): Promise<Bookmark | undefined> {
  return inTransaction('readwrite', async (entries) => {
    const found = await Promise.all(FIRST_KEYS.map((key) => read(entries, key)))
    const [shown, ends, aside] = found as [FirstEntry<FirstWork>?, FirstEntry<Ends>?, FirstEntry<Work>?]
    const list = (work: Work, time: number): string => {
      const id = newId()
      put(entries, { version: 1, id, name: work.source.name, time, revision: 1, edits: [] }, work)
      return id
    }
    for (const key of FIRST_KEYS) entries.delete(key)
    if (aside?.value !== undefined) list(aside.value, Date.now() - 1)
    // Another window may have stored the ends of another map since.
    const itsEnds = ends?.visit === shown?.visit ? ends?.value : undefined
    if (shown?.value === undefined) return undefined
    const { value: work, launch } = shown
    const { example, options } = work.source
    if (example !== undefined && !work.isEdited) return { id: '', revision: 0, example, options, ends: itsEnds, launch }
    return { id: list({ ...work, ends: itsEnds }, Date.now()), launch }
  })
}

function put(entries: IDBObjectStore, listing: Listing, { bytes, source, isEdited, ends }: Work): void {
  entries.put(listing, `listing ${listing.id}`)
  entries.put({ bytes, source, isEdited }, `work ${listing.id}`)
  entries.put(ends, `ends ${listing.id}`)
}
