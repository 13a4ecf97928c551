import { DATA_FOLDER } from './folders.js'
import { runSuite } from './harness/run-suite.js'
import { suiteMarkdown, targetsMarkdown } from './report/markdown.js'
import { updateDocs, updateRecord, writeResults } from './report/write.js'
import { HELP, readSettings } from './settings.js'
import { SUITES } from './suites/all.js'
import { UsageError } from './usage-error.js'

const FAULTS_SHOWN = 10

async function benchmark(settings) {
  const suites = []
  for (const suite of settings.suites) {
    const results = await runSuite(suite, settings, (map) => showProgress(`${suite.title}: ${map}`))
    showProgress('')
    if (results === undefined) continue
    suites.push(results)
    console.log(suiteMarkdown(results))
  }
  if (suites.length === 0) throw new UsageError(`No map in ${DATA_FOLDER} matches the suites and maps asked for.`)
  const run = { seconds: process.uptime(), suites }
  console.log(targetsMarkdown(run))
  console.log(`Took ${Math.round(run.seconds)} s. Wrote ${writeResults(run).join(', ')}.`)

  const faults = ourFaults(suites)
  if (faults.length > 0) {
    console.error(`\n${faults.length} wrong answers from wayfolk:\n${faults.slice(0, FAULTS_SHOWN).join('\n')}`)
    process.exitCode = 1
  } else if (settings.updateDocs) {
    updateRecord(
      run,
      SUITES.map(({ name }) => name),
    )
    updateDocs()
  }
}

function ourFaults(suites) {
  return suites.flatMap(({ title, maps }) =>
    maps.flatMap((map) =>
      map.contestants
        .filter(({ ours }) => ours)
        .flatMap(({ name, faults }) => faults.map((fault) => `${title}, ${map.name}, ${name}, ${fault}`)),
    ),
  )
}

function showProgress(text) {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`)
}

try {
  const settings = readSettings(process.argv.slice(2))
  if (settings.help) console.log(HELP)
  else await benchmark(settings)
} catch (error) {
  if (!(error instanceof UsageError)) throw error
  console.error(error.message)
  process.exitCode = 2
}
