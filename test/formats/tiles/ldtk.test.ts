import { describe, expect, it } from 'vitest'
import type { ReadOptions } from '../../../src/formats/options.js'
import { readWorld } from '../../../src/formats/read-world.js'
import { findRoute } from '../../../src/index.js'
import { loadWorld } from '../../../src/node/index.js'
import { expectRefusal, rowsOf } from '../helpers.js'

const SAMPLE = 'test/fixtures/samples/two-levels.ldtk'

const gridOf = (intGridCsv: unknown[], __identifier = 'Collisions', __gridSize = 8) => ({
  __identifier,
  __type: 'IntGrid',
  __gridSize,
  __cWid: 24 / __gridSize,
  __cHei: 8 / __gridSize,
  intGridCsv,
})
const levelOf = (identifier: string, layerInstances: object[], more = {}) => ({
  identifier,
  ...{ worldX: 0, worldY: 0, pxWid: 24, pxHei: 8, layerInstances },
  ...more,
})
const read = (project: object, options?: ReadOptions) =>
  readWorld(JSON.stringify({ defs: {}, worldLayout: 'Free', ...project }), options)

describe('the levels of an LDtk project', () => {
  it('are one map where they have positions, with separate files', async () => {
    const world = await loadWorld(SAMPLE, { legend: { water: { cost: 5 } } })
    expect(rowsOf(world)).toEqual(['##.ww#', '......'])
    expect(world.terrains).toContainEqual({ name: 'water', cost: 5 })
    expect(world.locate('Chest 2')).toEqual({ x: 56, y: 24 })
    expect(findRoute(world, 'Chest', 'Chest 2').length).toBe(48)
  })

  it('have wall between them', async () => {
    const levels = [levelOf('A', [gridOf([0, 1, 0])]), levelOf('B', [gridOf([0, 0, 0])], { worldX: -16, worldY: -8 })]
    const world = await read({ levels, worldLayout: 'GridVania' })
    expect(rowsOf(world)).toEqual(['...##', '##.#.'])
    expect(world.origin).toEqual({ x: -16, y: -8 })
  })

  it('are floors in a linear layout, or at different depths', async () => {
    const levels = [levelOf('A', [gridOf([1, 0, 0])]), levelOf('B', [gridOf([0, 0, 1])], { worldDepth: -1 })]
    for (const worldLayout of ['LinearHorizontal', 'LinearVertical']) {
      const world = await read({ levels, worldLayout })
      expect(world.floors.map((floor) => world.terrainAt({ x: 20, y: 4, floor }))).toEqual(['ground', 'wall'])
      expect(world.floors).toEqual(['A', 'B'])
    }
    expect((await read({ levels })).floors).toEqual(['depth 0', 'depth -1'])
  })

  it('can be read alone, in their own pixels', async () => {
    expect((await loadWorld(SAMPLE, { level: 'Cave' })).locate('Chest')).toEqual({ x: 8, y: 24 })
    expect(rowsOf(await loadWorld('test/fixtures/samples/parts/Cave.ldtkl', { walls: '2' }))).toEqual(['##L', '...'])
    await expectRefusal(loadWorld(SAMPLE, { level: 'Attic' }), 'invalid-option', /"Attic". It has "Hall", "Cave"/)
  })

  it('come from the chosen world', async () => {
    const worlds = [
      { identifier: 'Day', worldLayout: 'Free', levels: [levelOf('A', [gridOf([1, 0, 0])])] },
      { identifier: 'Night', worldLayout: 'Free', levels: [levelOf('B', [gridOf([0, 1, 0])])] },
    ]
    const project = { levels: [], worldLayout: null, worlds }
    const first = await read(project)
    expect(rowsOf(first)).toEqual(['#..'])
    expect(first.notes.join()).toMatch(/"Day", "Night", the first was read/)
    expect(rowsOf(await read(project, { world: 'Night' }))).toEqual(['.#.'])
    expect(rowsOf(await read(project, { level: 'B' }))).toEqual(['.#.'])
  })

  it('are refused if they are missing, broken or too far apart', async () => {
    const gone = levelOf('A', [], { layerInstances: null, externalRelPath: 'A.ldtkl' })
    await expectRefusal(read({ levels: [gone] }), 'cannot-read', /A\.ldtkl/)
    await expectRefusal(read({ levels: [] }), 'empty-map', /no levels/)
    await expectRefusal(read({ levels: [levelOf('A', [gridOf([1])])] }), 'broken-file', /1 values where/)
    const apart = [levelOf('A', [gridOf([1, 0, 0])]), levelOf('B', [], { worldX: 1e6, worldY: 1e6 })]
    await expectRefusal(read({ levels: apart }), 'too-large', /option level/)
  })
})

describe('what blocks in an LDtk project', () => {
  const projectOf = (identifier: string, names: string[], group = 'misc') => {
    const intGridValues = names.map((name, at) => ({ value: at + 1, identifier: name, groupUid: at === 0 ? 7 : 0 }))
    const layer = { identifier, __type: 'IntGrid', intGridValues, intGridValuesGroups: [{ uid: 7, identifier: group }] }
    return { defs: { layers: [layer] }, levels: [levelOf('A', [gridOf([1, 2, 0], identifier)])] }
  }

  it('is a value or a group named for walls, or else a collision layer without its ladders', async () => {
    expect(rowsOf(await read(projectOf('Collisions', ['stone_wall', 'water'])))).toEqual(['#w.'])
    expect(rowsOf(await read(projectOf('Land', ['dirt', 'water'], 'walls')))).toEqual(['#w.'])
    expect(rowsOf(await read(projectOf('Collisions', ['dirt', 'ladder'])))).toEqual(['#l.'])
  })

  it('is chosen by value, or asked for', async () => {
    const project = projectOf('Land', ['grass', 'lava'])
    for (const walls of ['lava', 'value:2']) expect(rowsOf(await read(project, { walls }))).toEqual(['g#.'])
    await expectRefusal(read(project), 'invalid-option', /"layer:Land"; "value:grass".*"value:lava"/)
  })

  it('may be an entity or a tagged tile', async () => {
    const entityInstances = [{ __identifier: 'Gate', px: [16, 8], __pivot: [1, 1], width: 8, height: 8 }]
    const gridTiles = [0, 2].map((t) => ({ px: [8 * t, 0], t }))
    const layers = [
      { __identifier: 'Entities', __gridSize: 8, entityInstances },
      { __identifier: 'Art', __gridSize: 8, __tilesetDefUid: 4, gridTiles },
    ]
    const defs = { tilesets: [{ uid: 4, enumTags: [{ enumValueId: 'Solid', tileIds: [2] }] }] }
    const project = { defs, levels: [levelOf('A', layers)] }
    expect(rowsOf(await read(project))).toEqual(['..#'])
    expect(rowsOf(await read(project, { walls: 'object:Gate' }))).toEqual(['.#.'])
    expect((await read(project)).places).toHaveLength(1)
    expect((await read(project, { walls: 'object:Gate' })).places).toEqual([])
  })

  it("may be a tagged tile that an IntGrid's rules drew, but not one that is only art", async () => {
    const autoLayerTiles = [0, 1, 2].map((t) => ({ px: [8 * t, 0], t }))
    const enumTags = ['Moss', 'Solid'].map((enumValueId, at) => ({ enumValueId, tileIds: [at + 1] }))
    const layer = { ...gridOf([1, 0, 0]), __tilesetDefUid: 4, autoLayerTiles }
    const project = { defs: { tilesets: [{ uid: 4, enumTags }] }, levels: [levelOf('A', [layer])] }
    expect(rowsOf(await read(project))).toEqual(['#.#'])
    expect(rowsOf(await read(project, { walls: 'value:Solid' }))).toEqual(['C.#'])
    expect(rowsOf(await read(project, { walls: 'layer:Collisions', legend: { Moss: { cost: 2 } } }))).toEqual(['#M.'])
  })

  it('lies on the finest grid, with the offsets of layers', async () => {
    const fine = gridOf([3, ...Array(11).fill(0)], 'Detail', 4)
    const world = await read({ levels: [levelOf('A', [fine, { ...gridOf([1, 0, 0]), __pxTotalOffsetX: 4 }])] })
    expect(rowsOf(world)).toEqual(['D##...', '.##...'])
  })

  it('is read from the sparse lists of old projects', async () => {
    const layer = { ...gridOf([]), intGridCsv: undefined, intGrid: [{ coordId: 2, v: 0 }] }
    expect(rowsOf(await read({ levels: [levelOf('A', [layer])] }))).toEqual(['..#'])
  })
})
