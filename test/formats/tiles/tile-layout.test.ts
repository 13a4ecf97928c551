import { expect, it } from 'vitest'
import { type MapTile, type ReadOptions, readWorld, type TileLayout } from '../../../src/formats/index.js'
import { expectRefusal } from '../helpers.js'
import { layerOf, tmxOf } from './maps.js'

async function layoutOf(text: string, options?: ReadOptions) {
  const told: TileLayout[] = []
  await readWorld(text, { ...options, onTiles: (layout) => told.push(layout) })
  const tiles: (MapTile & { box: object; center: object })[] = []
  told[0].forEachTile((tile, box, center) => tiles.push({ ...tile, box, center }))
  return { ...told[0], tiles }
}

it('tells every choice of a Tiled map, those in force, and where each tile is on its sheet', async () => {
  const sheet = `<tileset firstgid="1" tilewidth="8" tileheight="8" margin="1" spacing="2">
    <image source="art/sheet.png" width="40" height="40"/></tileset>`
  const mirrored = 2 ** 31 + 6
  const layers = layerOf('Land', '1,2,3,4,5,6,7,8,9,10') + layerOf('Walls', `0,${mirrored},0,0,0,0,0,0,0,0`)
  const { choices, walls, tiles } = await layoutOf(
    tmxOf(sheet + layers, 'width="10" height="1" tilewidth="8" tileheight="8"'),
  )
  expect(choices).toEqual(['layer:Land', 'layer:Walls', ...Array.from({ length: 10 }, (_, at) => `value:${at + 1}`)])
  expect(walls).toEqual(['layer:Walls'])
  expect(tiles.map(({ blocks }) => blocks)).toEqual([...Array(10).fill(false), true])
  expect(tiles[10]).toEqual({
    choice: 'value:6',
    blocks: true,
    art: { image: 'art/sheet.png', x: 11, y: 11, width: 8, height: 8 },
    flips: { horizontal: true, vertical: false, diagonal: false },
    box: { x: 8, y: 0, width: 8, height: 8 },
    center: { x: 12, y: 4 },
  })
})

it("tells an LDtk level's values, and its art over them", async () => {
  const layer = { __gridSize: 8, __cWid: 2, __cHei: 1 }
  const art = { __tilesetRelPath: 'sheet.png', gridTiles: [{ px: [8, 0], src: [16, 24], f: 2, t: 5 }] }
  const layerInstances = [
    { ...layer, ...art, __identifier: 'Art', __type: 'Tiles' },
    { ...layer, __identifier: 'Land', __type: 'IntGrid', intGridCsv: [0, 3] },
  ]
  const project = { defs: { layers: [] }, levels: [{ identifier: 'One', pxWid: 16, pxHei: 8, layerInstances }] }
  const { tiles } = await layoutOf(JSON.stringify(project), { walls: 'value:3' })
  expect(tiles).toMatchObject([
    { choice: 'value:3', blocks: true, box: { x: 8, y: 0 } },
    { blocks: false, art: { image: 'sheet.png', x: 16, y: 24 }, flips: { horizontal: false, vertical: true } },
  ])
})

it('refuses an onTiles that is no function', () =>
  expectRefusal(readWorld('..', { onTiles: true as never }), 'invalid-option', /onTiles/))
