import { describe, expect, it } from 'vitest'
import type { ReadOptions } from '../../../src/formats/options.js'
import { readWorld } from '../../../src/formats/read-world.js'
import { loadWorld } from '../../../src/node/index.js'
import { expectRefusal, rowsOf } from '../helpers.js'
import { layerOf, propertyOf, tilesetOf, tmxOf } from './maps.js'

const STRIP = 'width="4" height="1" tilewidth="16" tileheight="16"'
const stripOf = async (body: string, options?: ReadOptions) => rowsOf(await readWorld(tmxOf(body, STRIP), options))[0]
const COLLIDING = tilesetOf([propertyOf('collides', true), propertyOf('collides', false)])

describe('what blocks in a Tiled map', () => {
  it('is found by every convention at once, and a note says which', async () => {
    const world = await loadWorld('test/fixtures/samples/tiled-yard.tmx')
    expect(rowsOf(world)).toEqual(['.##...', '.mm.#.', '....#.', '#.#...'])
    expect(world.notes[0]).toMatch(/"property:collides", "shapes", "layer:Walls", "object:wall", by convention/)
    expect(world.terrains).toContainEqual({ name: 'mud', cost: 3 })
  })

  it.each(['Walls', 'collision', 'CollisionLayer', 'outer_walls 2', 'Obstacles'])(
    'is a layer named %s',
    async (name) => {
      expect(await stripOf(layerOf('Floor', '1,1,1,1') + layerOf(name, '0,1,0,0', 'visible="0"'))).toBe('.#..')
    },
  )

  it.each([
    ['Floor and walls', '.#..'],
    ['Walls &amp; ground', '.#..'],
    ['Ground floor walls', '####'],
    ['Walls behind', '####'],
  ])('in a layer %s with one colliding tile is %s', async (name, row) => {
    expect(await stripOf(COLLIDING + layerOf(name, '1,2,1,1'))).toBe(row)
  })

  it('gets a note if it is everything', async () => {
    const world = await readWorld(tmxOf(layerOf('Floor and walls', '1,2,1,1'), STRIP))
    expect(world.notes).toContainEqual(expect.stringContaining('all wall'))
  })

  it.each(['Wall shadows', 'Wallpaper', 'NoCollision', 'Behind walls', 'Under the walls'])(
    'is no layer named %s',
    async (name) => {
      expect(await stripOf(layerOf(name, '1,1,1,1') + layerOf('Walls', '0,1,0,0'))).toBe('.#..')
    },
  )

  it('is a property of a tile, a layer or a group', async () => {
    expect(await stripOf(COLLIDING + layerOf('A', '1,2,3,0'))).toBe('.#..')
    expect(await stripOf(tilesetOf([propertyOf('isWalkable', false)]) + layerOf('A', '1,2,1,0'))).toBe('.#..')
    expect(await stripOf(`<group>${propertyOf('solid', true)}${layerOf('A', '1,0,0,1')}</group>`)).toBe('#..#')
  })

  it('spares an open tile in a layer of walls, but not in a collision layer', async () => {
    expect(await stripOf(COLLIDING + layerOf('Walls', '1,2,3,0'))).toBe('##..')
    expect(await stripOf(COLLIDING + layerOf('Collision', '1,2,3,0'))).toBe('###.')
  })

  it('is in a hidden layer only if it is nowhere else', async () => {
    const hidden = COLLIDING + layerOf('Draft', '2,0,0,0', 'visible="0"')
    expect(await stripOf(hidden + layerOf('A', '0,0,0,2'))).toBe('...#')
    expect(await stripOf(hidden + layerOf('A', '0,0,0,1'))).toBe('#...')
    expect(await stripOf(hidden.replace('Draft', 'Collision') + layerOf('A', '0,0,0,2'))).toBe('#..#')
  })

  it('is a hidden object only if it is nowhere else, or in a layer of walls', async () => {
    const objectsOf = (layer: string, object = '') =>
      `${COLLIDING}<objectgroup ${layer}><object gid="2" y="16" ${object}/></objectgroup>`
    const visible = layerOf('A', '0,0,0,2')
    expect(await stripOf(objectsOf('name="Draft" visible="0"') + visible)).toBe('...#')
    expect(await stripOf(objectsOf('name="Things"', 'visible="0"') + visible)).toBe('...#')
    expect(await stripOf(objectsOf('name="Draft" visible="0"'))).toBe('#...')
    expect(await stripOf(objectsOf('name="Collision" visible="0"') + visible)).toBe('#..#')
  })

  it('is no place', async () => {
    const body = `<objectgroup><object name="blocker" width="16" height="16"/><object name="Gate" x="40" y="8"/></objectgroup>
      <objectgroup visible="0"><object name="blocker" x="16" width="16" height="16"/></objectgroup>`
    expect((await readWorld(tmxOf(body, STRIP))).places.map(({ name }) => name)).toEqual(['Gate'])
  })

  const UNMARKED = `<tileset firstgid="1"><tile id="1" class="Tree">${propertyOf('kind', 'oak')}</tile>
    <wangsets><wangset><wangcolor name="Grass"/><wangcolor name="Water"/>
      <wangtile tileid="0" wangid="0,1,0,1,0,1,0,2"/><wangtile tileid="2" wangid="0,2,0,2,0,2,0,1"/>
    </wangset></wangsets></tileset>
    ${layerOf('Land', '1,2,3,1')}<group name="Town">${layerOf('Roofs', '1,0,0,0')}</group>
    <objectgroup name="Things"><object name="Rock" x="48" width="16" height="16"/></objectgroup>`

  it.each([
    ['layer:roofs', '#...'],
    ['Town', '#...'],
    ['layer:Town/Roofs', '#...'],
    ['property:kind=oak', '.#..'],
    ['Tree', '.#..'],
    ['value:Water', '..#.'],
    ['3', '..#.'],
    ['object:Rock', '...#'],
    [['Roofs', 'Things'], '#..#'],
    ['none', '....'],
  ])('can be chosen as %j', async (walls, row) => {
    expect(await stripOf(UNMARKED, { walls })).toBe(row)
  })

  it('is asked for, with the choices, if the map does not say', async () => {
    const choices = /"layer:Land", "layer:Roofs".*"property:kind".*"value:Water".*"object:Rock"; "none"/
    await expectRefusal(stripOf(UNMARKED), 'invalid-option', choices)
    await expectRefusal(stripOf(UNMARKED, { walls: 'layer:Rofs' }), 'invalid-option', choices)
    await expectRefusal(stripOf(UNMARKED, { walls: [] }), 'invalid-option', /^walls must be/)
  })

  it.each([
    ['XML', COLLIDING],
    ['JSON', '{"type":"tileset","tiles":[{"id":1,"properties":[{"name":"collides","value":true}]}]}'],
    ['old JSON', '{"tileproperties":{"1":{"collides":"true"},"2":{"collides":"false"}},"tiles":{"1":{}}}'],
  ])('is read from an external tileset in %s', async (_, tileset) => {
    const body = `<tileset firstgid="1"/><tileset firstgid="11" source="sets/a"/>${layerOf('A', '2,12,13,11')}`
    expect(await stripOf(body, { files: { 'sets/a': tileset } })).toBe('.#..')
  })

  it('needs a missing tileset only if the choice does', async () => {
    const body = (name: string) => `<tileset firstgid="1" source="gone.tsx"/>${layerOf(name, '0,1,0,0')}`
    expect(await stripOf(body('A'), { walls: 'A' })).toBe('.#..')
    expect(await stripOf(body('A'), { walls: '1' })).toBe('.#..')
    expect((await readWorld(tmxOf(body('Walls'), STRIP))).notes.join()).toMatch(/without a file.*gone.tsx/)
    for (const walls of [undefined, 'shapes', 'property:collides']) {
      await expectRefusal(stripOf(body('A'), { walls }), 'cannot-read', /gone.tsx/)
    }
  })
})

describe('terrains in a Tiled map', () => {
  const COSTS = tilesetOf([propertyOf('cost', 4), propertyOf('cost', 'cheap')])
  const road = `<layer name="road">${propertyOf('cost', 0.5)}<data encoding="csv">0,1,1,0</data></layer>`
  const map = tmxOf(COSTS + layerOf('Walls', '0,0,1,0') + layerOf('Land', '2,2,2,3') + road, STRIP)

  it('come from the topmost cost, and never open a wall', async () => {
    const world = await readWorld(map)
    expect(rowsOf(world)).toEqual(['cr#.'])
    expect(world.terrains.slice(2)).toEqual([
      { name: 'cost 4', cost: 4 },
      { name: 'road', cost: 0.5 },
    ])
    expect(world.notes.join()).toMatch(/"cheap", which is no cost/)
  })

  it('come from the legend first', async () => {
    const world = await readWorld(map, { legend: { 3: { name: 'ice', cost: 2 }, road: { cost: 0.25 } } })
    expect(rowsOf(world)).toEqual(['cr#i'])
    expect(world.terrains).toContainEqual({ name: 'road', cost: 0.25 })
  })
})
