import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { inOslo, parkOf } from '../formats/park.js'
import { scratchFolder } from '../node/scratch.js'
import { wayfolk } from './run.js'

const ARCS = 'p sp 2 1\na 1 2 7\n'
const SURVEY = 'c surveyed\np aux sp co 2\nv 1 10 20\nv 2 13 24\n'
const OTHER = 'p aux sp co 2\nv 1 1 1\nv 2 2 2\n'
const houseOf = (first: string) =>
  JSON.stringify({
    floors: [
      { name: first, rows: ['....'] },
      { name: 'office', rows: ['.#..'] },
    ],
  })
const FILES = {
  'in.gr': ARCS,
  'in.co': SURVEY,
  'bare.gr': ARCS,
  'city.gr': ARCS,
  'city.co': OTHER,
  'same.co': SURVEY,
  'named.co': OTHER,
  'office.json': houseOf('ground'),
  'formula.json': houseOf('=1+1'),
  'open.txt': '....\n',
  'sheet.csv': '0,0,0,0\n',
  'sheet.json': '{ "file": "sheet.csv" }',
  'park.geojson': parkOf(),
}
const folder = scratchFolder(FILES)
const run = (line: string) => wayfolk(line.split(' '), folder)
const textOf = (name: string) => readFileSync(join(folder, name), 'utf8')

test.each([
  ['convert in.gr city.gr', 'city.co', 2],
  ['convert bare.gr city.gr', 'city.co', 0],
  ['convert bare.gr same.gr --coordinates same.co', 'same.co', 0],
  ['convert in.gr new.gr in.co', 'in.co', 2],
  ['crowd sheet.json --from 0,0 --to 3,0 --agents 1 --tracks sheet.csv', 'sheet.csv', 2],
  ['route park.geojson --from East --to North --out park.geojson', 'park.geojson', 2],
])('%s leaves %s as it is', async (line, name, status) => {
  expect([(await run(line)).status, textOf(name)]).toEqual([status, FILES[name]])
})

test('a .co file is written if it is new or named, and never with zeros', async () => {
  await Promise.all(
    ['in.gr fresh.gr', 'in.gr named.gr named.co', 'bare.gr none.gr'].map((line) => run(`convert ${line}`)),
  )
  expect([textOf('fresh.co'), textOf('named.co')]).toEqual(Array(2).fill(SURVEY.replace('c surveyed\n', '')))
  expect(existsSync(join(folder, 'none.co'))).toBe(false)
})

test.each([
  ['office.json', 'ground'],
  ['open.txt --floor 1=sheet.csv', 'open'],
])('in %s, a point lies on the first floor, %s', async (map, floor) => {
  const { stdout } = await run(`route ${map} --from 0,0 --to 3,0 --json`)
  expect(JSON.parse(stdout).points[0].floor).toBe(floor)
})

test("a floor's name is no formula in the tracks", async () => {
  await run('crowd formula.json --from 0,0 --to 3,0 --agents 1 --tracks tracks.csv')
  expect(textOf('tracks.csv').split('\n')[1]).toBe(`0,0,0,0,"'=1+1",moving`)
})

test('ends are degrees or meters, and the route comes out in degrees', async () => {
  const { stdout } = await run(`route park.geojson --from ${inOslo(0, 30)} --to 40,0 --json --out way.geojson`)
  const { length, points } = JSON.parse(stdout)
  const degrees = [inOslo(0, 30), inOslo(40, 0)].map((position) => position.map((value) => expect.closeTo(value, 6)))
  expect([length, points.map(({ lon, lat }) => [lon, lat])]).toEqual([expect.closeTo(50, 1), degrees])
  expect(JSON.parse(textOf('way.geojson')).features[0].geometry.coordinates).toEqual(degrees)
})

test.each([
  ['59.91,10.75', 2, /longitude first/],
  ['2.3522,48.8566', 2, /far from the map/],
  ['11m,60m', 0, /length 124.4/],
])('the end %s gives status %d', async (end, status, message) => {
  const result = await run(`route park.geojson --from ${end} --to East`)
  expect([result.status, result.stdout + result.stderr]).toEqual([status, expect.stringMatching(message)])
})
