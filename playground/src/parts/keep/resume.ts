// What the page shows first: a link's map, a newly served one, the last work, or an example, whichever first opens.
import type { ReadOptions } from 'wayfolk/formats'
import { app, attempt, ends, showError } from '../../kit.js'
import { engine, openExample } from '../open/actions.js'
import { change, type Edit } from '../prepare/history.js'
import { type Bookmark, listFirstVersion } from './database.js'
import { leftOver } from './journal.js'
import { followLink, hasLink } from './links.js'
import { keepWork, lastBookmark, myMaps, openSaved, refreshList } from './saving.js'

interface ServedMap {
  files: File[]
  options: ReadOptions
  /** The same only for the same files, read in the same way. */
  fingerprint: string
}

export const FIRST_EXAMPLE = 'level'

export async function resume(): Promise<void> {
  const [moved, served] = await Promise.all([listFirstVersion().catch(() => undefined), attempt(fetchServedMap)])
  const last = moved ?? lastBookmark()
  await refreshList()
  keepWork(served?.fingerprint)
  const ways = [
    hasLink() && followLink,
    served !== undefined && served.fingerprint !== last?.launch && (() => openServed(served)),
    last !== undefined && (() => goOn(last)),
    () => openExample(FIRST_EXAMPLE),
  ]
  for (const open of ways) {
    if (open && (await open().then(() => true, showError))) break
  }
  addEventListener('hashchange', () => hasLink() && attempt(followLink))
}

/** Opens what the tab showed, and repeats the edits that were not saved yet. */
async function goOn(last: Bookmark): Promise<void> {
  const unsaved = leftOver().filter(({ opening, edit }) => opening === last.opening && edit !== undefined)
  const listing = await openSaved(last)
  if (listing === undefined) {
    if (last.example === undefined) {
      if (!(myMaps.value.length > 0 && (await openSaved({ id: myMaps.value[0].id })))) await openExample(FIRST_EXAMPLE)
      return
    }
    await openExample(last.example, last.options)
    if (last.ends !== undefined && last.revision === 0) ends.set(last.ends)
  }
  for (const { id, edit = [] } of unsaved) {
    // JSON has made null of the inputs that were left out.
    if (!listing?.edits.includes(id)) void change(edit.map((input) => input ?? undefined) as Edit)
  }
}

async function openServed({ files, options }: ServedMap): Promise<void> {
  await engine.openMap(files, options)
  app.set({ tab: 'route' })
}

/** The map that `wayfolk play` was started with, which it announces in the page's head. */
async function fetchServedMap(): Promise<ServedMap | undefined> {
  const announced = document.querySelector<HTMLMetaElement>('meta[name="wayfolk-map"]')
  if (announced === null) return undefined
  const listing: Omit<ServedMap, 'files'> & { files: { path: string; url: string }[] } = await (
    await fetch(announced.content)
  ).json()
  const files = listing.files.map(async ({ path, url }) => new File([await (await fetch(url)).blob()], path))
  return { ...listing, files: await Promise.all(files) }
}
