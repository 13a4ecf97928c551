import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DOCS_FOLDER, OUT_FOLDER } from '../folders.js'
import { UsageError } from '../usage-error.js'
import { chartSvg } from './chart.js'
import { machinesMarkdown, runMarkdown, targetsMarkdown } from './markdown.js'
import { speedTable } from './speed-table.js'

/** One suite a line. */
const RECORD = join(DOCS_FOLDER, 'benchmarks.jsonl')
const FIGURES = /(?<=<!-- figures -->\r?\n)[\s\S]*(?=<!-- end of figures -->)/
/** The one suite that the manual's chart shows. */
const CHARTED_SUITE = 'eight'

/** The record needs the number of a peer's wrong answers, not their texts. */
const shortened = (key, value) => (key === 'faults' ? undefined : value)

/** Returns the names of the files that it wrote. */
export function writeResults(run, stem = 'benchmarks') {
  const files = {
    [`${stem}.json`]: `${JSON.stringify(run, null, 2)}\n`,
    [`${stem}.md`]: `![Time a query takes, by map and library](${stem}.svg)\n\n${runMarkdown(run)}`,
    [`${stem}.svg`]: chartSvg(run),
  }
  mkdirSync(OUT_FOLDER, { recursive: true })
  for (const [name, content] of Object.entries(files)) writeFileSync(join(OUT_FOLDER, name), content)
  return Object.keys(files).map((name) => `out/${name}`)
}

export function readRecord() {
  const lines = existsSync(RECORD) ? readFileSync(RECORD, 'utf8').trim().split('\n') : []
  return { suites: lines.map((line) => JSON.parse(line)) }
}

/** Suites that were not run keep their recorded figures. `order` lists the names of all suites. */
export function updateRecord({ suites }, order) {
  const known = [...suites, ...readRecord().suites]
  const kept = order.flatMap((name) => known.find((suite) => suite.name === name) ?? [])
  writeFileSync(RECORD, kept.map((suite) => `${JSON.stringify(suite, shortened)}\n`).join(''))
}

/** Writes the recorded figures into the manual and the README. */
export function updateDocs() {
  const run = readRecord()
  replaceFigures(join(DOCS_FOLDER, 'benchmarks.md'), `${targetsMarkdown(run)}\n${machinesMarkdown(run)}`)
  replaceFigures(join(DOCS_FOLDER, '..', 'README.md'), speedTable(run))
  const charted = run.suites.filter(({ name }) => name === CHARTED_SUITE)
  writeFileSync(join(DOCS_FOLDER, 'benchmarks.svg'), chartSvg({ suites: charted }))
}

function replaceFigures(file, markdown) {
  const page = readFileSync(file, 'utf8')
  if (!FIGURES.test(page)) throw new UsageError(`${file} lacks the two comments that mark its figures.`)
  writeFileSync(
    file,
    page.replace(FIGURES, () => `\n${markdown}\n`),
  )
}
