import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import sharp from 'sharp'
import { expect, test } from 'vitest'
import { scratchFolder } from '../node/scratch.js'
import { wayfolk } from './run.js'

const folder = scratchFolder()
const MAZE = ['#.#####', '#...#.#', '###.#.#', '#.....#', '#####.#']

/** Saves rows as a picture with cells of ten pixels, in a white margin. */
async function savePicture(rows) {
  const gray = Uint8Array.from(rows.join(''), (symbol) => (symbol === '#' ? 0 : 255))
  const raw = { width: rows[0].length, height: rows.length, channels: 1 }
  const scaled = await sharp(gray, { raw })
    .resize(10 * raw.width, 10 * raw.height, { kernel: 'nearest' })
    .png()
    .toBuffer()
  await sharp(scaled)
    .extend({ top: 20, left: 20, right: 20, bottom: 20, background: 'white' })
    .toFile(join(folder, 'maze.png'))
}

test('route goes between the two openings of a maze, or says how many there are', async () => {
  await savePicture(MAZE)
  const { status, stdout, stderr } = await wayfolk(['route', 'maze.png', '--json'], folder)
  const { points } = JSON.parse(stdout)
  expect([status, Math.floor(points[0].x / 10), Math.floor(points.at(-1).x / 10)]).toEqual([0, 3, 7])
  expect(stderr).toMatch(/two openings/)

  await savePicture(MAZE.with(3, '......#'))
  expect(await wayfolk(['route', 'maze.png'], folder)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/3 openings: "opening 1" at/),
  })
})

test('an end in a wall of a picture gets the nearest free pixel and the threshold', async () => {
  await savePicture(MAZE)
  const { status, stdout } = await wayfolk(
    ['route', 'maze.png', '--from', '28,35', '--to', '75,55', '--threshold', '99'],
    folder,
  )
  expect(status).toBe(1)
  expect(stdout).toMatch(/start \(28, 35\) is in a wall.*nearest free pixel is \(30, 35\).*99/)
})

test('convert keeps all of a world, info tells it, and --cells counts its cells', async () => {
  writeFileSync(join(folder, 'a.txt'), '.~#\n...\n')
  const frame = ['--cell-size', '0.5', '--y-axis', 'up', '--legend', '~=water:3', '--place', 'Well=1.25,0.25']
  expect((await wayfolk(['convert', 'a.txt', 'a.wayfolk.json', ...frame], folder)).status).toBe(0)
  const info = await wayfolk(['info', 'a.wayfolk.json', '--json', '--out', 'a.svg'], folder)
  expect(JSON.parse(info.stdout)).toMatchObject({
    size: { columns: 3, rows: 2 },
    cellSize: 0.5,
    yAxis: 'up',
    terrains: [
      { name: 'wall', blocked: true, cells: 1 },
      { name: 'ground', cells: 4 },
      { name: 'water', cost: 3, cells: 1 },
    ],
    places: [{ name: 'Well', position: { x: 1.25, y: 0.25 } }],
  })
  expect(readFileSync(join(folder, 'a.svg'), 'utf8')).toMatch(/Well/)
  const route = await wayfolk(['route', 'a.wayfolk.json', '--cells', '--from', '0,1', '--to', 'Well', '--json'], folder)
  expect(JSON.parse(route.stdout)).toMatchObject({
    points: [
      { x: 0, y: 1 },
      { x: 2, y: 1 },
    ],
    length: 2,
  })
  expect((await wayfolk(['convert', 'a.txt', './a.txt', ...frame], folder)).stderr).toMatch(/overwrite the input/)
})

test('no command writes over a file that its input refers to', async () => {
  await savePicture(MAZE)
  const picture = readFileSync(join(folder, 'maze.png'))
  writeFileSync(join(folder, 'b.wayfolk.json'), '{ "format": "wayfolk-world", "version": 1, "file": "maze.png" }')
  for (const args of [
    ['info', 'b.wayfolk.json', '--out', 'maze.png'],
    ['convert', 'b.wayfolk.json', 'maze.png'],
  ]) {
    expect(await wayfolk(args, folder)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/overwrite the input/),
    })
  }
  expect(readFileSync(join(folder, 'maze.png'))).toEqual(picture)
})
