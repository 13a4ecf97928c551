import { readFileSync } from 'node:fs'
import { afterAll, expect, test } from 'vitest'
import { createProgram } from '../../src/cli/program.js'
import * as draw from '../../src/draw/index.js'
import * as wayfolk from '../../src/index.js'
import { soak } from '../support/depth.js'
import { AGENTS } from './agents.js'
import { COMMANDS, removeFiles } from './commands.js'
import { GUIDES } from './guides.js'
import { OUTPUTS } from './outputs.js'
import { ROUTES } from './routes.js'
import { SAMPLE, SIDE_VIEW, SPECIMENS } from './specimens.js'
import { WALLS } from './walls.js'

const FEATURES = { ...ROUTES, ...WALLS, ...AGENTS, ...GUIDES, ...OUTPUTS, ...COMMANDS }
/** What a refusal must call each kind of map. */
const WORDS = {
  Hexagons: /hex/,
  Voxels: /voxel/,
  'One-way steps': /one-way/,
  Floors: /floors/,
  Graph: /graph/,
  Gravity: /gravity/,
}
/** These take no map, or are tried as a part of another feature. */
const UNLISTED = ['World', 'Graph', 'WayfolkError', 'generateMaze', 'population', 'Film', 'toCanvas', 'toGif']
const PARTS = [
  'AGENT_STATES',
  'toSvg',
  'toPng',
  'fromPage',
  'CrowdRecorder',
  'SwarmRecorder',
  'drawSwarmFrames',
  'drawPlan',
  'withGravity',
  'arcOf',
]

const page = readFileSync(new URL('../../docs/support.md', import.meta.url), 'utf8')
const [[, ...kinds], , ...rows] = page
  .split('## ')[1]
  .split('\n')
  .filter((line) => line.startsWith('|'))
  .map((line) =>
    line
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim()),
  )
const table = rows.flatMap(([names, ...answers]) =>
  Array.from(names.matchAll(/`(.+?)`/g), ([, name]) => ({
    name,
    refused: kinds.filter((_, at) => answers[at] === 'no'),
    moot: kinds.filter((_, at) => answers[at] === '–'),
  })),
)

afterAll(removeFiles)

test('the table has every kind of map, every export and every command that reads a map', () => {
  expect(kinds.toSorted()).toEqual([...new Set(SAMPLE.map(({ kind }) => kind))].sort())
  expect(table.map(({ name }) => name).sort()).toEqual(Object.keys(FEATURES).sort())
  const commands = createProgram()
    .commands.map((command) => `wayfolk ${command.name()}`)
    .filter((name) => name !== 'wayfolk play')
  const offered = [...Object.keys(wayfolk), ...Object.keys(draw), ...commands]
  expect(offered.filter((name) => !(name in FEATURES)).sort()).toEqual([...UNLISTED, ...PARTS].sort())
})

soak.each(table.map(({ name, refused, moot }) => [name, refused, moot] as const))(
  '%s works or says why not',
  async (name, refused, moot) => {
    const faults: string[] = []
    for (const listed of name === 'findRoute' || name in WALLS ? SPECIMENS : SAMPLE) {
      if (moot.includes(listed.kind)) continue
      const specimen = listed.kind === 'Gravity' && refused.includes('Voxels') ? SIDE_VIEW : listed
      const error = await (async () => FEATURES[name](specimen))().then(
        () => undefined,
        (error) => error,
      )
      const kind = [specimen.kind, specimen.floorKind].find((kind) => refused.includes(kind))
      const word = name === 'writeGraph' ? /world/ : WORDS[kind]
      const saysWhy =
        error?.code === 'unsupported' &&
        word?.test(error.message) &&
        /\. (Use|Give|Pass|Make|Write|Block) |takes both/.test(error.message)
      if (kind === undefined ? error !== undefined : !saysWhy)
        faults.push(`${specimen.name}: ${error?.stack ?? 'it works'}`)
    }
    expect(faults).toEqual([])
  },
)
