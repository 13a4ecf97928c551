import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, onTestFinished, test } from 'vitest'
import { colorsOf } from './colors.js'

const ROUTE_COLOR = '#e11d48'
const examplePath = (path: string) => fileURLToPath(new URL(`../../examples/${path}`, import.meta.url))

/** Runs a script in an empty folder. */
function run(script: string) {
  const cwd = mkdtempSync(join(tmpdir(), 'wayfolk-example-'))
  onTestFinished(() => rmSync(cwd, { recursive: true }))
  const text = execFileSync(process.execPath, [examplePath(script)], { cwd, encoding: 'utf8', stdio: 'pipe' })
  return { text, drawing: (name: string) => colorsOf(join(cwd, 'out', name)) }
}

/** Where directions lead, in meters from the start, with y down. */
function replay(directions: string) {
  const facing = ['east', 'south', 'west', 'north'].indexOf(directions.match(/facing (\w+)/)[1])
  let [x, y, heading, walked] = [0, 0, (facing * Math.PI) / 2, 0]
  for (const [, turn, meters] of directions.matchAll(/turn (left|right|around)|forward ([\d.]+) m/g)) {
    if (turn) heading += (Math.PI / 2) * { left: -1, right: 1, around: 2 }[turn]
    else [x, y, walked] = [x + meters * Math.cos(heading), y + meters * Math.sin(heading), walked + Number(meters)]
  }
  return { x, y, walked }
}

test('building: both directions lead to the meeting room, the step-free ones by the elevator', async () => {
  const { text, drawing } = run('building/run.js')
  const [ordinary, stepFree] = text.split(/^(?=The step-free)/m)
  expect(ordinary.match(/take .*/g)).toEqual(['take the stairs to floor 2'])
  expect(stepFree.match(/take .*/g)).toEqual(['take the elevator to floor 2'])
  for (const directions of [ordinary, stepFree]) {
    expect(directions).toMatch(/start at Lobby on floor 1.*arrive at Meeting room\n$/s)
    // The meeting room's spot lies 168 pixels east of the lobby's, at 40 to a meter.
    expect(replay(directions)).toMatchObject({ x: expect.closeTo(4.2, 1), y: expect.closeTo(0, 1) })
  }
  // At right angles, by way of the elevator: 635 + 255 pixels there, and 467 + 255 back.
  expect(replay(stepFree).walked).toBeCloseTo(40.3, 1)

  const routePixels = async (name) => (await drawing(name)).flat().filter((color) => color === ROUTE_COLOR).length
  const shorter = await routePixels('building-ordinary.png')
  expect(shorter).toBeGreaterThan(500)
  expect(await routePixels('building-step-free.png')).toBeGreaterThan(1.5 * shorter)
})

test('robot: each pose faces the next, and the body clears every pixel that is not free', async () => {
  const { text, drawing } = run('robot/run.js')
  const lines = text.trim().split('\n').slice(1)
  const poses = lines.map((line) => line.split(',').map(Number))
  expect([poses[0].slice(0, 2), poses.at(-1).slice(0, 2)]).toEqual([
    [0.5, 0],
    [15.5, -2],
  ])

  const [columns, rows, resolution, left, top] = [400, 260, 0.05, -2, 9]
  const shades = readFileSync(examplePath('robot/depot.pgm')).subarray(-columns * rows)
  const blocked = [...shades.keys()]
    .filter((pixel) => shades[pixel] !== 254)
    .map((pixel) => [
      left + ((pixel % columns) + 0.5) * resolution,
      top - (Math.floor(pixel / columns) + 0.5) * resolution,
    ])
  const gap = (offset) => Math.max(0, Math.abs(offset) - resolution / 2)
  const clearanceAt = (x, y) =>
    blocked.reduce((least, [u, v]) => Math.min(least, Math.hypot(gap(u - x), gap(v - y))), Infinity)

  let clearance = Infinity
  poses.slice(1).forEach(([nextX, nextY], index) => {
    const [x, y, yaw] = poses[index]
    const length = Math.hypot(nextX - x, nextY - y)
    const along = (meters) => [x + meters * Math.cos(yaw), y + meters * Math.sin(yaw)]
    expect(along(length)).toEqual([expect.closeTo(nextX, 2), expect.closeTo(nextY, 2)])
    for (let meters = 0; meters < length; meters += 0.1) clearance = Math.min(clearance, clearanceAt(...along(meters)))
  })
  expect(clearance).toBeCloseTo(0.35, 2)

  const colors = await drawing('robot.png')
  const pixelsPerMeter = colors.length / (rows * resolution)
  const [x, y] = poses[Math.floor(poses.length / 2)]
  expect(colors[Math.floor((top - y) * pixelsPerMeter)][Math.floor((x - left) * pixelsPerMeter)]).toBe(ROUTE_COLOR)
})
