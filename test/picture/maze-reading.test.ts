import { describe, expect, test } from 'vitest'
import { findRoute } from '../../src/index.js'
import { readWorld } from '../../src/node/formats.js'
import { randomSource } from '../support/random.js'
import { drawMaze, fillBox } from './drawn-mazes.js'
import { faultsOfReading, KINDS, mazePicture } from './maze-photos.js'

const PALE_IN_SHADE = { isPhoto: true, shadow: true, pale: true }

test.each(Object.keys(KINDS))('%s is solved with no options', async (kind) => {
  for (const seed of [1, 2, 3, 4]) {
    const { bytes, mazes } = await mazePicture(randomSource(seed), kind)
    expect(faultsOfReading(await readWorld(bytes), mazes), `seed ${seed}`).toEqual([])
  }
})

test.each([
  ["a shadow's edge crosses", [24, 114, 120]],
  ['are broad blocks', [31, 45, 69, 130]],
])('no route crosses pale walls that %s', async (_, seeds) => {
  for (const seed of seeds) {
    const { bytes, mazes } = await mazePicture(randomSource(seed), PALE_IN_SHADE)
    expect(faultsOfReading(await readWorld(bytes), mazes), `seed ${seed}`).toEqual([])
  }
})

test('a note warns where a pale wall is lost in shade all the same', async () => {
  const { bytes } = await mazePicture(randomSource(214), PALE_IN_SHADE)
  expect((await readWorld(bytes)).notes[1]).toContain('a route may cross a wall')
})

describe('a maze reads as its clean drawing does', () => {
  const [CORRIDOR, WALL, MARGIN] = [16, 3, 20]
  const PITCH = CORRIDOR + WALL
  const mazeOf = (size) => drawMaze(randomSource(3), { size, corridor: CORRIDOR, wall: WALL, margin: MARGIN }).mask

  /** `levelAt` takes a pixel's place, and whether it is wall. */
  function read({ width, height, data }, levelAt = (_x, _y, isWall) => (isWall ? 0 : 255), options = {}) {
    const rgba = new Uint8ClampedArray(4 * data.length).fill(255)
    data.forEach(
      (isWall, at) => void rgba.fill(levelAt(at % width, Math.floor(at / width), isWall), 4 * at, 4 * at + 3),
    )
    return readWorld({ width, height, data: rgba }, options)
  }
  const wallsOf = (world, { width, data }) =>
    data.map((_, at) => +(world.terrainAt({ x: at % width, y: Math.floor(at / width) }) === 'wall')).join('')
  async function expectAsClean(mask, levelAt, options = {}) {
    const [clean, world] = [await read(mask), await read(mask, levelAt, options)]
    expect(wallsOf(world, mask) === wallsOf(clean, mask), world.notes.join(' ')).toBe(true)
    return world
  }
  const mask = mazeOf(12)
  const inShade = (x, _y, isWall) => (isWall ? 20 : 240) * (1 - (0.7 * x) / mask.width)

  test.each([160, 200, 225])('with a third of its walls in gray %i', (gray) =>
    expectAsClean(mask, (_x, y, isWall) => (isWall ? (y < 90 ? gray : 0) : 255)),
  )

  test('with pale walls, though it is only six cells across', () =>
    expectAsClean(mazeOf(6), (x, _y, isWall) => (isWall ? (x < 60 ? 190 : 0) : 255)))

  test('on graph paper', () =>
    expectAsClean(mask, (x, y, isWall) => (isWall ? 0 : x % PITCH === 10 || y % PITCH === 10 ? 200 : 255)))

  test('with drop shadows', () =>
    expectAsClean(mask, (x, y, isWall) => (isWall ? 0 : mask.data[(y - 4) * mask.width + x - 4] ? 200 : 255)))

  test('with its solution drawn in gray', async () => {
    const { points } = findRoute(await read(mask), 'opening 1', 'opening 2', { movement: 'orthogonal', radius: 4 })
    const line = { ...mask, data: new Uint8Array(mask.data.length) }
    for (const [at, { x, y }] of points.slice(1).entries()) {
      const from = points[at]
      fillBox(line, Math.min(x, from.x), Math.min(y, from.y), Math.abs(x - from.x) + 2, Math.abs(y - from.y) + 2)
    }
    expect(line.data).toContain(1)
    await expectAsClean(mask, (x, y, isWall) => (isWall ? 0 : line.data[y * mask.width + x] ? 190 : 255))
  })

  test('in fading light, and a note names the level that undoes it', async () => {
    const { notes } = await expectAsClean(mask, inShade)
    const threshold = Number(/no shade, give the threshold (\d+)/.exec(notes[1])[1])
    const plain = await read(mask, inShade, { threshold, outside: 'open' })
    expect([5, mask.width - 5].map((x) => plain.terrainAt({ x, y: 5 }))).toEqual(['ground', 'wall'])
  })

  test('in fading light, with light walls', () =>
    expectAsClean(mask, (x, y, isWall) => 255 - inShade(x, y, isWall), { invert: true }))

  test('in fading light, though a wall parts its two openings', async () => {
    const { points } = findRoute(await read(mask), 'opening 1', 'opening 2', { movement: 'orthogonal' })
    const { x, y } = points[points.length >> 1]
    const parted = { ...mask, data: mask.data.slice() }
    const [left, top] = [x, y].map((at) => at - ((at - MARGIN) % PITCH))
    fillBox(parted, left, top, PITCH + WALL, PITCH + WALL)
    const world = await read(parted, inShade)
    expect(findRoute(world, 'opening 1', 'opening 2').status).toBe('unreachable')
    expect(world.terrainAt({ x: MARGIN + 11.5 * PITCH, y: MARGIN + 5.5 * PITCH })).toBe('ground')
  })
})
