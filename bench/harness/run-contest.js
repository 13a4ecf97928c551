import { startThread } from './entrant-thread.js'
import { firstQueryOf, planPasses, queriesOfPass, warmUpQueries } from './plan-passes.js'
import { summarize } from './summarize.js'

const WARM_UP_MS = 500

/** Runs the entrants on one map. They take turns: only one works at a time. */
export async function runContest(entrants, rules, { name, map, queries }, settings) {
  const firstQuery = firstQueryOf(queries)
  const threads = []
  try {
    for (const entrant of entrants) threads.push(await startThread(entrant, rules, map, firstQuery))
    const runners = []
    for (const thread of threads) runners.push(...(await setUp(thread)))
    for (const runner of runners) runner.affordable = await warmUp(runner, queries, settings.peerSeconds)
    await runPasses(runners, planPasses(queries, settings.passes))
    for (const thread of threads) thread.bytes = await thread.ask('retainedBytes')
    for (const thread of threads) thread.moreFigures = await thread.ask('moreFigures')
    return { name, cells: map.costs?.length, contestants: summarize(runners) }
  } finally {
    await Promise.all(threads.map((thread) => thread.stop()))
  }
}

async function setUp(thread) {
  const { names, ...setUpTimes } = await thread.ask('setUp')
  return names.map((name) => ({ name, thread, setUpTimes, passes: [] }))
}

/** Returns how many queries the runner can afford. */
async function warmUp({ name, thread }, queries, peerSeconds) {
  const perSecond = await thread.ask('warmUp', { name, queries: warmUpQueries(queries), milliseconds: WARM_UP_MS })
  return thread.slow ? perSecond * peerSeconds : Infinity
}

async function runPasses(runners, passes) {
  for (const pass of passes.keys()) {
    for (const runner of runners) {
      const queries = queriesOfPass(passes, pass, runner.affordable)
      runner.passes.push(await runner.thread.ask('answer', { name: runner.name, queries }))
    }
  }
}
