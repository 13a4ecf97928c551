import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { WayfolkError, World } from '../../src/index.js'
import { readWorld } from '../../src/node/formats.js'
import { runsOf } from '../support/depth.js'
import { randomSource } from '../support/random.js'

const FOLDER = fileURLToPath(new URL('../fixtures/samples', import.meta.url))
const MUTANTS = runsOf(60)
const ODD_VALUES = [
  '0',
  '-1',
  '1.5',
  '99999',
  '4294967296',
  '1e308',
  'null',
  'true',
  '""',
  '"x"',
  '[]',
  '{}',
  '[[]]',
  'NaN',
  '__proto__',
]

const paths = readdirSync(FOLDER, { recursive: true }).filter((path) => statSync(join(FOLDER, path)).isFile())
const files = Object.fromEntries(paths.map((path) => [path, readFileSync(join(FOLDER, path))]))
const samples = paths.filter((path) => !path.startsWith('parts'))

/** Damages bytes as a disk, a cut download or a careless edit would. */
function mutate(bytes, random) {
  const [at, length] = [random.between(0, bytes.length - 1), random.between(1, 24)]
  const text = bytes.toString('latin1')
  const tokens = [...text.matchAll(/"[^"\n]*"|-?[\d.]+|\[[^[\]{}]*\]|\{[^{}]*\}/g)]
  const kind = random.between(0, tokens.length > 0 ? 8 : 4)
  if (kind === 0) return bytes.subarray(0, at)
  if (kind === 1) return Buffer.concat([bytes.subarray(0, at), bytes.subarray(at + length)])
  if (kind === 2) return Buffer.concat([bytes.subarray(0, at + length), bytes.subarray(at)])
  if (kind <= 4) return Buffer.from(bytes).fill(random.pick([0, 255, random.between(0, 255)]), at, at + 1)
  const token = random.pick(tokens)
  const value =
    token[0].startsWith('"') && random.chance(0.5)
      ? `"${random.pick(ODD_VALUES).replaceAll('"', '')}"`
      : random.pick(ODD_VALUES)
  return Buffer.from(text.slice(0, token.index) + value + text.slice(token.index + token[0].length), 'latin1')
}

test.each(samples)('%s loads, and whatever is done to it gives a world or a WayfolkError', async (name) => {
  expect(await readWorld(files[name], { name, files })).toBeInstanceOf(World)
  const random = randomSource(files[name].length)
  const parts = paths.filter((path) => path.startsWith('parts') && files[name].includes(path.split('/').at(-1)))
  for (let count = 0; count < MUTANTS; count++) {
    const victim = parts.length > 0 && random.chance(0.3) ? random.pick(parts) : name
    const mutated = { ...files, [victim]: mutate(files[victim], random) }
    const result = await readWorld(mutated[name], { name, files: mutated }).catch((error) => error)
    if (result instanceof World || result instanceof WayfolkError) continue
    throw new Error(`Mutant ${count} of ${victim} gave another error.`, { cause: result })
  }
})
