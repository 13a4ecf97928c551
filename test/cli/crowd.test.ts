import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { GifReader } from 'omggif'
import { beforeAll, expect, test } from 'vitest'
import { scratchFolder } from '../node/scratch.js'
import { wayfolk } from './run.js'

const folder = scratchFolder()
const crowd = (flags: string) => wayfolk(['crowd', 'hall.txt', ...flags.split(' ')], folder)
const read = (name: string) => readFileSync(join(folder, name))

beforeAll(() => {
  writeFileSync(join(folder, 'hall.txt'), '...#..#.\n......##\n...#..#.\n')
  writeFileSync(join(folder, 'swap.scen'), 'version 1\n0 hall.txt 8 3 0 1 5 1 5\n0 hall.txt 8 3 5 1 0 1 5\n')
})

test.concurrent('all leave by the exit, and the tracks agree with the summary', async () => {
  const { status, stdout, stderr } = await crowd('--from 1,1 --to 5,1 --agents 6 --json --tracks t.csv --out heat.svg')
  const { arrivals, flow, ...result } = JSON.parse(stdout)
  expect([status, stderr, result]).toMatchObject([0, '', { status: 'done', arrived: 6, seconds: arrivals.last }])
  const [header, ...rows] = String(read('t.csv')).trim().split('\n')
  const times = rows.filter((row) => row.endsWith('arrived')).map(Number.parseFloat)
  expect([header, times.length, times[0], times[5]]).toEqual(['time,id,x,y,state', 6, arrivals.first, arrivals.last])
  expect(flow).toBeCloseTo(5 / (times[5] - times[0]))
  expect(String(read('heat.svg'))).toContain('covered for up to')
})

test.concurrent('bodies start next to each other in a passage that lies off their spacing', async () => {
  writeFileSync(join(folder, 'bend.txt'), `.${'#'.repeat(11)}\n${'.'.repeat(12)}\n`)
  const flags = '--from 0,0.2 --to 11,1 --agents 4 --radius 0.4 --seconds 0.1 --tracks bend.csv'
  await wayfolk(['crowd', 'bend.txt', ...flags.split(' ')], folder)
  const starts = String(read('bend.csv')).match(/^0,.*/gm) ?? []
  expect(starts).toHaveLength(4)
  for (const row of starts) expect(Number(row.split(',')[2])).toBeLessThan(4)
})

test.concurrent('nobody starts beyond a gap that is too narrow for it', async () => {
  writeFileSync(join(folder, 'gap.txt'), `${'......#.....\n'.repeat(3)}............\n${'......#.....\n'.repeat(3)}`)
  const flags = '--from 4,3 --to 1,1 --radius 0.6 --agents 8 --seconds 0.5 --json'
  const { stdout } = await wayfolk(['crowd', 'gap.txt', ...flags.split(' ')], folder)
  expect(JSON.parse(stdout)).toMatchObject({ agents: 8, waiting: 0 })
})

test.concurrent('nobody starts across a river that is narrower than their spacing', async () => {
  writeFileSync(join(folder, 'brook.txt'), `${'.'.repeat(30)}~${'.'.repeat(29)}\n`.repeat(40))
  const flags = '--legend ~=river:see-through --from 29,20 --to 7,7 --radius 6 --agents 2 --seconds 0.01'
  await wayfolk(['crowd', 'brook.txt', '--tracks', 'brook.csv', ...flags.split(' ')], folder)
  const starts = String(read('brook.csv')).match(/^0,.*/gm) ?? []
  expect(starts.map((row) => Number(row.split(',')[2]) < 30)).toEqual([true, true])
})

test.concurrent('a scenario is walked, and filmed step by step', async () => {
  const { status, stdout } = await crowd('--scenario swap.scen --json --out run.gif')
  const result = JSON.parse(stdout)
  expect([status, result.arrived]).toEqual([0, 2])
  expect(new GifReader(read('run.gif')).numFrames()).toBe(result.seconds + 1)
})

test.concurrent.each([
  ['--from 1,1 --to 7,0 --agents 2', 1, /2 found no way/],
  ['--from 1,1 --to 5,1 --agents 2 --seconds 1', 1, /2 still on the way/],
  ['--from 1,1 --to 5,1 --agents 500', 2, /room for only \d+ of 500/],
  ['--scenario swap.scen --agents 3', 2, /has only 2/],
])('%s ends with status %i', async (flags, wanted, message) => {
  const { status, stdout, stderr } = await crowd(flags)
  expect([status, stdout + stderr]).toEqual([wanted, expect.stringMatching(message)])
})
