import { expect, it } from 'vitest'
import type { ReadOptions } from '../../../src/formats/options.js'
import { readWorld } from '../../../src/formats/read-world.js'
import { findRoute } from '../../../src/index.js'
import { rowsOf } from '../helpers.js'
import { layerOf, propertyOf, tilesetOf, tmxOf } from './maps.js'

const COLLIDE = propertyOf('ge_collide', true)
const read = (tiles: string[], layers: string, options?: ReadOptions, rows = 1, more = '') =>
  readWorld(
    tmxOf(tilesetOf(tiles) + layers, `width="3" height="${rows}" tilewidth="16" tileheight="16" ${more}`),
    options,
  )

it('ge_collide is a wall, in a hidden layer too, and ge_cost is a cost', async () => {
  const layers = layerOf('A', '2,3,1') + layerOf('B', '0,0,2', 'visible="0"')
  const world = await read([COLLIDE, propertyOf('ge_cost', 5)], layers)
  expect(rowsOf(world)).toEqual(['#c#'])
  expect(world.terrains).toContainEqual({ name: 'cost 5', cost: 5 })
})

it.each([
  ['up', 'orthogonal', 1, 0],
  ['right', 'orthogonal', 2, 1],
  ['down', 'orthogonal', 1, 2],
  ['left', 'orthogonal', 0, 1],
  ['up-right', 'isometric', 1, 0],
  ['down-right', 'isometric', 2, 1],
])('ge_collide_%s on an %s map shuts that side to those who enter', async (side, orientation, column, row) => {
  const tiles = [propertyOf(`ge_collide_${side}`, true)]
  const world = await read(tiles, layerOf('A', '1,1,1,1,2,1,1,1,1'), {}, 3, `orientation="${orientation}"`)
  const [from, to] = [world.centerOf({ column: 1, row: 1 }), world.centerOf({ column, row })]
  expect(world.boundaries).toEqual([{ from, to, kind: 'one-way' }])
  expect(findRoute(world, to, from).length).toBeGreaterThan(2 * findRoute(world, from, to).length)
})

it('two shut sides that face each other are a thin wall, unless other walls are chosen', async () => {
  const tiles = [propertyOf('ge_collide_right', true), propertyOf('ge_collide_left', true), COLLIDE]
  const kindsWith = async (walls?: string) =>
    (await read(tiles, layerOf('A', '2,3,4'), { walls })).boundaries.map(({ kind }) => kind)
  expect(await kindsWith()).toEqual(['wall'])
  expect(await kindsWith('ge_collide')).toEqual(['wall'])
  expect(await kindsWith('none')).toEqual([])
})

it('a mark that is no side gets a note', async () => {
  const world = await read([propertyOf('ge_collide_up-left', true)], layerOf('A', '1,2,1'))
  expect(world.notes.join()).toMatch(/left out: "ge_collide_up-left"/)
})

it('a bridge on a higher character layer does not block the ground', async () => {
  const ground = `<layer name="A">${propertyOf('ge_charLayer', 'ground')}<data encoding="csv">2,1,1</data></layer>`
  const layers = ground + layerOf('Bridge', '0,2,0')
  const world = await read([COLLIDE], layers)
  expect(rowsOf(world)).toEqual(['#..'])
  expect(world.notes.join()).toMatch(/marks in "Bridge" were left out/)
  expect(rowsOf(await read([COLLIDE], layers, { walls: 'property:ge_collide' }))).toEqual(['##.'])
})

it('a cell with no tile blocks, if the floor is made of tiles', async () => {
  const statusOf = async (csv: string, options?: ReadOptions) =>
    findRoute(await read([COLLIDE], layerOf('A', csv), options, 2), { x: 8, y: 8 }, { x: 40, y: 8 }).status
  expect(await statusOf('1,0,1,2,2,2')).not.toBe('found')
  expect(await statusOf('1,0,1,2,2,2', { legend: { empty: { cost: 1 } } })).toBe('found')
  expect(await statusOf('0,0,0,2,2,2')).toBe('found')
})
