// This file is never written anew.
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { readWorld } from '../../src/formats/index.js'
import { artworkOf, findRoute } from '../../src/index.js'

test('a building keeps its scales, names, links and artwork', async () => {
  const world = await readWorld(readFileSync(new URL('../fixtures/stored/building-3.json', import.meta.url)))
  expect(world.places.map(({ name }) => name)).toEqual(['Stairs', 'WC', 'Stairs', 'WC'])
  expect(findRoute(world, 'WC (hall)', 'WC (attic)').cost).toBeCloseTo(4 + 26 + 2)
  expect(world.links.map(({ kind, cost }) => [kind, cost])).toEqual([
    ['lift', 52],
    ['stairs', 26],
  ])
  const { bytes, ...artwork } = artworkOf(world, 'attic')
  expect(new TextDecoder().decode(bytes)).toMatch(/^<svg .*"tan"/)
  expect(artwork).toEqual({
    mediaType: 'image/svg+xml',
    corners: { topLeft: { x: -0.25, y: -0.25 }, topRight: { x: 2.25, y: -0.25 }, bottomLeft: { x: -0.25, y: 0.25 } },
    source: { file: 'attic.svg', options: { plan: true } },
  })
})
