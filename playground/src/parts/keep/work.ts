// Keeps the work in the browser's database: the map on screen, and the last edited one that another replaced.
import { effect, signal } from '@preact/signals'
import { createStore, getMany, setMany, type UseStore } from 'idb-keyval'
import { commandsOf, type Ends, ends, latestOnly, map, type Snapshot, snapshot } from '../../kit.js'
import type { commands, Work } from './commands.js'

export const engine = commandsOf<typeof commands>('keep')

/** `launch` tells which served map the page was started with, if any. */
export type StoredWork = Work & { launch?: string }

export const setAside = signal<Work | undefined>(undefined)
/** Storage may be full or switched off. */
export const storage = signal<'saving' | 'saved' | 'failed'>('saving')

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
    const [work, itsEnds, aside] = await getMany<unknown>(['map', 'ends', 'set aside'], database())
    setAside.value = aside as Work | undefined
    return work === undefined ? undefined : { ...(work as StoredWork), ends: itsEnds as Ends }
  } catch {
    storage.value = 'failed'
    return undefined
  }
}

/** From now on, stores every change. */
export function keepWork(launch: string | undefined): void {
  const stored = new Map<string, unknown>()
  let saves = 0
  const save = latestOnly(async (count: number, latest: Snapshot, itsEnds: Ends, aside: Work | undefined) => {
    const parts = Object.entries({ map: latest, ends: itsEnds, 'set aside': aside })
    const changed = parts.filter(([key, value]) => !stored.has(key) || stored.get(key) !== value)
    try {
      await setMany(
        changed.map(([key, value]) => [key, key === 'map' ? { ...latest, launch } : value]),
        database(),
      )
      for (const [key, value] of changed) stored.set(key, value)
      if (count === saves) storage.value = 'saved'
    } catch {
      storage.value = 'failed'
    }
  })
  effect(() => {
    const [latest, shown] = [snapshot.value, map.value]
    storage.value = 'saving'
    saves++
    // Until the snapshot has caught up, the ends may be those of another map.
    if (latest !== undefined && latest.id === shown?.id) save(saves, latest, ends.value, setAside.value)
  })
}
