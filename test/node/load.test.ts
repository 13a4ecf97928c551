import { truncateSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test, vi } from 'vitest'
import { loadScenario, loadWorld } from '../../src/node/index.js'
import { expectRefusal, rowsOf } from '../formats/helpers.js'
import { scratchFolder } from './scratch.js'

const sharp = vi.hoisted(() => ({ isInstalled: false }))
vi.mock('node:module', () => ({
  default: {
    createRequire: () => (name: string) => {
      throw new Error(sharp.isInstalled ? 'No binary for this runtime\nHelp' : `Cannot find module '${name}'`)
    },
  },
}))

const folder = scratchFolder({
  'a level.png': '.#\n..\n',
  'wide.txt': `${'.'.repeat(9000)}#\n`,
  'ragged.txt': '..\n.\n..',
  'huge.txt': '',
  'a.scen': 'version 1\n0 a 2 2 0 0 1 1 2\n',
})
const at = (name: string) => join(folder, name)

test('a path and a file URL load alike, whatever the name says, and text needs no sharp', async () => {
  const path = at('a level.png')
  for (const file of [path, pathToFileURL(path), pathToFileURL(path).href]) {
    expect(rowsOf(await loadWorld(file))).toEqual(['.#', '..'])
  }
})

test('a file longer than its head is read whole', async () => {
  expect((await loadWorld(at('wide.txt'))).terrainAt({ x: 9000, y: 0 })).toBe('wall')
  expect((await loadWorld(at('wide.txt'))).size).toEqual({ columns: 9001, rows: 1 })
})

test('a scenario loads', async () => {
  expect(await loadScenario(at('a.scen'))).toMatchObject([{ line: 2, length: 2 }])
})

test('errors name the file and the cause', async () => {
  await expectRefusal(loadWorld(at('ragged.txt')), 'ragged-rows', /ragged\.txt, line 2/)
  await expectRefusal(loadWorld(at('absent.txt')), 'cannot-read', /absent\.txt: no such file/)
  await expectRefusal(loadWorld(folder), 'cannot-read', /is a folder/)
  await expectRefusal(loadWorld(new URL('data:,..')), 'invalid-argument', /not a local file/)
  await expectRefusal(loadWorld(undefined as never), 'invalid-argument', /path or a file URL/)
})

test('a file past the limit is refused by its size', async () => {
  truncateSync(at('huge.txt'), 2 ** 29 + 1)
  await expectRefusal(loadWorld(at('huge.txt')), 'too-large', /512 MB/)
})

test('without sharp, a picture says what to install', () =>
  expectRefusal(
    loadWorld(new URL('../../examples/maze.png', import.meta.url)),
    'missing-dependency',
    /npm install sharp/,
  ))

test('a sharp that is there but does not load gives its own reason', async () => {
  sharp.isInstalled = true
  const loading = loadWorld(new URL('../../examples/maze.png', import.meta.url))
  await expectRefusal(loading, 'missing-dependency', /installed but did not load: No binary for this runtime$/)
  sharp.isInstalled = false
})
