import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { Mind, World } from '../../src/index.js'
import { scratchFolder } from '../node/scratch.js'
import { wayfolk } from './run.js'

const folder = scratchFolder()
/** Two rooms, joined through a third or round by a fourth, and a closed one. */
const HOUSE = [
  '.....#.....#.....#...',
  '.................#...',
  '.....#.....#.....#...',
  '.....#######.....#...',
  '.....#.....#.....#...',
  '.....#.....#.....#...',
  '.................#...',
  '.....#.....#.....#...',
]
const ENDS = ['--from', '1,1', '--to', '15,1']
const walk = (...flags: string[]) => wayfolk(['walk', 'house.txt', ...flags], folder)
const textOf = (name: string) => readFileSync(join(folder, name), 'utf8')

beforeAll(() => writeFileSync(join(folder, 'house.txt'), HOUSE.join('\n')))

test.concurrent('walk tells the way and why, and draws it', async () => {
  const districts = ['--district', 'Den=8,1:dangerous', '--district', 'Hall=8,6']
  const { status, stdout } = await walk(...ENDS, ...districts, '--out', 'walk.svg')
  expect(status).toBe(0)
  expect(stdout).toMatch(/× the shortest route of 14\n.*\n.*\n {2}Hall\n.*\nWhy:[^$]*"Den": it is dangerous/)
  expect(textOf('walk.svg')).toMatch(/Den \(dangerous\)[^$]*shortest route/)
})

test.concurrent('each walker of a population can be made again in code', async () => {
  const flags = ['--people', '4', '--species', '{"like":"dog"}', '--knowledge', '0.5', '--sight', '3', '--seed', '7']
  const { status, stdout } = await walk(...flags, '--json', '--out', 'many.svg')
  const { walks, radius, shortest } = JSON.parse(stdout)
  expect([status, walks.length, radius, shortest]).toEqual([0, 4, 0.15, null])
  for (const { walker, from, to, route } of walks) {
    const mind = new Mind(World.fromRows(HOUSE), { ...walker, knowledge: 0.5, sight: 3 })
    expect(mind.walk(from, to).points).toEqual(route.points)
  }
  expect(textOf('many.svg')).toMatch(/of the routes/)
})

test.concurrent('no way is status 1', async () => {
  const { status, stdout } = await walk('--from', '1,1', '--to', '19,1', '--people', '2')
  expect([status, stdout]).toEqual([1, expect.stringMatching(/^0 of 2 arrived\nThe first who did not: .*\(19, 1\)/)])
})

test.concurrent('a bad flag is status 2', async () => {
  const { status, stderr } = await walk(...ENDS, '--knowledge', 'some')
  expect([status, stderr]).toEqual([2, expect.stringMatching(/full, none, or a share/)])
})

test.concurrent('info lists what only minds heed', async () => {
  const world = {
    rows: ['.v.'],
    legend: { v: { name: 'vent', height: 0.4 } },
    places: [{ name: 'Hut', position: { x: 0, y: 0 }, kind: 'shelter' }],
    districts: [{ name: 'Yard', at: 'Hut', tags: ['dark'] }],
    links: [{ kind: 'jump', from: 'Hut', to: { x: 2, y: 0 }, rise: 1 }],
  }
  writeFileSync(join(folder, 'yard.wayfolk.json'), JSON.stringify(world))
  const { stdout } = await wayfolk(['info', 'yard.wayfolk.json'], folder)
  expect(stdout).toMatch(
    /cost 1, height 0.4 m[^$]*\(0, 0\), shelter[^$]*Yard: at \(0, 0\), dark[^$]*\(2, 0\), rise 1 m/,
  )
})
