import { mkdirSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { loadGraph, saveGraph } from '../../src/node/index.js'
import { expectRefusal } from '../formats/helpers.js'
import { scratchFolder } from './scratch.js'

const folder = scratchFolder({
  'a.gr.gz': gzipSync('p sp 2 1\na 1 2 7\n'),
  'a.co': 'p aux sp co 2\nv 1 0 0\nv 2 3 4\n',
  'bad.gr': 'p sp 3 0\n',
})
const inFolder = (name: string) => join(folder, name)

test.each(['copy.json', 'copy.gr'])('a graph finds its coordinates, and comes back from %s', async (name) => {
  await saveGraph(inFolder(name), await loadGraph(inFolder('a.gr.gz')))
  const copy = await loadGraph(inFolder(name))
  expect([copy.node(2).position, copy.edge(1, 2).cost, copy.directed]).toEqual([{ x: 3, y: 4, z: 0 }, 7, true])
})

test('errors name the file, and a failed save leaves nothing', async () => {
  await expectRefusal(loadGraph(inFolder('none.gr')), 'cannot-read', /none\.gr/)
  await expectRefusal(loadGraph(inFolder('bad.gr'), { coordinates: inFolder('a.co') }), 'broken-file', /a\.co, line 1/)
  const graph = await loadGraph(inFolder('a.gr.gz'))
  mkdirSync(inFolder('taken.co'))
  const before = readdirSync(folder)
  await expectRefusal(saveGraph(inFolder('taken.gr'), graph), 'cannot-write', /taken\.co/)
  await expectRefusal(saveGraph(inFolder('g.xml'), graph), 'unknown-format', /\.json or \.gr/)
  expect(readdirSync(folder)).toEqual(before)
})

test('a .co file is replaced only with its .gr file, or if it is named', async () => {
  const graph = await loadGraph(inFolder('a.gr.gz'))
  await saveGraph(inFolder('pair.gr'), graph)
  graph.updateNode(2, { position: { x: 6, y: 8 } })
  await saveGraph(inFolder('pair.gr'), graph)
  expect((await loadGraph(inFolder('pair.gr'))).node(2).position.x).toBe(6)
  await expectRefusal(saveGraph(inFolder('a.gr'), graph), 'cannot-write', /a\.co would go with/)
  await saveGraph(inFolder('a.gr'), graph, { coordinates: inFolder('a.co') })
  expect((await loadGraph(inFolder('a.gr'))).node(2).position.x).toBe(6)
})
