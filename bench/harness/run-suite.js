import { runContest } from './run-contest.js'
import { checkComparison, checkLimit } from './targets.js'

export async function runSuite(suite, settings, onMapStart) {
  const entrants = suite.entrants.filter(({ ours }) => ours || !settings.onlyWayfolk)
  const maps = []
  for (const problem of suite.problems(settings)) {
    onMapStart(problem.name)
    maps.push(await runContest(entrants, problem, settings))
  }
  return {
    name: suite.name,
    title: suite.title,
    maps,
    comparisons: suite.comparisons.flatMap((comparison) => checkComparison(maps, comparison)),
    limits: suite.limits.flatMap((limit) => checkLimit(maps, limit)),
  }
}
