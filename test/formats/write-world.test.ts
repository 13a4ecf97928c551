import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { writeWorld } from '../../src/formats/index.js'
import { World } from '../../src/index.js'
import { loadWorld, saveWorld } from '../../src/node/index.js'
import { scratchFolder } from '../node/scratch.js'
import { randomSource } from '../support/random.js'
import { expectRefusal, rowsOf } from './helpers.js'

const folder = scratchFolder()

/** A room with a door and a margin, which reading a picture would close. */
const room = World.fromCallback({ columns: 60, rows: 60 }, ({ column, row }) => {
  const ring = Math.max(Math.abs(column - 30), Math.abs(row - 30))
  return (ring === 24 || ring === 12) && (Math.abs(column - 30) > 1 || row > 30)
})

test.each(['wayfolk.json', 'map', 'txt', 'PNG'])('a .%s file reads back with the same walls', async (ending) => {
  const random = randomSource(1)
  const scattered = [0, 0, 0.1, 0.5, 0.9, 1].map((share) =>
    World.fromCallback({ columns: random.between(1, 30), rows: random.between(1, 30) }, () => random.chance(share)),
  )
  const path = join(folder, `out.${ending}`)
  for (const world of [room, World.fromRows(['#']), ...scattered]) {
    expect(await saveWorld(path, world)).toEqual([])
    expect(rowsOf(await loadWorld(path))).toEqual(rowsOf(world))
  }
})

test('the notes say what was left out', async () => {
  const legend = { '~': { name: 'water', cost: 3 }, '!': { name: 'lava', blocked: true }, '?': { name: 'unused' } }
  const world = World.fromRows(['.~!#'], { legend, cellSize: 2, hex: 'odd-rows' })
  world.addPlace('Home', { x: 1, y: 1 })
  const { bytes, notes } = await writeWorld(world, { format: 'text' })
  expect(new TextDecoder().decode(bytes)).toBe('..##\n')
  expect(notes.join(' ')).toMatch(/wall: "lava"\..*costs: "water"\..*places \(1\).*hex "odd-rows".*cell size \(2\)/)
})

test('what cannot be written is refused, and leaves no file', async () => {
  const empty = scratchFolder()
  await expectRefusal(
    saveWorld(join(empty, 'a.png'), World.fromFloors({ a: room, b: room })),
    'unsupported',
    /2 floors/,
  )
  await expectRefusal(saveWorld(join(empty, 'a.map'), World.fromVoxels([['.']])), 'unsupported', /voxels/)
  await expectRefusal(saveWorld(join(empty, 'a.gif'), room), 'unknown-format', /\.wayfolk\.json/)
  await expectRefusal(saveWorld(join(empty, 'no', 'a.txt'), room), 'cannot-write', /folder/)
  expect(readdirSync(empty)).toEqual([])
})
