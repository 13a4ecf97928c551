// Saves every map that is the user's own as soon as it changes, and remembers which one this tab shows.
import { computed, effect, signal } from '@preact/signals'
import { newId } from '../../engine/floor-source.js'
import {
  commandsOf,
  type Ends,
  ends,
  isFromLaterRelease,
  type MapInfo,
  map,
  notify,
  SAVED_VERSIONS,
  type Snapshot,
  showError,
  snapshot,
} from '../../kit.js'
import { readStored, writeStored } from '../../shell/tab-storage.js'
import { afterEdits } from '../prepare/history.js'
import type { commands } from './commands.js'
import { type Bookmark, deleteMap, type Listing, listMaps, loadMap, saveEnds, saveMap } from './database.js'
import { editsUpTo, journal, strikeOut } from './journal.js'

export const engine = commandsOf<typeof commands>('keep')

/** Where an opened map is saved, and the last version of it that is. */
type Slot = Pick<Listing, 'id' | 'name' | 'revision'> & { savedVersion: number }

const BOOKMARK_KEY = 'wayfolk-bookmark'
const LATER = 'That map was saved by a later release of wayfolk. Open it there, or update this one.'
const FAILED =
  'This browser will not store this map, so a reload loses it. Save it as a file under Keep, or delete other maps under Open.'

const listings = signal<readonly Listing[]>([])

/** By `source.opening`. */
const slots = signal<ReadonlyMap<string, Slot>>(new Map())
const waiting = new Map<string, { snapshot?: Snapshot; ends: Ends }>()
const isWriting = signal(false)
/** The maps that storage has refused, being full or switched off. They stay in the list as long as the page lasts. */
const unstored = signal<readonly { id: string; name: string; snapshot: Snapshot; ends: Ends }[]>([])
const otherTabs = new BroadcastChannel('wayfolk')

/** A map without a time is not stored. */
export const myMaps = computed((): { id: string; name: string; time?: number }[] => [
  ...unstored.value,
  ...listings.value.filter(({ id }) => !unstored.value.some((held) => held.id === id)),
])

/** The id that the map on screen has in the list, or will have. */
export const shownId = computed(() => map.value && idOf(map.value.source.opening))

const isUnsaved = computed(() => {
  const shown = map.value
  const isBehind =
    shown !== undefined && isOwn(shown) && (slots.value.get(shown.source.opening)?.savedVersion ?? 0) < shown.version
  return isBehind || journal.value.some(({ opening }) => opening === shown?.source.opening)
})

/** Of the map on screen. */
export const storage = computed(() => {
  if (unstored.value.some(({ id }) => id === shownId.value)) return 'failed'
  if (isUnsaved.value || isWriting.value) return 'saving'
  const isListed = listings.value.some(({ id }) => id === shownId.value)
  return isListed || !slots.value.has(map.value?.source.opening ?? '') ? 'saved' : 'deleted'
})

/** A new tab goes on where the last one was. */
export function lastBookmark(): Bookmark | undefined {
  return (readStored('sessionStorage', BOOKMARK_KEY) ?? readStored('localStorage', BOOKMARK_KEY)) as
    | Bookmark
    | undefined
}

export async function refreshList(): Promise<void> {
  listings.value = await listMaps().catch(() => [])
}

/** Gives nothing if the list has no such map. A tab's bookmark has later ends than the database may have. */
export function openSaved(bookmark: Bookmark): Promise<Pick<Listing, 'edits'> | undefined> {
  return afterEdits(async () => {
    // The map may be waiting to be written, from this very tab.
    await engine.settle()
    await written
    const held = unstored.peek().find(({ id }) => id === bookmark.id)
    if (held === undefined) return openStored(bookmark)
    await engine.reopen({ ...held.snapshot, ends: held.ends }, SAVED_VERSIONS.work)
    return { edits: [] }
  })
}

async function openStored({ id, revision, ends }: Bookmark): Promise<Listing | undefined> {
  const { listing, work } = (await loadMap(id).catch(() => undefined)) ?? {}
  if (listing === undefined || work === undefined) return undefined
  if (isFromLaterRelease('work', listing.version)) throw new Error(LATER)
  const source = { ...work.source, name: listing.name, opening: newId() }
  const slot = { id, name: listing.name, revision: listing.revision, savedVersion: Infinity }
  setSlot(source.opening, slot)
  await engine.reopen({ ...work, source, ends: (revision === listing.revision && ends) || work.ends }, listing.version)
  // A map of an earlier version is written again as it now is.
  setSlot(source.opening, { ...slot, savedVersion: listing.version === 1 ? 0 : (map.peek()?.version ?? 0) })
  return listing
}

export async function removeSaved(id: string): Promise<void> {
  await engine.settle()
  await written
  const held = unstored.peek().find((other) => other.id === id)
  if (held !== undefined) strikeOut(editsUpTo(held.snapshot.source.opening, Infinity))
  release(id)
  if (listings.peek().some((listing) => listing.id === id)) await deleteMap(id)
  await announce()
  storeAgain()
}

/** From now on, stores every change. */
export function keepWork(launch: string | undefined): void {
  otherTabs.addEventListener('message', () => refreshList().then(storeAgain))
  addEventListener('beforeunload', (event) => {
    if (isUnsaved.peek() || journal.peek().length > 0 || unstored.peek().length > 0) event.preventDefault()
  })
  snapshot.subscribe((latest) => latest && enqueue(latest.source.opening, latest))
  effect(() => {
    const shown = map.value
    if (shown === undefined) return
    const { opening, example, floors } = shown.source
    const { id = opening, revision = 0 } = slots.value.get(opening) ?? {}
    const bookmark = { id, revision, opening, ends: ends.value, example, options: floors[0].reading?.options, launch }
    for (const area of ['sessionStorage', 'localStorage'] as const) writeStored(area, BOOKMARK_KEY, bookmark)
  })
  computed(() => ends.value).subscribe(() => {
    const opening = map.peek()?.source.opening
    const held = unstored.peek().find(({ id }) => id === shownId.peek())
    if (held !== undefined) held.ends = ends.value
    else if (opening !== undefined && slots.peek().has(opening)) enqueue(opening)
  })
}

/** An example joins the list with its first edit. */
function isOwn({ source, isEdited }: Pick<MapInfo, 'source' | 'isEdited'>): boolean {
  return source.example === undefined || isEdited || slots.value.has(source.opening)
}

let written = Promise.resolve()

function idOf(opening: string): string {
  return slots.value.get(opening)?.id ?? opening
}

function release(id: string): void {
  unstored.value = unstored.peek().filter((held) => held.id !== id)
}

/** There may be room now. */
function storeAgain(): void {
  if (isWriting.peek()) return
  for (const { snapshot: latest, ends } of unstored.peek()) enqueue(latest.source.opening, latest, ends)
}

function enqueue(opening: string, latest?: Snapshot, itsEnds: Ends = ends.value): void {
  waiting.set(opening, { snapshot: latest ?? waiting.get(opening)?.snapshot, ends: itsEnds })
  if (!isWriting.peek()) written = writeAll()
}

async function writeAll(): Promise<void> {
  isWriting.value = true
  for (const [opening, { snapshot: latest, ends }] of waiting) {
    waiting.delete(opening)
    await write(opening, latest, ends).catch(() => {
      if (latest === undefined) return
      const id = idOf(opening)
      const others = unstored.peek().filter((held) => held.id !== id)
      if (others.length === unstored.peek().length) showError(FAILED)
      const name = slots.peek().get(opening)?.name ?? latest.source.name
      unstored.value = [{ id, name, snapshot: latest, ends }, ...others]
    })
  }
  isWriting.value = false
}

async function write(opening: string, latest: Snapshot | undefined, ends: Ends): Promise<void> {
  const slot = slots.peek().get(opening)
  const edits = latest === undefined ? [] : editsUpTo(opening, latest.version)
  if (latest !== undefined && isOwn(latest) && latest.version > (slot?.savedVersion ?? 0)) {
    const { id = opening, name = latest.source.name, revision = 0 } = slot ?? {}
    const listing = await saveMap({ id, name, revision, edits }, { ...latest, ends })
    setSlot(opening, { ...listing, savedVersion: latest.version })
    if (listing.id !== id) notify(`Another tab changed this map, so yours is now kept as "${listing.name}".`)
    await announce()
    release(id)
  } else if (slot !== undefined) await saveEnds(slot, ends)
  if (edits.length > 0) strikeOut(edits)
}

function setSlot(opening: string, slot: Slot): void {
  slots.value = new Map(slots.peek()).set(opening, slot)
}

function announce(): Promise<void> {
  otherTabs.postMessage('changed')
  return refreshList()
}
