import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { describe, expect, test } from 'vitest'
import { findRoute, type RouteOptions, World } from '../../src/index.js'
import { scratchFolder } from '../node/scratch.js'
import { soak } from '../support/depth.js'
import { COMMAND, wayfolk } from './run.js'

const POND = ['........', '........', '..~~#...', '..~~#...', '........', '.....#..', '........']
const legend = { '~': { name: 'water', cost: 3 } }
const picture = readFileSync(new URL('../../examples/maze.png', import.meta.url))
const folder = scratchFolder({
  'bend.txt': '.....\n####.\n',
  'gap.txt': '.......\n.......\n##...##\n',
  'split.txt': '.#.\n',
  'pond.txt': POND.join('\n'),
  'maze.png': picture,
  'right.scen': 'version 1\n0 bend.txt 5 2 0 0 4 1 5\n0 bend.txt 5 2 1 0 2 0 1.00000\n',
  'wrong.scen': 'version 1\n0 bend.txt 5 2 0 0 4 1 5\n0 bend.txt 5 2 0 0 4 1 5.0001\n0 bend.txt 5 2 0 0 0 1 1\n',
})
const run = (line: string) => wayfolk(line.split(' '), folder)
const json = async (line: string) => JSON.parse((await run(`${line} --json`)).stdout)

describe.concurrent('wayfolk route', () => {
  test('jumps under --gravity, as far as --jump says', async () => {
    const line = 'route gap.txt --from 0,1 --to 6,1'
    expect((await run(`${line} --gravity`)).stdout).toContain('length 2, cost 7, 2 walks, 1 jump')
    expect((await json(`${line} --gravity --jump 3,1`)).reason).toBe('no-connection')
    expect((await run(`${line} --drop 3`)).stderr).toContain('--drop is an ability under gravity. Add --gravity.')
    expect((await run(`${line} --gravity --drop Infinity`)).stdout).toContain('1 jump')
    expect((await run(`${line} --gravity --body-height 0`)).stderr).toMatch(/--body-height.* above 0/)
  })

  test('tells a person the route', async () => {
    expect(await run('route bend.txt --from 0,0 --to 4,1 --scale 0.5')).toEqual({
      status: 0,
      stdout: 'Route from (0, 0) to (4, 1)\nlength 5 (2.5 m), cost 5, 1 turn\n',
      stderr: '',
    })
  })

  test.each<[string, RouteOptions]>([
    ['--prepare', {}],
    ['--movement orthogonal --fewest-turns', { movement: 'orthogonal', fewestTurns: true }],
    [
      '--cut-corners --costs water=0.5 --algorithm dijkstra',
      { cutCorners: true, costs: { water: 0.5 }, algorithm: 'dijkstra' },
    ],
    ['--footprint 2x1 --forbid water', { footprint: { columns: 2, rows: 1 }, forbid: ['water'] }],
    ['--radius 0.6 --closest', { radius: 0.6, closest: true }],
    ['--within 1.5 --smooth', { within: 1.5, smooth: true }],
    ['--budget 2', { budget: 2 }],
  ])('%s gives what the library gives', async (flags, options) => {
    const route = findRoute(World.fromRows(POND, { legend }), { x: 0, y: 3 }, { x: 6, y: 2 }, options)
    const printed = await json(`route pond.txt --legend ~=water:3 --from 0,3 --to 6,2 ${flags}`)
    expect(printed).toEqual({ ...route, expanded: expect.any(Number) })
  })

  test('takes the cheapest of several goals, and negative coordinates', async () => {
    const route = await json('route bend.txt --origin -10,-10 --cell-size 2 --from -9,-9 --to -1,-7 --to -5,-9')
    expect(route).toMatchObject({ goalIndex: 1, length: 4 })
  })

  test('counts in cells from the top left with --cells', async () => {
    const route = await json('route bend.txt --cell-size 32 --y-axis up --cells --from 0,0 --to 4,1')
    expect(route).toMatchObject({
      length: 5,
      points: [
        { x: 0, y: 0 },
        { x: 4, y: 0 },
        { x: 4, y: 1 },
      ],
    })
  })

  test('reads a picture and draws into one', async () => {
    expect(await json('route maze.png --from 12,4 --to 476,324 --out route.png')).toMatchObject({ status: 'found' })
    expect(readFileSync(join(folder, 'route.png'), 'latin1')).toMatch(/^.PNG/)
  })

  test('exits with 1 where there is no route, and still draws', async () => {
    const result = await run('route split.txt --from 0,0 --to 2,0 --out none.svg')
    expect(result).toMatchObject({ status: 1, stdout: expect.stringMatching(/^No route \(no-connection\)/) })
    expect(readFileSync(join(folder, 'none.svg'), 'utf8')).toContain('<title>goal</title>')
  })

  test('exits with 0 for the partial route that --closest asks for', async () => {
    const result = await run('route split.txt --from 0,0 --to 2,0 --closest')
    expect(result).toMatchObject({ status: 0, stdout: expect.stringMatching(/^Partial route/) })
  })

  test('answers a scenario, with no progress off a terminal', async () => {
    const result = await run('route bend.txt --queries right.scen --cell-size 32 --prepare')
    expect(result).toEqual({ status: 0, stdout: expect.stringMatching(/^2 of 2 queries match/), stderr: '' })
  })

  test('names the lines of a scenario that differ', async () => {
    const result = await run('route bend.txt --queries wrong.scen')
    expect(result).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^1 of 3 .*line 3: .*5\.0001\nline 4: .*unreachable/s),
    })
    expect(await json('route bend.txt --queries wrong.scen')).toMatchObject({ queries: 3, matched: 1, mismatched: 2 })
  })

  test.each([
    ['route absent.txt --from 0,0 --to 1,0', /Cannot read absent\.txt/],
    ['route bend.txt --from 0,0', /Give --to X,Y.*5 × 2/],
    ['route bend.txt --from NaN,0 --to 1,0', /--from.*X,Y/],
    ['route bend.txt --from 0,0 --to 1,0 --movement sideways', /movement.*"sideways"/],
    ['route bend.txt --from 0,0 --to 1,0 --costs ground=-1 --json', /negative/],
    ['route split.txt --queries right.scen', /right\.scen, line 2: .*5 × 2/],
    ['route bend.txt --queries right.scen --from 0,0', /cannot be used with/],
    ['rout', /Did you mean route/],
  ])('refuses %s with 2 and no stack trace', async (line, message) => {
    const result = await run(line)
    expect(result).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(message) })
    expect(result.stderr).not.toMatch(/^\s+at /m)
  })

  test('never draws over the input', async () => {
    expect(await run('route maze.png --from 12,4 --to 476,324 --out ./maze.png')).toMatchObject({ status: 2 })
    expect(readFileSync(join(folder, 'maze.png'))).toEqual(picture)
  })

  soak('is quiet when its reader has left', async () => {
    const child = spawn(process.execPath, [COMMAND, 'route', 'bend.txt', '--from', '0,0', '--to', '4,1'], {
      cwd: folder,
    })
    child.stdout.destroy()
    expect(await Promise.all([text(child.stderr), once(child, 'close')])).toEqual(['', [0, null]])
  })

  test('has help and a version', async () => {
    const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'))
    expect(await run('route --help')).toMatchObject({ status: 0, stdout: expect.stringContaining('--fewest-turns') })
    expect(await run('--version')).toMatchObject({ status: 0, stdout: `${version}\n` })
  })
})
