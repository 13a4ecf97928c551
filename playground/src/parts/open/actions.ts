// The ways to open a map. The one that was on screen stays in the list of the user's maps.
import type { ReadOptions } from 'wayfolk/formats'
import { app, commandsOf, map, messageOf } from '../../kit.js'
import type { commands } from './commands.js'
import { isSvg, pngOfSvg } from './svg.js'

export const engine = commandsOf<typeof commands>('open', [], ['thumbnail'])

/** A map that could not be read, and why. If the reason names a file that is given next, they are tried together. */
let waiting: { files: File[]; reason: string } | undefined

/** Hands the user's files to the engine, be it for a new map or for a floor. `title` is given for a picture that was converted. */
export async function withFiles(given: File[], read: (files: File[], title?: string) => Promise<void>): Promise<void> {
  const isAwaited = ({ name }: File): boolean => new Set(waiting?.reason.split(/["/\\]/).slice(1)).has(name)
  const files = waiting !== undefined && given.some(isAwaited) ? [...waiting.files, ...given] : given
  waiting = undefined
  if (files.length === 1 && (await isSvg(files[0]))) return read([await pngOfSvg(files[0])], files[0].name)
  await read(files).catch((error: unknown) => {
    waiting = { files, reason: messageOf(error) }
    throw error
  })
}

export async function openFiles(given: File[], title?: string): Promise<void> {
  await withFiles(given, (files, ownTitle) => engine.openFiles(files, title ?? ownTitle))
  // Its walls are yet to be chosen.
  if (map.peek()?.source.floors[0].reading?.options.walls === 'none') app.set({ tab: 'open' })
}

/** The first file is the map. */
export async function openMap([first, ...others]: File[], options: ReadOptions): Promise<void> {
  const readable = (await isSvg(first)) ? await pngOfSvg(first) : first
  await engine.openMap([readable, ...others], options, first.name)
}

export function openText(text: string): Promise<void> {
  return openFiles([new File([text], 'pasted')], 'Pasted map')
}
