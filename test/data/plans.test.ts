import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import sharp from 'sharp'
import { afterAll, describe, expect, test } from 'vitest'
import { findRoute } from '../../src/index.js'
import { loadWorld } from '../../src/node/index.js'
import { dataPath } from './data-folder.js'

const folder = mkdtempSync(join(tmpdir(), 'wayfolk-plans-'))
afterAll(() => rmSync(folder, { recursive: true }))

/** Loads a plan, scaled and turned, and routes between points of the original picture. */
async function openPlan(name, scale, degrees, paper = '#fff') {
  let path = dataPath('plans', name)
  const { width, height } = (await sharp(path).metadata()).autoOrient
  let size = { width, height }
  if (scale !== 1 || degrees !== 0) {
    const scaled = await sharp(path)
      .autoOrient()
      .resize(Math.round(width * scale))
      .png({ compressionLevel: 0 })
      .toBuffer()
    path = join(folder, name)
    size = await sharp(scaled).rotate(degrees, { background: paper }).png({ compressionLevel: 0 }).toFile(path)
  }
  const world = await loadWorld(path, { plan: true })
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)]
  const place = ([x, y]) => {
    const [right, down] = [(x + 0.5 - width / 2) * scale, (y + 0.5 - height / 2) * scale]
    return {
      x: Math.round(size.width / 2 + right * cos - down * sin - 0.5),
      y: Math.round(size.height / 2 + right * sin + down * cos - 0.5),
    }
  }
  const route = (from, to, radius = 0) => findRoute(world, place(from), place(to), { radius: radius * scale })
  // A route that only dips into a doorway crosses it twice.
  const passes = ({ points }, [from, to]) =>
    points.filter((point, i) => i > 0 && crosses(points[i - 1], point, place(from), place(to))).length % 2 === 1
  return { world, route, passes }
}

function crosses(a, b, c, d) {
  const side = (p, q, r) => (q.x - p.x) * (r.y - p.y) > (q.y - p.y) * (r.x - p.x)
  return side(a, b, c) !== side(a, b, d) && side(c, d, a) !== side(c, d, b)
}

const CORRIDOR = [246, 530]
// A point in each room, and the two ends of its doorway.
// biome-ignore format: a table
const HOTEL_ROOMS = [
  [[160, 140], [[227, 80], [227, 113]]], [[330, 140], [[264, 80], [264, 113]]],
  [[160, 222], [[227, 165], [227, 198]]], [[330, 225], [[265, 166], [265, 199]]],
  [[160, 308], [[227, 251], [227, 284]]], [[160, 394], [[227, 336], [227, 369]]],
  [[160, 480], [[227, 422], [227, 455]]], [[330, 480], [[265, 419], [265, 452]]],
  [[450, 480], [[381, 502], [411, 502]]], [[70, 570], [[115, 515], [115, 550]]],
  [[210, 585], [[158, 558], [188, 558]]], [[295, 585], [[243, 558], [273, 558]]],
  [[380, 585], [[328, 558], [358, 558]]], [[465, 585], [[414, 558], [444, 558]]],
  [[560, 585], [[499, 558], [529, 558]]],
]

// biome-ignore format: a table
const VIEWS = [[1, 0], [0.6, 0], [0.8, 17], [1, 45], [1.4, 100], [2, 0]]

describe.each(VIEWS)('scaled by %d and turned by %d°', (scale, degrees) => {
  test('every room of the hotel is reached through its own door, and the shafts not at all', async () => {
    const { route, passes } = await openPlan('hotel_L2.png', scale, degrees)
    // Resampling blurs the jambs by up to a pixel.
    const radius = scale === 1 && degrees === 0 ? 7 : 7 - 1 / scale
    for (const [room, door] of HOTEL_ROOMS) {
      for (const size of [radius, 0]) {
        const found = route(CORRIDOR, room, size)
        expect(passes(found, door), `${room} with radius ${size}`).toBe(true)
        expect(HOTEL_ROOMS.filter(([, other]) => passes(found, other))).toHaveLength(1)
      }
    }
    for (const shut of [
      [296, 270],
      [296, 372],
      [362, 385],
      [450, 330],
      [60, 300],
    ]) {
      expect(route(CORRIDOR, shut).status, `${shut}`).not.toBe('found')
    }
  })

  test('the pen sketch keeps its strokes', async () => {
    const { route, passes } = await openPlan('sketch-photo.png', scale, degrees, '#b4a490')
    expect(
      passes(route([400, 900], [1700, 2700]), [
        [1262, 2275],
        [1550, 2270],
      ]),
    ).toBe(true)
    expect(route([400, 900], [1700, 900]).status).not.toBe('found')
    const out = route([400, 900], [100, 1900])
    expect(
      out.status !== 'found' ||
        passes(out, [
          [2128, 1470],
          [2132, 1750],
        ]),
    ).toBe(true)
  })
})

// These two are drawn in hairlines, which are read less well once they are shrunk or turned.
describe.each([1, 2])('scaled by %d', (scale) => {
  test('the rooms of the office are reached through their doors, not their thin partitions', async () => {
    const { route, passes } = await openPlan('office.png', scale, 0)
    for (const radius of [0, 25]) {
      expect(
        passes(route([850, 300], [600, 850], radius), [
          [935, 742],
          [982, 648],
        ]),
      ).toBe(true)
      expect(
        passes(route([2000, 640], [2500, 850], radius), [
          [2295, 1168],
          [2296, 1272],
        ]),
      ).toBe(true)
      expect(
        passes(route([850, 300], [2000, 640], radius), [
          [1920, 724],
          [2054, 722],
        ]),
      ).toBe(true)
    }
  })

  test('the hospital keeps its outlines', async () => {
    const { route, passes } = await openPlan('hospital_section.png', scale, 0)
    const across = route([40, 60], [1040, 310])
    expect(across.length / scale).toBeGreaterThan(1060)
    expect(
      passes(route([40, 60], [175, 60]), [
        [154, 117],
        [209, 117],
      ]),
    ).toBe(true)
    expect(
      passes(route([845, 60], [900, 60]), [
        [836, 117],
        [859, 117],
      ]),
    ).toBe(true)
    for (const shut of [
      [300, 400],
      [696, 60],
    ])
      expect(route([40, 60], shut).status, `${shut}`).not.toBe('found')
  })
})
