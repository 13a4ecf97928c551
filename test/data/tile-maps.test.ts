import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { findRoute } from '../../src/index.js'
import { loadWorld } from '../../src/node/index.js'
import { rowsOf } from '../formats/helpers.js'
import { dataFiles, dataPath } from './data-folder.js'

describe('public tile maps', () => {
  const paths = [...dataFiles('tiled', '.tmx'), ...dataFiles('tiled', '.json'), ...dataFiles('ldtk', '.ldtk')]

  it.each(paths)('%s has walls, by convention or by the first layer that the message offers', async (path) => {
    const world = await loadWorld(path).catch((error) => {
      expect(error.message).toMatch(/Nothing in the map says what blocks/)
      expect(error.message).toContain(`one or more of: "${error.choices[0]}"`)
      return loadWorld(path, { walls: /"(layer:.*?)"/.exec(error.message)?.[1] })
    })
    expect(rowsOf(world).join('')).toContain('#')
  })

  it('are the same in csv, gzip and zstd', async () => {
    const paths = ['csv', 'base64_gzip', 'base64_zstandard'].map((name) => dataPath('tiled', `tiled_${name}.tmx`))
    const lines = readFileSync(paths[0], 'utf8').match(/^\d+,.*\d/gm) ?? []
    const expected = lines.map((line) => line.replace(/\d+,?/g, (gid) => (Number.parseInt(gid, 10) ? '#' : '.')))
    for (const path of paths) expect(rowsOf(await loadWorld(path, { walls: 'Tile Layer 1' }))).toEqual(expected)
  })

  it('are the same in TMX and JSON', async () => {
    const [tmx, json] = ['tmx', 'json'].map((ending) => loadWorld(dataPath('tiled', `phaser-navmesh.${ending}`)))
    expect(rowsOf(await tmx)).toEqual(rowsOf(await json))
  })

  it('lead from level to level', async () => {
    const world = await loadWorld(dataPath('ldtk', 'Typical_TopDown_example.ldtk'))
    const buttons = world.places.filter(({ name }) => name.startsWith('Button'))
    expect(buttons).toHaveLength(3)
    for (const { name } of buttons) expect(findRoute(world, 'Player', name, { within: 16 }).status).toBe('found')
  })

  it('keep the ladders of a collision layer open', async () => {
    const world = await loadWorld(dataPath('ldtk', 'Typical_2D_platformer_example.ldtk'))
    expect(new Set(rowsOf(world).join(''))).toEqual(new Set('#.l'))
  })
})
