import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { scratchFolder } from '../node/scratch.js'
import { wayfolk } from './run.js'

const folder = scratchFolder()
const FLOOR = [
  '......#......#......',
  '......#......#......',
  '......#......#......',
  '......#......#......',
  '##..#####..######.##',
  '....................',
  '....................',
  '....................',
]
const MAP = ['floor.txt', '--scale', '0.6', '--place', 'Lobby=2,1', '--place', '2102=17,1']
const guide = (...flags: string[]) => wayfolk(['guide', ...MAP, '--from', 'lobby', ...flags], folder)

beforeAll(() => writeFileSync(join(folder, 'floor.txt'), FLOOR.join('\n')))

test.concurrent('guide prints the steps, and draws them', async () => {
  const { status, stdout } = await guide('--to', 'Room 2102', '--out', 'way.svg')
  expect(status).toBe(0)
  expect(stdout).toMatch(
    /^1\. Leave Lobby and turn left\n2\. 2102 is the second door on the left\n1\d m, under a minute\n$/,
  )
  expect(readFileSync(join(folder, 'way.svg'), 'utf8')).toContain('1. Leave Lobby')
})

test.concurrent('no way is a result, and an unknown name is bad input', async () => {
  const none = await guide('--to', '17,1', '--step-free', '--json')
  expect([none.status, JSON.parse(none.stdout).route.reason]).toEqual([1, 'too-narrow'])
  expect(await guide('--to', '2103')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('nearest names are "2102"'),
  })
})
