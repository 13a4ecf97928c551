import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { readWorld } from '../../../src/formats/read-world.js'
import { loadWorld } from '../../../src/node/index.js'
import { filesOfMap } from '../../../src/node/map-files.js'
import { rowsOf } from '../helpers.js'
import { layerOf, propertyOf, tilesetOf, tmxOf } from './maps.js'

/** Its first cell is a wall that is marked plainly, so a wall that is missed raises no error. */
const mapOf = (body: string) =>
  tmxOf(layerOf('Walls', '1,0,0,0') + body, 'width="4" height="1" tilewidth="16" tileheight="16"')
const typed = (name: string, type: string, members = '') =>
  `<properties><property name="${name}" type="class" propertytype="${type}">${members}</property></properties>`
const LAND = layerOf('Land', '1,2,3,1')
const objectOf = (attributes: string, inside = '') =>
  `<objectgroup><object x="16" width="16" height="16" ${attributes}>${inside}</object></objectgroup>`

const PROJECT = JSON.stringify({
  propertyTypes: [
    { type: 'class', name: 'Rock', members: [{ name: 'solid', type: 'bool', value: true }] },
    { type: 'class', name: 'Prop', members: [{ name: 'body', type: 'class', propertyType: 'Rock', value: {} }] },
    { type: 'class', name: 'Loop', members: [{ name: 'next', type: 'class', propertyType: 'Loop', value: {} }] },
    { type: 'enum', name: 'Side', values: ['left'] },
  ],
})
const ROCKS = `<tileset firstgid="1"><tile id="1" type="Rock"/><tile id="2" type="Rock">${propertyOf('solid', false)}</tile></tileset>${LAND}`

test.each([
  ['a member', tilesetOf([typed('body', 'A', propertyOf('solid', true))]) + LAND],
  ['a member that is false', tilesetOf([typed('a', 'A', typed('b', 'B', propertyOf('walkable', false)))]) + LAND],
  ['a member that is a switch', tilesetOf([typed('collision', 'A', propertyOf('enabled', true))]) + LAND],
  ["a member's default", tilesetOf([typed('a', 'Prop'), typed('a', 'Rock', propertyOf('solid', false))]) + LAND],
  ["a default of a tile's class", ROCKS],
  ["a default of an object's class", objectOf('type="Prop"', typed('a', 'Loop'))],
  ["a default of a layer's class", layerOf('Land', '0,1,0,0', 'class="Rock"')],
])('%s marks a wall', async (_, body) => {
  const world = await readWorld(mapOf(body), { files: { 'game.tiled-project': PROJECT } })
  expect([rowsOf(world), world.notes.length]).toEqual([['##..'], 1])
})

test('members in JSON give walls and costs, and can be chosen with or without their path', async () => {
  const tileOf = (id: number, value: object) => ({ id, properties: [{ name: 'a', type: 'class', value }] })
  const tiles = [tileOf(0, { body: { solid: true } }), tileOf(1, { cost: 3 })]
  const layers = [{ type: 'tilelayer', name: 'mud', data: [1, 2] }]
  const map = JSON.stringify({ width: 2, height: 1, tilewidth: 1, tileheight: 1, layers, tilesets: [{ tiles }] })
  for (const walls of [undefined, 'property:a.body.solid', 'solid']) {
    const world = await readWorld(map, { walls })
    expect(world.terrainAt({ x: 0.5, y: 0.5 })).toBe('wall')
    expect(world.terrains.at(-1)?.cost).toBe(3)
  }
})

test('the project is found in a folder above the map, and goes with the map', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'wayfolk-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const map = join(folder, 'maps', 'cave.tmx')
  mkdirSync(join(folder, 'maps'))
  writeFileSync(map, mapOf(ROCKS))
  writeFileSync(join(folder, 'game.tiled-project'), PROJECT)
  expect(rowsOf(await loadWorld(map))).toEqual(['##..'])
  expect((await filesOfMap(map, {})).map(({ path }) => path)).toEqual(['cave.tmx', '../game.tiled-project'])
})

test.each([
  ['classes without a project', ROCKS, {}, /classes "Rock" were not read, since no .tiled-project/],
  ['two projects', ROCKS, { 'a.tiled-project': PROJECT, 'b.tiled-project': '{}' }, /which of "a.tiled-project"/],
  ['walls in an image layer', '<imagelayer name="Collision"/><imagelayer name="Sky"/>', {}, /image layer "Collision"/],
])('a note names %s', async (_, body, files, note) => {
  expect((await readWorld(mapOf(body), { files })).notes.slice(1)).toEqual([expect.stringMatching(note)])
})
