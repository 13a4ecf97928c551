import { expect, test } from 'vitest'
import { writeWorld } from '../../src/formats/index.js'
import { World } from '../../src/index.js'

function furnished(): World {
  const world = World.fromRows(['..~..', '.#...', '.....'], { legend: { '~': { name: 'water', cost: 3 } } })
  const triangle = [
    { x: 3, y: 1 },
    { x: 4, y: 1 },
    { x: 4, y: 2 },
  ]
  world.addPlace('Well', { x: 2, y: 0 }, { kind: 'landmark' })
  world.addLink({ kind: 'jump', from: { x: 0, y: 0 }, to: { x: 2, y: 2 }, oneWay: true })
  world.addDistrict({ name: 'Yard', ring: triangle, tags: ['dark'] })
  world.addDistrict({ name: 'Hall', at: { x: 0, y: 2 } })
  world.addObstacle(triangle)
  world.setBoundary({ x: 0, y: 1 }, { x: 0, y: 2 }, 'wall')
  return world
}

test('extractFloor gives back the world that a floor was made from, and nothing of other floors', async () => {
  const building = World.fromFloors({ cellar: World.fromRows(['..']), top: furnished() })
  building.addPlace('Boiler', { x: 0, y: 0, floor: 'cellar' })
  building.addLink({ kind: 'stairs', from: 'Boiler', to: 'Well' })
  const textOf = async (world: World): Promise<string> => new TextDecoder().decode((await writeWorld(world)).bytes)
  const top = building.extractFloor('top')
  expect(await textOf(top)).toBe(await textOf(furnished()))
  expect(building.extractFloor().places).toEqual([{ name: 'Boiler', position: { x: 0, y: 0 } }])
  top.setTerrain('Well', 'wall')
  expect(building.terrainAt('Well')).toBe('water')
  expect(() => building.extractFloor('attic')).toThrow(/attic/)
})
