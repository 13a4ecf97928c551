import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { loadWorld } from '../../src/node/index.js'
import { scratchFolder } from '../node/scratch.js'
import { wayfolk } from './run.js'

const folder = scratchFolder()
const textOf = (name) => readFileSync(join(folder, name), 'utf8')

beforeAll(() => writeFileSync(join(folder, 'rooms.txt'), '...#.\n.#.#.\n...#.\n'))

test.concurrent('trace prints the rings, and writes them as a map', async () => {
  const flags = ['--from', 'Home', '--place', 'Home=0,0', '--tolerance', '0', '--json', '--out', 'walls.json']
  const { status, stdout, stderr } = await wayfolk(['trace', 'rooms.txt', ...flags], folder)
  const { rings } = JSON.parse(stdout)
  expect([status, stderr, rings.map((ring) => ring.length)]).toEqual([0, '', [4, 4]])
  const world = await loadWorld(join(folder, 'walls.json'))
  expect([world.polygons, world.places[0].name]).toEqual([rings, 'Home'])
})

test.concurrent('a route on traced GeoJSON goes at any angle unless told otherwise', async () => {
  const traced = await wayfolk(['trace', 'rooms.txt', '--tolerance', '0', '--out', 'walls.geojson'], folder)
  expect(traced.stdout).toMatch(/3 rings of 12 lines, exact/)
  const { stdout } = await wayfolk(['route', 'walls.geojson', '--from', '0,0', '--to', '2,2', '--json'], folder)
  expect(JSON.parse(stdout).length).toBeCloseTo(2 * Math.hypot(1.5, 0.5), 9)
})

test.concurrent('the arc round a corner counts as one turn', async () => {
  writeFileSync(join(folder, 'bend.txt'), '...\n##.\n##.\n')
  const flags = ['--from', '0,0', '--to', '2,2', '--movement', 'any-angle', '--radius', '0.4']
  expect((await wayfolk(['route', 'bend.txt', ...flags], folder)).stdout).toMatch(/, 1 turn\n/)
})

test.concurrent('trace draws the floor that it is told to', async () => {
  writeFileSync(join(folder, 'loft.txt'), '..\n')
  const flags = ['--floor', 'loft=loft.txt', '--on-floor', 'loft', '--stage', 'outline', '--out', 'walls.svg']
  expect((await wayfolk(['trace', 'rooms.txt', ...flags], folder)).stdout).toMatch(/1 ring of 4 lines/)
  expect(textOf('walls.svg').match(/<title>traced wall/g)).toHaveLength(2)
})

test.concurrent('trace refuses an output of unknown kind before it reads', async () => {
  expect(await wayfolk(['trace', 'missing.txt', '--out', 'walls.dxf'], folder)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/\.svg, \.png, \.json or \.geojson/),
  })
})
