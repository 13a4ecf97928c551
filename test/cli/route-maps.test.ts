import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../node/scratch.js'
import { wayfolk } from './run.js'

const folder = scratchFolder({
  'hall.txt': '...\n.~.\n',
  'cube.3dmap': 'voxel 2 2 2\n1 0 0\n',
  'cube.3dscen': 'version 1\ncube.3dmap\n0 0 0 1 1 1 2.41421356 1.394\n',
  'roads.gr': 'p sp 3 2\na 1 2 4\na 2 3 5\n',
  'roads.co': 'p aux sp co 3\nv 1 0 0\nv 2 3 0\nv 3 3 4\n',
})
const route = (line: string) => wayfolk(['route', ...line.split(' ')], folder)
const HALL = 'hall.txt --legend ~=water:3'

test.concurrent.each([
  ['cube.3dmap --from 0,0,0 --to 1,1,1', /to \(1, 1, 1\)\nlength 2.414/],
  ['cube.3dmap --queries cube.3dscen', /^1 of 1 query match/],
  ['roads.gr --from 1 --to 3 --directions', /node 1 to node 3\nlength 7, cost 9, 3 nodes\n.*turn right 90/is],
  [`${HALL} --from 0,1 --to 2,1 --speeds water=4 --heuristic euclidean`, /cost 1.25/],
  [`${HALL} --hex odd-rows --from 0,0 --to 2.5,0.87`, /length 3,/],
])('%s', async (line, output) => {
  expect(await route(line)).toEqual({ status: 0, stdout: expect.stringMatching(output), stderr: '' })
})

test.concurrent('floors, links and places, with directions in the JSON', async () => {
  const { stdout } = await route(
    `${HALL} --floor 2=hall.txt --link lift:2,0:2,0@2:5 --place Desk=0,0@2 --from 0,0 --to Desk --directions --json`,
  )
  expect(JSON.parse(stdout)).toMatchObject({
    cost: 9,
    directions: expect.arrayContaining([expect.objectContaining({ mode: 'lift' })]),
  })
})

test.concurrent('a search that finds nothing is still drawn', async () => {
  const result = await route(
    `${HALL} --from 0,0 --to 2,0 --algorithm depth-limited --max-depth 1 --show-search --out s.svg`,
  )
  expect(result).toMatchObject({ status: 1, stdout: expect.stringMatching(/\d nodes? expanded/) })
  expect(readFileSync(join(folder, 's.svg'), 'utf8')).toContain('<title>expanded</title>')
})

test.concurrent.each([
  ['cube.3dmap --from 0,0 --to 1,1,1', /voxel map. Give X,Y,Z/],
  ['roads.gr --from 1 --to 4', /--to "4" .* no such node/],
  ['roads.gr --from 1 --to 3 --hex odd-rows', /--hex is for maps/],
  [`${HALL} --from 0,0 --to 1,0 --show-search`, /Add --out/],
])('%s is refused', async (line, message) => {
  expect(await route(line)).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(message) })
})
