// Keeps the work in the browser's database: the map on screen, and the last edited one that another replaced.
import { effect, signal } from '@preact/signals'
import { createStore, getMany, setMany, type UseStore } from 'idb-keyval'
import {
  commandsOf,
  type Ends,
  ends,
  isFromLaterRelease,
  latestOnly,
  map,
  SAVED_VERSION,
  type Snapshot,
  showError,
  snapshot,
} from '../../kit.js'
import type { commands, Work } from './commands.js'

export const engine = commandsOf<typeof commands>('keep')

/** `launch` tells which served map the page was started with, if any. */
type StoredWork = Work & { launch?: string }

/** `visit` tells which window stored it. */
type Entry<Value> = { version: number; value?: Value; visit: number; launch?: string }

const KEYS = ['map', 'ends', 'set aside']

export const setAside = signal<Work | undefined>(undefined)
/** Storage may be full or switched off. */
export const storage = signal<'saving' | 'saved' | 'failed'>('saving')

const LATER =
  'The work in this browser was saved by a later release of wayfolk. It is left as it is, and nothing is saved here.'

let isStorageOurs = true
let store: UseStore | undefined
const database = (): UseStore => (store ??= createStore('wayfolk', 'work'))

/** Runs something that opens another map. If it succeeds, edited work is set aside. */
export async function replacingWork(replace: () => Promise<void>): Promise<void> {
  const shown = map.peek()
  const edited = shown?.isEdited && { source: shown.source, ends: ends.value, bytes: await engine.worldFile() }
  await replace()
  if (edited) setAside.value = { ...edited, isEdited: true }
}

export async function reopenSetAside(): Promise<void> {
  const work = setAside.peek()
  if (work === undefined) return
  await replacingWork(() => engine.reopen(work))
  if (setAside.peek() === work) setAside.value = undefined
}

/** What was on screen last time. */
export async function loadWork(): Promise<StoredWork | undefined> {
  try {
    const [work, itsEnds, aside] = (await getMany(KEYS, database())) as [Entry<Work>?, Entry<Ends>?, Entry<Work>?]
    isStorageOurs = ![work, itsEnds, aside].some((entry) => isFromLaterRelease(entry?.version))
    if (!isStorageOurs) return undefined
    setAside.value = aside?.value
    // Another window may have stored the ends of another map since.
    return (
      work?.value && {
        ...work.value,
        launch: work.launch,
        ends: itsEnds?.visit === work.visit ? itsEnds.value : undefined,
      }
    )
  } catch {
    storage.value = 'failed'
    return undefined
  }
}

/** From now on, stores every change. The three entries stand apart, so that a drag does not write the map again. */
export function keepWork(launch: string | undefined): void {
  if (!isStorageOurs) {
    storage.value = 'failed'
    showError(new Error(LATER))
    return
  }
  const visit = performance.timeOrigin
  let stored: unknown[] = []
  let changes = 0
  const save = latestOnly(async (values: [Snapshot, Ends, Work | undefined], isAll: () => boolean) => {
    const entries = values.flatMap((value, at): [string, Entry<unknown>][] =>
      value === stored[at] && stored.length > 0 ? [] : [[KEYS[at], { version: SAVED_VERSION, value, visit, launch }]],
    )
    try {
      await setMany(entries, database())
      stored = values
      if (isAll()) storage.value = 'saved'
    } catch {
      storage.value = 'failed'
    }
  })
  effect(() => {
    const [latest, shown, change] = [snapshot.value, map.value, ++changes]
    storage.value = 'saving'
    // Until the snapshot has caught up, the ends may be those of another map.
    if (latest === undefined || latest.id !== shown?.id) return
    save([latest, ends.value, setAside.value], () => change === changes && latest.version === shown.version)
  })
}
