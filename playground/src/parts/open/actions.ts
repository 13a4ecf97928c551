// The ways to open a map. The one that was on screen stays in the list of the user's maps.
import type { ReadOptions } from 'wayfolk/formats'
import { app, commandsOf, map, messageOf } from '../../kit.js'
import { afterEdits } from '../prepare/history.js'
import type { commands } from './commands.js'
import { shrunkIfHuge } from './svg.js'

export const engine = commandsOf<typeof commands>('open', [], ['thumbnail'])

/** A map that could not be read, and why. If the reason names a file that is given next, they are tried together. */
let waiting: { files: File[]; reason: string } | undefined

/** Hands the user's files to the engine, be it for a new map or for a floor. */
export async function withFiles(given: File[], read: (files: File[]) => Promise<void>): Promise<void> {
  const isAwaited = ({ name }: File): boolean => new Set(waiting?.reason.split(/["/\\]/).slice(1)).has(name)
  const files = waiting !== undefined && given.some(isAwaited) ? [...waiting.files, ...given] : given
  waiting = undefined
  await read(files.length === 1 ? [await shrunkIfHuge(files[0])] : files).catch((error: unknown) => {
    waiting = { files, reason: messageOf(error) }
    throw error
  })
}

export async function openFiles(given: File[], title?: string): Promise<void> {
  await withFiles(given, (files) => afterEdits(() => engine.openFiles(files, title)))
  // Its walls are yet to be chosen.
  if (map.peek()?.source.floors[0].reading?.options.walls === 'none') app.set({ tab: 'open' })
}

export function openExample(name: string, options?: ReadOptions): Promise<void> {
  return afterEdits(() => engine.openExample(name, options))
}

export function openText(text: string): Promise<void> {
  return openFiles([new File([text], 'pasted')], 'Pasted map')
}
