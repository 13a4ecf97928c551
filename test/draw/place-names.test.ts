import { expect, test } from 'vitest'
import { drawWorld } from '../../src/draw/index.js'
import { World } from '../../src/index.js'

test.each(['down', 'up'] as const)('a name leaves its place uncovered at either edge, with y %s', (yAxis) => {
  for (const row of [0, 100, 199]) {
    const world = World.fromCallback({ columns: 200, rows: 200 }, () => 0, { yAxis })
    const place = world.centerOf({ column: 100, row })
    world.addPlace('gate', place)
    const [name] = drawWorld(world).shapes.filter((shape) => shape.kind === 'text')
    expect(Math.abs(name.center.y - place.y)).toBeGreaterThan(name.height)
  }
})
