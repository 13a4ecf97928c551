import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { setArtwork, World } from '../../src/index.js'
import { saveSite } from '../../src/node/index.js'
import { writeSite } from '../../src/site/index.js'

function worldWith(name: string): World {
  const world = World.fromRows(['...'])
  world.addPlace(name, { x: 0, y: 0 })
  return world
}

function newFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'wayfolk-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  return folder
}

const contentOf = (folder: string) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]))

test("publishing again replaces the site, and keeps the user's files", async () => {
  const folder = join(newFolder(), 'www', 'map')
  await saveSite(folder, worldWith('Old hall'))
  writeFileSync(join(folder, 'CNAME'), 'mine')
  await saveSite(folder, worldWith('New hall'), { title: 'Second' })
  expect(contentOf(folder)).toMatchObject({
    CNAME: 'mine',
    'building.js': expect.stringContaining('New hall'),
    'index.html': expect.stringContaining('Second'),
  })
})

test('a page that the user has changed stays, run after run', async () => {
  const folder = newFolder()
  await saveSite(folder, worldWith('A'))
  writeFileSync(join(folder, 'index.html'), 'mine')
  for (const name of ['Second hall', 'Third hall']) {
    expect(await saveSite(folder, worldWith(name))).toContainEqual(expect.stringContaining('was kept'))
    expect(contentOf(folder)).toMatchObject({ 'index.html': 'mine', 'building.js': expect.stringContaining(name) })
  }
})

test.each([
  ['a folder of other files', false, 'notes.txt', /no \.wayfolk-site\.json/],
  ['a record that is damaged', true, '.wayfolk-site.json', /no \.wayfolk-site\.json/],
  ['a script that was changed', true, 'building.js', /building\.js has changed/],
])('%s is refused, and nothing is written', async (_, isPublished, name, message) => {
  const folder = newFolder()
  if (isPublished) await saveSite(folder, worldWith('A'))
  writeFileSync(join(folder, name), 'mine')
  const before = contentOf(folder)
  await expect(saveSite(folder, worldWith('B'), { title: 'B' })).rejects.toThrow(message)
  expect(contentOf(folder)).toEqual(before)
})

test("a file in the folder's place, or a folder in a file's, is refused", async () => {
  const folder = newFolder()
  await saveSite(folder, worldWith('A'))
  await expect(saveSite(join(folder, 'index.html'), worldWith('A'))).rejects.toThrow(/not a directory/)
  rmSync(join(folder, 'building.js'))
  mkdirSync(join(folder, 'building.js'))
  await expect(saveSite(folder, worldWith('A'))).rejects.toThrow(/Cannot write .*building\.js/)
})

test("a site holds neither the author's notes nor the names of their files", async () => {
  const world = worldWith('Hall')
  world.notes.push('secret note')
  setArtwork(world, { mediaType: 'image/png', bytes: Uint8Array.of(1), source: { file: 'secret.png', options: {} } })
  const data = new TextDecoder().decode((await writeSite(world)).files.get('building.js'))
  expect([data.includes('Hall'), data.includes('secret')]).toEqual([true, false])
})

test('it says what visitors will miss, and refuses an unknown start', async () => {
  const bare = World.fromRows(['.'])
  const { notes } = await writeSite(World.fromFloors({ low: bare, high: bare }))
  expect(notes.join()).toMatch(/no places.*No stairs or lift .* "high"/)
  await expect(writeSite(worldWith('Hall'), { from: 'Hal' })).rejects.toThrow(/"Hal".*"Hall"/)
})
