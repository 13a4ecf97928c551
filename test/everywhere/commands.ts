/** The commands, run in this process: starting one for each cell of the table would take minutes. */
import assert from 'node:assert/strict'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createProgram } from '../../src/cli/program.js'
import { levelOf } from '../../src/gravity/with-gravity.js'
import { findRoute, type Point, traceWalls } from '../../src/index.js'
import { loadGraph, loadWorld, saveGraph, saveWorld } from '../../src/node/index.js'
import { assertArrives, assertCheapest, type Features } from './judge.js'
import { onCells } from './routes.js'
import type { Specimen } from './specimens.js'

const folder = mkdtempSync(join(tmpdir(), 'wayfolk-'))
const saved = new Set<string>()

export const removeFiles = () => rmSync(folder, { recursive: true })

const fileOf = ({ name, kind }: Specimen, stem = name) =>
  join(folder, stem + (kind === 'Graph' ? '.json' : '.wayfolk.json'))
const textOf = ({ x, y, z, floor }: Point) =>
  [x, y, ...(z === undefined ? [] : [z])].join() + (floor ? `@${floor}` : '')
const ends = (from: Point, to: Point) => [`--from=${textOf(from)}`, `--to=${textOf(to)}`]

/** Returns what it printed. A mistake of the user's is thrown as the WayfolkError that the command would print. */
async function run(s: Specimen, command: string, ...flags: string[]): Promise<string> {
  const file = fileOf(s)
  if (!saved.has(file)) await (s.kind === 'Graph' ? saveGraph(file, s.map as never) : saveWorld(file, levelOf(s.map)))
  saved.add(file)
  const { stdout, stderr } = process
  const writers = [stdout.write, stderr.write]
  const printed: unknown[] = []
  stdout.write = (text) => printed.push(text) > 0
  stderr.write = () => true
  try {
    await createProgram().parseAsync([command, file, ...flags], { from: 'user' })
    return printed.join('')
  } finally {
    ;[stdout.write, stderr.write] = writers
    process.exitCode = undefined
  }
}

const json = async (s: Specimen, command: string, ...flags: string[]) =>
  JSON.parse(await run(s, command, ...flags, '--json'))

export const COMMANDS: Features = {
  'wayfolk route': async (s) => {
    const flags = [...ends(s.from, s.to), ...(s.kind === 'Graph' ? [] : ['--movement=diagonal'])]
    if (s.kind === 'Gravity') flags.push('--gravity', '--body-height=2', '--jump=0,0')
    assertCheapest(s, await json(s, 'route', ...flags))
    assert.doesNotMatch(await run(s, 'route', ...flags, '--directions'), /NaN|undefined/)
  },
  'wayfolk walk': async (s) => assertArrives(s, await json(s, 'walk', ...ends(s.from, s.to))),
  'wayfolk guide': async (s) => assertArrives(s, (await json(s, 'guide', ...ends(s.from, s.to))).route),
  'wayfolk swarm': async (s) => {
    const from = s.sketch.centerOf({ ...s.goal, column: s.start.column })
    assertArrives({ ...s, from }, (await json(s, 'swarm', ...ends(from, s.to), '--agents=1')).route)
    for (const flag of ['speed', 'sight'])
      await assert.rejects(run(s, 'swarm', ...ends(from, s.to), `--${flag}=0`), new RegExp(flag))
  },
  'wayfolk crowd': async (s) => {
    const { status, agents } = await json(s, 'crowd', ...ends(s.from, s.to), '--agents=2')
    assert.deepEqual([status, agents], ['done', 2])
    if (s.kind === 'Floors')
      assert.notEqual((await json(s, 'crowd', ...ends(s.from, s.to), '--agents=1', '--forbid=stairs')).status, 'done')
  },
  'wayfolk trace': async (s) =>
    assert.deepEqual(
      await json(s, 'trace', `--from=${textOf(s.to)}`),
      JSON.parse(JSON.stringify(traceWalls(s.map, { from: s.to }))),
    ),
  'wayfolk info': async (s) => {
    const text = await run(s, 'info')
    assert.match(text, s.kind === 'Graph' ? /nodes/ : /13 × 9/)
    assert.doesNotMatch(text, /NaN|undefined/)
  },
  'wayfolk publish': async (s) => {
    const site = join(folder, `${s.name} site`)
    await run(s, 'publish', `--out=${site}`)
    const pictures = readFileSync(join(site, 'building.js'), 'utf8').match(/image\//g)
    assert.equal(pictures.length, Math.max(1, s.map.floors.length))
  },
  'wayfolk convert': async (s) => {
    const file = fileOf(s, 'converted')
    await run(s, 'convert', file)
    assertCheapest(s, findRoute(await (s.kind === 'Graph' ? loadGraph : loadWorld)(file), s.from, s.to, onCells(s)))
  },
}
