import { readdirSync } from 'node:fs'
import { expect, test } from 'vitest'
import { scratchFolder } from '../node/scratch.js'
import { wayfolk } from './run.js'

const floorOf = (metersPerUnit: number) =>
  JSON.stringify({
    metersPerUnit,
    rows: ['.....'],
    places: [
      { name: 'A', position: { x: 0, y: 0 }, kind: 'stairs' },
      { name: 'WC', position: { x: 4, y: 0 } },
    ],
  })
const folder = scratchFolder({ 'low.json': floorOf(1), 'high.json': floorOf(0.5) })
const run = (command: string, ...flags: string[]) =>
  wayfolk([command, 'low.json', '--first-floor=1', '--floor=2=high.json', ...flags], folder)

test.each([
  ['--link-floors', 4 + 26 + 2],
  ['--link=lift:A (1):A (2):10m', 4 + 10 + 2],
  ['--link=lift:A (1):A (2):10s', 4 + 13 + 2],
])('%s joins floors of two scales', async (flag, cost) => {
  const { stdout } = await run('route', flag, '--from=WC (1)', '--to=WC (2)', '--json')
  expect(JSON.parse(stdout).cost).toBeCloseTo(cost)
})

test('a name on several floors lists them', async () => {
  const { status, stderr } = await run('route', '--from=WC', '--to=A (1)')
  expect([status, stderr]).toEqual([2, expect.stringContaining('floors "1", "2". Add the floor, as in "WC (1)"')])
})

test('publish leaves a folder of other files alone', async () => {
  const { status, stderr } = await run('publish', '--out=.')
  expect([status, stderr]).toEqual([2, expect.stringContaining('Name a new or an empty folder')])
  expect(readdirSync(folder).sort()).toEqual(['high.json', 'low.json'])
})
