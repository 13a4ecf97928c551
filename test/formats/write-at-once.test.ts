import { expect, test } from 'vitest'
import { readWorld, writeWorld } from '../../src/formats/index.js'
import { World } from '../../src/index.js'

test.each([20, 200])('a world file of %i cells square holds the world as it was at the call', async (side) => {
  const floor = () => World.fromCallback({ columns: side, rows: side }, () => false)
  const world = World.fromFloors({ low: floor(), high: floor() })
  const spots = world.floors.map((name) => ({ x: 1, y: 1, floor: name }))
  const writing = writeWorld(world)
  for (const spot of spots) world.setTerrain(spot, 'wall')
  world.addLink({ kind: 'stairs', from: spots[0], to: spots[1] })
  const copy = await readWorld((await writing).bytes)
  expect([...spots.map((spot) => copy.terrainAt(spot)), copy.links]).toEqual(['ground', 'ground', []])
})
