import { describeMachine } from './machine.js'
import { runContest } from './run-contest.js'
import { checkComparison, checkLimit } from './targets.js'

/** Returns `undefined` if the suite has none of the maps that were asked for. */
export async function runSuite(suite, settings, onMapStart) {
  if (suite.run) return suite.run(settings, onMapStart)
  const entrants = suite.entrants
    .filter(({ ours }) => ours || !settings.onlyWayfolk)
    .filter(({ options }) => !(options?.prepared && settings.noPrepare))
  const maps = []
  for (const problem of suite.problems(settings)) {
    onMapStart(problem.name)
    maps.push(await runContest(entrants, suite.rules, problem, settings))
  }
  if (maps.length === 0) return undefined
  const tookPart = ({ contestant }) => maps[0].contestants.some(({ name }) => name === contestant)
  return {
    name: suite.name,
    title: suite.title,
    conditions: { machine: describeMachine(), passes: settings.passes, peerSeconds: settings.peerSeconds },
    maps,
    comparisons: suite.comparisons.filter(tookPart).flatMap((comparison) => checkComparison(maps, comparison)),
    limits: suite.limits.filter(tookPart).flatMap((limit) => checkLimit(maps, limit)),
  }
}
