import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import sharp from 'sharp'
import { launchChromium } from '../../scripts/chromium.js'
import { pageWith } from '../../scripts/page-with.js'
import { DATA_FOLDER, OUT_FOLDER } from '../folders.js'
import { ownResults } from '../harness/own-results.js'
import { isWanted } from '../harness/sampling.js'
import { median } from '../harness/statistics.js'
import { judgeMaze, judgePlan } from '../plans/judge.js'
import { judgeDrawing } from '../plans/judge-drawing.js'
import { formatNumber } from '../report/format.js'

const FOLDER = join(DATA_FOLDER, 'plans-labelled')
/** Its doors are so small that it is read at full size or more, which is the slowest case. */
const TIMED_PLAN = join(FOLDER, 'nsh-2-hairline.png')
const SIZES = [
  { name: '1 megapixel', width: 1250, height: 800, seconds: 2 },
  { name: '12 megapixels', width: 4000, height: 3000, seconds: 10, megabytes: 500 },
]
const DRAWINGS = ['nsh-1.pdf', 'nsh-2.pdf']
/** The share of a drawing's numbered rooms that must be reached. */
const REACHED_SHARE = 0.95
const QUICK_PLANS = 5
const PASSES = 3

const casesIn = (folder) => JSON.parse(readFileSync(join(folder, 'cases.json'), 'utf8'))

export const planReading = {
  name: 'plan-reading',
  title: 'Reading floor plans',
  async run({ quick, mapFilters }, onMapStart) {
    if (!existsSync(FOLDER)) return undefined
    const parts = [
      ...setsOf().map((set) => [set.name, () => score(set, quick ? QUICK_PLANS : Infinity)]),
      ...DRAWINGS.map((file) => [file, () => scoreDrawing(file)]),
      ...SIZES.map((size) => [size.name, () => time(size)]),
    ].filter(([name]) => isWanted(name, mapFilters))
    const figures = []
    for (const [name, measure] of parts) {
      onMapStart(name)
      figures.push(...(await measure()))
    }
    const maps = parts.map(([name]) => ({ name, contestants: [] }))
    return parts.length === 0 ? undefined : ownResults(this, maps, figures)
  },
}

/** `right` and `leaking` are the least and the most share that the target allows. */
function setsOf() {
  const { plans, mazes } = casesIn(FOLDER)
  const r3d = plans.filter((plan) => plan.pairAtLeast)
  const plain = casesIn(join(DATA_FOLDER, 'mazes')).map((maze) => {
    const [from, to] = [maze.start, maze.goal].map(([x, y]) => ({ x, y }))
    // Where a maze has both, the plain length is that of the way round its outside.
    const about = maze.octileLengthMarginClosed ?? maze.octileLength
    return { file: join('..', 'mazes', maze.file), from, to, about }
  })
  const asR3d = { judge: judgePlan, right: 0.9, leaking: 0.03 }
  return [
    { name: 'R3D plans', cases: r3d, ...asR3d },
    { name: 'The held-out third of them', cases: r3d.filter((_, at) => at % 3 === 2), ...asR3d },
    {
      name: 'Plans of other kinds',
      cases: plans.filter((plan) => !plan.pairAtLeast),
      judge: judgePlan,
      right: 11 / 14,
      leaking: 0,
    },
    { name: 'Maze pictures', cases: [...mazes, ...plain], judge: judgeMaze, right: 1, leaking: 0 },
  ]
}

async function score({ name, cases, judge, right, leaking }, most) {
  const verdicts = []
  for (const each of cases.slice(0, most)) verdicts.push(await judge(join(FOLDER, each.file), each))
  const count = (verdict) => verdicts.filter((each) => each === verdict).length
  const [least, mostLeaking] = [Math.ceil(right * verdicts.length - 1e-9), Math.floor(leaking * verdicts.length)]
  return [
    {
      label: name,
      measured: `${count('right')} of ${verdicts.length} right, ${count('leaking')} leaking`,
      target: `${least} right, at most ${mostLeaking} leaking`,
      met: count('right') >= least && count('leaking') <= mostLeaking,
    },
  ]
}

async function scoreDrawing(file) {
  const points = casesIn(FOLDER).plans.find((plan) => plan.file === file.replace('.pdf', '.png'))
  const { numbers, missed, leaks } = await judgeDrawing(join(FOLDER, file), points)
  const [reached, least] = [numbers.length - missed.length, Math.ceil(REACHED_SHARE * numbers.length)]
  return [
    {
      label: `Numbered rooms of ${file} that a person reaches`,
      measured: `${reached} of ${numbers.length}, ${leaks} leaking`,
      target: `${least}, none leaking`,
      met: reached >= least && leaks === 0,
    },
  ]
}

async function time({ name, width, height, seconds, megabytes = Infinity }) {
  const file = join(OUT_FOLDER, `plan-${width}.png`)
  mkdirSync(OUT_FOLDER, { recursive: true })
  await sharp({ create: { width, height, channels: 3, background: '#fff' } })
    .composite([{ input: TIMED_PLAN, tile: true, gravity: 'northwest' }])
    .toFile(file)
  const passes = []
  for (let pass = 0; pass < PASSES; pass++) passes.push({ ...readInNode(file), pageMs: await readInChromium(file) })
  const [ms, pageMs, peak] = ['ms', 'pageMs', 'megabytes'].map((key) => median(passes.map((pass) => pass[key])))
  const [inNode, inChromium] = [ms, pageMs].map((each) => `${formatNumber(each / 1000)} s`)
  return [
    {
      label: `A plan of ${name}, in Node and in Chromium`,
      measured: `${inNode} and ${formatNumber(peak)} MB; ${inChromium}`,
      target: `${seconds} s${megabytes < Infinity ? ` and ${megabytes} MB` : ''}`,
      met: Math.max(ms, pageMs) <= 1000 * seconds && peak <= megabytes,
    },
  ]
}

function readInNode(file) {
  const program = fileURLToPath(new URL('../plans/read-once.js', import.meta.url))
  return JSON.parse(execFileSync(process.execPath, [program, file]))
}

async function readInChromium(file) {
  const browser = await launchChromium()
  const page = await pageWith(browser, 'formats')
  const ms = await page.evaluate(
    async (base64) => {
      const bytes = await (await fetch(`data:;base64,${base64}`)).bytes()
      const began = performance.now()
      await globalThis.formats.readWorld(bytes, { plan: true })
      return performance.now() - began
    },
    readFileSync(file, 'base64'),
  )
  await browser.close()
  return ms
}
