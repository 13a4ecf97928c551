import { existsSync, readdirSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'

/** A path in the folder of public maps and pictures. Throws if it is missing, so that no test passes unrun. */
export function dataPath(...parts: string[]): string {
  const root = fileURLToPath(new URL('../..', import.meta.url))
  const path = resolve(root, process.env.WAYFOLK_DATA || '../shared/data', ...parts)
  if (existsSync(path)) return path
  throw new Error(`The data tests need ${path}, which is missing. Set WAYFOLK_DATA to the data folder.`)
}

/** The paths of a data folder's files that have an ending. Throws if there is none. */
export function dataFiles(folder: string, ending: string): string[] {
  const path = dataPath(folder)
  const names = readdirSync(path).filter((name) => name.endsWith(ending))
  if (names.length === 0) throw new Error(`The data tests need ${ending} files in ${path}, but it has none.`)
  return names.map((name) => join(path, name))
}
