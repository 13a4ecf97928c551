import { expect, test } from 'vitest'
import { readGraph, readPixels, readScenario, readWorld, writeWorld } from '../../src/formats/index.js'
import { World } from '../../src/index.js'
import { expectRefusal, rowsOf } from './helpers.js'

const READERS = [readWorld, readPixels, readScenario, readGraph] as const
const TMX = `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="tiles.tsx"/><layer name="Ground" width="2" height="1"><data encoding="csv">0,1</data></layer></map>`
const TSX = `<tileset name="tiles" tilewidth="8" tileheight="8" tilecount="1" columns="1">
<tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile></tileset>`

function answer(body: BodyInit | null, init?: ResponseInit): Response {
  return Object.defineProperty(new Response(body, init), 'url', { value: 'https://example.com/maps/level?v=2' })
}

test('every reader takes a response', async () => {
  expect(rowsOf(await readWorld(answer('.#\n..')))).toEqual(['.#', '..'])
  expect((await readPixels(answer('P2 2 1 255 0 255\n'))).width).toBe(2)
  expect(await readScenario(answer('version 1\n0 a.map 2 2 0 0 1 0 1\n'))).toHaveLength(1)
  expect([...(await readGraph(answer('p sp 2 1\na 1 2 7\n'))).nodes()]).toHaveLength(2)
})

test('a response serves again, after a refusal and for another map', async () => {
  const [map, tiles] = [answer(TMX), answer(TSX)]
  await expectRefusal(readWorld(map), 'cannot-read', /^\/maps\/level: .*\{ files: \{ "tiles.tsx": content \} \}/)
  for (const source of [map, TMX]) {
    expect(rowsOf(await readWorld(source, { files: { 'tiles.tsx': tiles } }))).toEqual(['.#'])
  }
})

test.each(READERS)('%o names a response that failed', async (read) => {
  await expectRefusal(read(answer('..', { status: 404 })), 'cannot-read', /^\/maps\/level: .*status 404/)
  await expectRefusal(read(answer('..', { headers: { 'content-length': '9000000000' } })), 'too-large', /limit/)
  const used = answer('..')
  await used.text()
  await expectRefusal(read(used), 'cannot-read', /read already/)
  const broken = new ReadableStream({ pull: (stream) => stream.error(new Error('reset')) })
  await expectRefusal(read(answer(broken)), 'cannot-read', /again/)
})

test('a response of no stated length is given up at the limit', async () => {
  const chunk = new Uint8Array(2 ** 24)
  const endless = new ReadableStream({ pull: (stream) => stream.enqueue(chunk) })
  await expectRefusal(readWorld(answer(endless)), 'too-large', /limit/)
})

test('a web page in place of a map or of its tileset is called that', async () => {
  const page = '<!DOCTYPE html>\n<html lang="en"></html>'
  await expectRefusal(readWorld(answer(page)), 'unknown-format', /level: This is a web page/)
  await expectRefusal(readWorld(TMX, { files: { 'tiles.tsx': page } }), 'unknown-format', /tiles.tsx: This is a web/)
})

test.each(READERS)('%o tells an address from content', async (read) => {
  const paths = ['maze.png', './a b/Level.TMX', 'C:\\maps\\city.gr.gz', '/src/town.json?t=1']
  for (const source of [...paths, 'https://example.com/map', 'data:image/png;base64,AA', new URL('file:///a')]) {
    await expectRefusal(read(source as string), 'invalid-argument', /await fetch\(url\).*wayfolk\/node/)
  }
})

test('one line of content is no address, though it holds dots, letters or a file name', async () => {
  expect(rowsOf(await readWorld('..a.bc', { legend: { a: 'wall', b: 'wall', c: 'wall' } }))).toEqual(['..#.##'])
  expect(rowsOf(await readWorld('{"from":"a.png?b","rows":[[0,1]]}'))).toEqual(['.#'])
})

test.each([
  [{ layers: [] }, /not an object\. .*JSON\.stringify/],
  [[[0, 1]], /not a list\. .*JSON\.stringify/],
  [[new Blob(['..'])], /not a list\. .*option files/],
  [{ [Symbol.toStringTag]: 'HTMLImageElement' }, /not an HTMLImageElement\. .*fetch\(image\.src\)/],
  [{ [Symbol.toStringTag]: 'ImageBitmap' }, /not an ImageBitmap\. .*getImageData/],
  [new Map(), /not a Map\.$/],
])('what is near a source gets advice: %o', async (source, message) => {
  await expectRefusal(readWorld(source as never), 'invalid-argument', message)
})

test('files that are not named are refused', async () => {
  for (const files of [[new Blob([TSX])], new Set([new Blob([TSX])]), new Blob([TSX])]) {
    await expectRefusal(readWorld(TMX, { files: files as never }), 'invalid-option', /\[file\.name\]: file/)
  }
})

test('axes place the cells of a file, unless the file says where they lie', async () => {
  const axes = { column: { x: 2, y: 1 }, row: { x: -2, y: 1 } }
  const files = { 'tiles.tsx': TSX }
  for (const source of ['.#', '0,1\n0,0', '[[0,1]]', 'P2 2 1 255 255 0\n', TMX]) {
    const world = await readWorld(source, { axes, files })
    const [a, b] = [0, 1].map((column) => world.centerOf({ column, row: 0 }))
    expect({ x: b.x - a.x, y: b.y - a.y }, source).toEqual(axes.column)
  }
  for (const format of ['wayfolk', 'geojson'] as const) {
    const { bytes } = await writeWorld(World.fromRows(['.#']), { format })
    await expectRefusal(readWorld(bytes, { axes }), 'invalid-option', /axes/)
  }
})
