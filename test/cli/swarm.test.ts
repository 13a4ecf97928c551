import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { GifReader } from 'omggif'
import { beforeAll, expect, test } from 'vitest'
import { scratchFolder } from '../node/scratch.js'
import { wayfolk } from './run.js'

const folder = scratchFolder()
const swarm = (...flags: string[]) => wayfolk(['swarm', 'fork.txt', '--from', '0,0', ...flags], folder)

beforeAll(() => writeFileSync(join(folder, 'fork.txt'), '...#.\n#.##.\n'))

test.concurrent('swarm reports the arrivals, and films the run', async () => {
  const { status, stdout, stderr } = await swarm('--to', '1,1', '--agents', '2', '--json', '--out', 'run.gif')
  const result = JSON.parse(stdout)
  expect([status, stderr]).toEqual([0, ''])
  expect(result).toMatchObject({ status: 'done', agents: 2, lastArrival: result.steps, route: { status: 'found' } })
  expect(new GifReader(readFileSync(join(folder, 'run.gif'))).numFrames()).toBe(result.steps + 1)
})

test.concurrent('a sealed goal gives status 1, and still a drawing', async () => {
  const { status, stdout } = await swarm('--to', '4,0', '--out', 'sealed.svg')
  expect(status).toBe(1)
  expect(stdout).toMatch(/^No route \(no-connection\).*\n10 agents .* \d+% explored/)
  expect(readFileSync(join(folder, 'sealed.svg'), 'utf8')).toContain('A swarm in fork.txt')
})

test.concurrent.each([
  [['--to', '3,0'], /goal \(3, 0\) is in a wall/],
  [['--to', '1,1', '--out', 'run.mp4'], /\.svg or \.png or \.gif/],
  [[], /Give --to X,Y\. The map is/],
])('swarm refuses %j', async (flags, message) => {
  const { status, stderr } = await swarm(...flags)
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)])
})
