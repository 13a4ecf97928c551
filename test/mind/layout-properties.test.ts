import { describe, expect, test } from 'vitest'
import { findRoute, World } from '../../src/index.js'
import { layoutOf } from '../../src/mind/layout/layout.js'
import { wallsOf } from '../../src/nav/walls/floor-walls.js'
import { KINDS, randomScene } from '../support/edited-scene.js'
import { areasJoinedTo, describeLayout, speciesFilterOf } from '../support/layouts.js'
import { forSeeds } from '../support/random.js'

describe.each(KINDS)('a layout on %s', (kind) => {
  test('is after any edits what a fresh build gives', () => {
    forSeeds(kind === 'squares' ? 3 : 1, (random) => {
      const { world, edit } = randomScene(random, kind, kind === 'squares' ? 100 : 44)
      const kept = speciesFilterOf(world)
      for (let round = 0; round < 4; round++) {
        // Reading it fills every cache that an edit must then empty.
        layoutOf(world, kept).focalPoints
        for (let count = random.between(1, 2); count > 0; count--) edit()
      }
      const layout = layoutOf(world, kept)
      expect(describeLayout(layout)).toBe(describeLayout(layoutOf(world, speciesFilterOf(world, 0.25, 'fresh'))))
      const passages = new Set(layout.areas.flatMap((area) => area.passages))
      expect([...passages].every(({ sides }) => sides.every((area) => layout.areas.includes(area)))).toBe(true)
    })
  })

  test('has room for the body at every point, and joins only what the body can walk', () => {
    forSeeds(1, (random) => {
      const { world, spot } = randomScene(random, kind, 36)
      const layout = layoutOf(world, speciesFilterOf(world))
      const index = wallsOf(world.state.floors[0])
      const fits = ({ x, y }) => index.isFree(x, y) && index.nearestEdge(x, y, 0.25 - 1e-6) < 0
      const points = [
        ...layout.focalPoints.map(({ position }) => position),
        ...layout.areas.map(({ center }) => center),
      ]
      expect(points.filter((point) => !fits(point))).toEqual([])
      for (const area of layout.areas) expect(layout.areaAt(area.center).id).toBe(area.id)
      const spots = Array.from({ length: 12 }, spot).filter((point) => fits(point) && layout.areaAt(point))
      for (let at = 1; at < spots.length; at++) {
        const [from, to] = [spots[at - 1], spots[at]]
        const isJoined = areasJoinedTo(layout.areaAt(from)).has(layout.areaAt(to))
        const { status } = findRoute(world, from, to, {
          movement: 'any-angle',
          radius: 0.25,
          costs: { mud: world.terrains[2].cost === Infinity ? Infinity : 1 },
        })
        if (isJoined) expect(status).toBe('found')
      }
    })
  })
})

test('caves that are dug one by one into solid rock have the layout that a fresh build gives', () => {
  forSeeds(3, (random) => {
    const world = World.fromRows(Array(100).fill('#'.repeat(100)))
    const kept = speciesFilterOf(world)
    let from = { x: 50, y: 50 }
    for (let cave = 0; cave < 10; cave++) {
      layoutOf(world, kept).focalPoints
      const along = random.between(0, 99)
      const aside = (place) => Math.abs(place - random.between(0, 6))
      const to = cave % 2 === 0 ? { x: along, y: aside(from.y) } : { x: aside(from.x), y: along }
      world.fillTerrain(from, to, 'ground')
      from = to
    }
    const layout = layoutOf(world, kept)
    expect(layout.areaAt(from)).toBeDefined()
    expect(describeLayout(layout)).toBe(describeLayout(layoutOf(world, speciesFilterOf(world, 0.25, 'fresh'))))
  })
})
