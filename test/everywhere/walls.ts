/** Questions about walls. */
import assert from 'node:assert/strict'
import * as wayfolk from '../../src/index.js'
import { assertClose } from '../support/check-route.js'
import { distance } from '../support/lattice-model.js'
import { assertAt, assertClear, type Features } from './judge.js'
import { PILLAR } from './sketch.js'
import type { Specimen } from './specimens.js'

const at = ({ sketch, goal }: Specimen, column: number, row: number) => sketch.centerOf({ ...goal, column, row })

/** A point lies on the pillar's outline if the cell changes there on the way to the pillar's center. */
function assertOnPillar({ sketch, pillar }: Specimen, point: wayfolk.Point): void {
  const terrains = [0.999, 1.001].map((share) => {
    const [x, y] = [pillar.x + share * (point.x - pillar.x), pillar.y + share * (point.y - pillar.y)]
    return sketch.terrainOf(sketch.rules.world.cellAt({ ...pillar, x, y }))
  })
  assert.deepEqual(terrains, ['wall', 'ground'])
}

function assertRings(s: Specimen, { rings }: wayfolk.WallTrace): void {
  const corners = rings.find(
    (ring) => ring.length <= 6 && ring.every((point) => distance(point, s.pillar) < 2 * s.unit),
  )
  assert.ok(corners, 'the pillar has no ring')
  for (const corner of corners) assertOnPillar(s, corner)
}

export const WALLS: Features = {
  lineOfSight: (s) => {
    assert.equal(wayfolk.lineOfSight(s.map, at(s, 1, 7), at(s, 9, 7)), true)
    assert.equal(wayfolk.lineOfSight(s.map, at(s, 1, 2), at(s, 9, 2)), s.kind === 'One-way steps')
  },
  castRay: (s) => {
    const from = at(s, PILLAR.column - 2, PILLAR.row)
    const hit = wayfolk.castRay(s.map, from, { x: s.pillar.x - from.x, y: s.pillar.y - from.y })
    assertOnPillar(s, hit.position)
    assertClose(hit.distance, distance(from, hit.position), 'the distance')
    assert.equal(hit.position.floor, from.floor)
  },
  nearestWall: (s) => assertOnPillar(s, wayfolk.nearestWall(s.map, at(s, PILLAR.column - 1, PILLAR.row)).position),
  clearanceAt: (s) => {
    const radius = wayfolk.clearanceAt(s.map, s.to)
    assertClear(s, [s.to], { radius })
    assert.throws(() => assertClear(s, [s.to], { radius: 1.5 * radius }))
  },
  nearestFreeSpot: (s) => {
    const radius = 0.3 * s.unit
    const spot = wayfolk.nearestFreeSpot(s.map, s.pillar, { radius })
    assertClear(s, [spot], { radius })
    assertAt(spot, s.pillar, 1.4 * s.unit)
  },
  traceWalls: (s) => assertRings(s, wayfolk.traceWalls(s.map, { from: s.to, tolerance: 0 })),
  traceSteps: (s) => assertRings(s, wayfolk.traceSteps(s.map, { from: s.to, tolerance: 0 })),
}
