import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { expect, test } from 'vitest'
import { findRoute, type World } from '../../src/index.js'
import { loadWorld } from '../../src/node/index.js'
import { rowsOf } from '../formats/helpers.js'
import { dataFiles, dataPath } from './data-folder.js'

interface Maze {
  file: string
  start: [number, number]
  goal: [number, number]
  octileLength: number
  octileLengthMarginClosed?: number
  widestSquare: number
}

const MAZES: Maze[] = JSON.parse(readFileSync(dataPath('mazes', 'cases.json'), 'utf8'))
const FILES = Object.entries({ png: '.png', jpeg: '.jpg', bmp: '.bmp' }).flatMap(([folder, ending]) =>
  dataFiles(`image-formats/${folder}`, ending).map((path) => [basename(path), path]),
)

const load = (path: string) => loadWorld(dataPath('image-formats', path), { outside: 'open' })

function shareOfDifferentCells(a: World, b: World): number {
  expect(a.size).toEqual(b.size)
  const [first, second] = [a, b].map((world) => world.state.floors[0].grid.terrain)
  return first.filter((terrain, index) => terrain !== second[index]).length / first.length
}

test.each(MAZES)('$file is solved with no options', async (maze) => {
  const [from, to] = [maze.start, maze.goal].map(([x, y]) => ({ x, y }))
  const { length } = findRoute(await loadWorld(dataPath('mazes', maze.file)), from, to)
  const error = Math.abs(Number(length) / (maze.octileLengthMarginClosed ?? maze.octileLength) - 1)
  expect(error).toBeLessThanOrEqual(maze.widestSquare === 1 ? 0 : 0.03)
})

test.each(FILES)('%s loads', async (_, path) => {
  expect((await loadWorld(path)).notes[0]).toMatch(/darker than \d+/)
})

// Each photo shows its own number, and was compressed apart.
test.each([3, 5, 6, 8])('EXIF orientation %i is turned upright', async (orientation) => {
  const [turned, upright] = await Promise.all([orientation, 1].map((number) => load(`jpeg/Landscape_${number}.jpg`)))
  expect(shareOfDifferentCells(turned, upright)).toBeLessThan(0.03)
})

test.each([
  ['pal1', ['pal1wb', 'pal1bg']],
  ['pal4', ['pal4rle']],
  ['pal8', ['pal8-0', 'pal8os2', 'pal8rle', 'pal8topdown', 'pal8v5']],
  ['rgb16-565', ['rgb16-565pal']],
  ['rgb24', ['rgb24pal', 'rgb32', 'rgb32bf']],
])('the BMP %s has the same walls as %j', async (first, others) => {
  const walls = rowsOf(await load(`bmp/${first}.bmp`))
  for (const other of others) expect(rowsOf(await load(`bmp/${other}.bmp`))).toEqual(walls)
})

test.each(['rgb16', 'rgb16-565'])('the BMP %s is near to full color', async (name) => {
  expect(shareOfDifferentCells(await load(`bmp/${name}.bmp`), await load('bmp/rgb24.bmp'))).toBeLessThan(0.05)
})
