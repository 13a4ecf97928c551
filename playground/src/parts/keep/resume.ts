// What the page shows first: a link's map, a newly served one, the last work, or an example, whichever first opens.
import type { ReadOptions } from 'wayfolk/formats'
import { app, attempt, showError } from '../../kit.js'
import { openExample, openMap } from '../open/actions.js'
import { followLink, hasLink } from './links.js'
import { engine, keepWork, loadWork, setAside } from './work.js'

interface ServedMap {
  files: File[]
  options: ReadOptions
  /** The same only for the same files, read in the same way. */
  fingerprint: string
}

const FIRST_EXAMPLE = 'level'

export async function resume(): Promise<void> {
  const [work, served] = await Promise.all([loadWork(), attempt(fetchServedMap)])
  const opens = (opening: Promise<void>): Promise<boolean> =>
    opening.then(
      () => true,
      (error: unknown) => {
        showError(error)
        return false
      },
    )
  const isNewlyServed = served !== undefined && served.fingerprint !== work?.launch
  const isReplaced = (hasLink() && (await opens(followLink()))) || (isNewlyServed && (await opens(openServed(served))))
  if (isReplaced || work === undefined || !(await opens(engine.reopen(work)))) {
    if (work?.isEdited) setAside.value = work
    if (!isReplaced) await opens(openExample(FIRST_EXAMPLE))
  }
  keepWork(served?.fingerprint)
  addEventListener('hashchange', () => hasLink() && attempt(followLink))
}

async function openServed({ files, options }: ServedMap): Promise<void> {
  await openMap(files, options)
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
