// The ways to open a map. Each sets edited work aside first, so that a slip of the hand loses nothing.
import type { ReadOptions } from 'wayfolk/formats'
import { app, commandsOf, map, messageOf } from '../../kit.js'
import { replacingWork } from '../keep/work.js'
import type { commands } from './commands.js'
import { isSvg, pngOfSvg } from './svg.js'

export const engine = commandsOf<typeof commands>('open', [], ['thumbnail'])

/** A map that could not be read, and why. If the reason names a file that is opened next, they are tried together. */
let waiting: { files: File[]; reason: string } | undefined

export async function openFiles(given: File[], title?: string): Promise<void> {
  const isAwaited = ({ name }: File): boolean => new Set(waiting?.reason.split(/["/\\]/).slice(1)).has(name)
  const files = waiting !== undefined && given.some(isAwaited) ? [...waiting.files, ...given] : given
  waiting = undefined
  if (files.length === 1 && (await isSvg(files[0]))) return openMap(files, {})
  await replacingWork(() => engine.openFiles(files, title)).catch((error: unknown) => {
    waiting = { files, reason: messageOf(error) }
    throw error
  })
  // Its walls are yet to be chosen.
  if (map.peek()?.source.options?.walls === 'none') app.set({ tab: 'open' })
}

/** The first file is the map. */
export async function openMap(files: File[], options: ReadOptions): Promise<void> {
  const [first, ...others] = files
  const readable = (await isSvg(first)) ? await pngOfSvg(first) : first
  await replacingWork(() => engine.openMap([readable, ...others], options, first.name))
}

export function openText(text: string): Promise<void> {
  return openFiles([new File([text], 'pasted')], 'Pasted map')
}

export function openExample(name: string, options?: ReadOptions): Promise<void> {
  return replacingWork(() => engine.openExample(name, options))
}

export function openEmpty(columns: number, rows: number): Promise<void> {
  return replacingWork(() => engine.openEmpty(columns, rows))
}
