import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { OUT_FOLDER } from '../folders.js'

/** Reference costs are slow to find, so they are kept under a hash of all the texts and arrays that decide them. */
export function remember(deciders, solve) {
  const hash = deciders.reduce((sum, part) => sum.update(part), createHash('sha256'))
  const file = join(OUT_FOLDER, 'reference-costs', `${hash.digest('hex')}.json`)
  if (existsSync(file)) return JSON.parse(readFileSync(file, 'utf8'))

  const solved = solve()
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(`${file}.${process.pid}`, JSON.stringify(solved))
  renameSync(`${file}.${process.pid}`, file)
  return solved
}
