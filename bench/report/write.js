import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DOCS_FOLDER, OUT_FOLDER } from '../folders.js'
import { SUITES } from '../suites/all.js'
import { UsageError } from '../usage-error.js'
import { chartSvg } from './chart.js'
import { runMarkdown } from './markdown.js'

const FIGURES = /(?<=<!-- figures -->\r?\n)[\s\S]*(?=<!-- end of figures -->)/

const withChart = (run) => `![Time a query takes, by map and library](benchmarks.svg)\n\n${runMarkdown(run)}`

/** The page needs the number of a peer's wrong answers, not their texts. */
const shortened = (key, value) => (key === 'faults' ? undefined : value)

/** Returns the names of the files that it wrote. */
export function writeResults(run) {
  const files = {
    'benchmarks.json': `${JSON.stringify(run, null, 2)}\n`,
    'benchmarks.md': withChart(run),
    'benchmarks.svg': chartSvg(run),
  }
  mkdirSync(OUT_FOLDER, { recursive: true })
  for (const [name, content] of Object.entries(files)) writeFileSync(join(OUT_FOLDER, name), content)
  return Object.keys(files).map((name) => `out/${name}`)
}

/** Suites that were not run keep the figures that docs/benchmarks.jsonl holds for them, one suite a line. */
export function updateDocs({ suites }) {
  const record = join(DOCS_FOLDER, 'benchmarks.jsonl')
  const lines = existsSync(record) ? readFileSync(record, 'utf8').trim().split('\n') : []
  const known = [...suites, ...lines.map((line) => JSON.parse(line))]
  const run = { suites: SUITES.flatMap(({ name }) => known.find((suite) => suite.name === name) ?? []) }
  const file = join(DOCS_FOLDER, 'benchmarks.md')
  const page = readFileSync(file, 'utf8')
  if (!FIGURES.test(page)) throw new UsageError(`${file} lacks the two comments that mark its figures.`)
  writeFileSync(
    file,
    page.replace(FIGURES, () => `\n${withChart(run)}\n`),
  )
  writeFileSync(record, run.suites.map((suite) => `${JSON.stringify(suite, shortened)}\n`).join(''))
  writeFileSync(join(DOCS_FOLDER, 'benchmarks.svg'), chartSvg(run))
}
