import { describe, expect, test } from 'vitest'
import { forOverlappingBoxes } from '../../src/geometry/polygons/overlapping-boxes.js'
import { outlineOfRings, subtract } from '../../src/geometry/polygons/overlay.js'
import {
  areaOf,
  edgesOf,
  faultOf,
  isInside,
  randomDistortion,
  randomRing,
  rectangle,
  ringOf,
  windingAt,
} from '../support/polygon-model.js'
import { forSeeds } from '../support/random.js'

const room = rectangle(0, 0, 10, 10)
const without = (...obstacles) =>
  subtract(
    [outlineOfRings([room])],
    obstacles.map((ring) => outlineOfRings([ring], 10)),
  )

describe('the outline of rings', () => {
  test.each([
    ['either direction', [room.toReversed()], 100, 4],
    ['a hole with an island', [room, rectangle(2, 2, 8, 8), rectangle(4, 4, 6, 6)], 68, 12],
    ['points in line', [ringOf(0, 0, 3, 0, 7, 0, 10, 0, 10, 10, 5, 5)], 50, 3],
    ['a bow tie', [ringOf(0, 0, 4, 4, 4, 0, 0, 4)], 8, 6],
    ['a spike', [ringOf(0, 0, 4, 0, 4, 4, 9, 9, 4, 4, 0, 4)], 16, 4],
    ['rooms that share a side', [room, rectangle(10, 0, 20, 10)], 200, 4],
    ['a hole that touches the border', [room, ringOf(0, 5, 4, 3, 4, 7)], 92, 8],
    ['the same ring twice', [room, room], 0, 0],
  ])('%s', (_, rings, area, edges) => {
    const outline = outlineOfRings(rings)
    expect([areaOf(outline), outline.starts.length, faultOf(outline)]).toEqual([area, edges, undefined])
  })

  test('keeps every bit of its corners', () => {
    const ring = ringOf(0.1, 1 / 3, Math.PI, 1e-7, Math.E, Math.SQRT2)
    expect(ringOf(...outlineOfRings([ring]).coords)).toEqual(ring)
  })

  test('gives many edges through one point a single crossing', () => {
    const spoke = (turn) => ({ x: 0.3 + Math.cos((turn * Math.PI) / 40), y: 0.7 + Math.sin((turn * Math.PI) / 40) })
    const ties = Array.from({ length: 20 }, (_, at) => [0, 1, 41, 40].map((turn) => spoke(2 * at + turn)))
    expect(outlineOfRings(ties).coords.length / 2).toBe(81)
  })
})

describe('obstacles', () => {
  test('that overlap are joined', () => {
    expect(areaOf(without(rectangle(2, 2, 6, 6), rectangle(4, 4, 12, 8), rectangle(2, 2, 6, 6)))).toBe(64)
  })

  test('leave no crack where they miss each other by rounding alone', () => {
    expect(without(rectangle(0.1, 1, 0.3, 2), rectangle(0.1 + 0.2, 1, 1, 2)).starts.length).toBe(8)
    expect(without(rectangle(0.1, 1, 0.3, 2), rectangle(0.3 + 1e-12, 1, 1, 2)).starts.length).toBe(12)
  })

  test('may reach far beyond the map', () => {
    expect(areaOf(without(rectangle(4, -1e15, 4.001, 1e15)))).toBeCloseTo(99.99, 9)
  })
})

test('any rings and obstacles give a sound outline of the right space', () => {
  forSeeds(150, (random) => {
    const size = random.pick([3, 6, 12])
    const distort = randomDistortion(random)
    const jitter = random.pick([0, 0, 2e-16, 2e-15, 1e-14, 1e-13])
    const shake = (value) => value * (1 + jitter * (2 * random.next() - 1))
    const shape = (most) =>
      Array.from({ length: random.between(1, most) }, () =>
        randomRing(random, size)
          .map(distort)
          .map(({ x, y }) => ({ x: shake(x), y: shake(y) })),
      )
    const rings = shape(4)
    const obstacles = Array.from({ length: random.between(0, 4) }, () => shape(2))
    const area = outlineOfRings(rings)
    const outline = subtract(
      [area],
      obstacles.map((obstacle) => outlineOfRings(obstacle)),
    )
    expect([faultOf(area), faultOf(outline)]).toEqual([undefined, undefined])
    const points = Array.from({ length: 60 }, () => distort({ x: random.next() * size, y: random.next() * size }))
    const isFree = (point) => isInside(rings, point) && !obstacles.some((obstacle) => isInside(obstacle, point))
    const edges = edgesOf(outline)
    expect(points.map((point) => windingAt(edges, point))).toEqual(points.map((point) => Number(isFree(point))))
  })
})

test('each wanted pair of overlapping boxes is visited once', () => {
  forSeeds(20, (random) => {
    const boxes = Array.from({ length: random.between(0, 300) }, () => {
      const [x, y] = [random.between(0, 40), random.between(0, 40)]
      return [x, y, x + random.pick([0, 1, 2, 2, 30]), y + random.pick([0, 1, 3])]
    })
    const meet = (a, b) => a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3]
    const share = random.pick([0.02, 0.5, 1])
    const wanted = Int32Array.from(boxes, () => random.chance(share))
    const expected = boxes.flatMap((a, i) =>
      boxes.flatMap((b, j) => (i < j && wanted[i] + wanted[j] > 0 && meet(a, b) ? `${i} ${j}` : [])),
    )
    const found = []
    forOverlappingBoxes(Float64Array.from(boxes.flat()), wanted, (i, j) =>
      found.push(`${Math.min(i, j)} ${Math.max(i, j)}`),
    )
    expect(found.sort().join()).toBe(expected.sort().join())
  })
})
