// This file is never written anew.
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { readWorld } from '../../src/formats/index.js'

test('see-through terrain stays so', async () => {
  const world = await readWorld(readFileSync(new URL('../fixtures/stored/river-2.json', import.meta.url)))
  expect(world.terrains.at(-1)).toEqual({ name: 'river', cost: Infinity, seeThrough: true })
  expect(world.terrainAt({ x: 2, y: 0 })).toBe('river')
})
