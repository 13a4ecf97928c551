import { expect, test } from 'vitest'
import { readWorld } from '../../src/formats/index.js'
import type { ReadOptions } from '../../src/formats/options.js'
import { layerOf, tmxOf } from './tiles/maps.js'

const PICTURE = 'P2 2 1 255 0 255\n'
const TILES = tmxOf(layerOf('Walls', '0,1'), 'width="2" height="1" tilewidth="16" tileheight="16"')
const NO_PICTURE = 'This is not a picture, so "invert" had no effect.'
const NO_TILES = 'This is not a Tiled or LDtk map, so "walls" had no effect.'

test.each([
  ['a text map', '.#\n..\n', [NO_PICTURE, NO_TILES]],
  ['a JSON matrix', '[[0, 1]]', [NO_PICTURE, NO_TILES]],
  ['a picture', PICTURE, [NO_TILES]],
  ['a tile map', TILES, [NO_PICTURE]],
  ['a world file', '{ "file": "a.txt" }', []],
])('options that do not apply to %s get a note', async (_, text, expected) => {
  const options: ReadOptions = { invert: true, walls: 'Walls', files: { 'a.txt': '.#\n..\n' } }
  const { notes } = await readWorld(text, options)
  expect(notes.filter((note) => note.includes('no effect'))).toEqual(expected)
})
