import { runContest } from './run-contest.js'
import { checkComparison, checkLimit } from './targets.js'

export async function runSuite(suite, settings, onMapStart) {
  const entrants = suite.entrants
    .filter(({ ours }) => ours || !settings.onlyWayfolk)
    .filter(({ options }) => !(options?.prepared && settings.noPrepare))
  const maps = []
  for (const problem of suite.problems(settings)) {
    onMapStart(problem.name)
    maps.push(await runContest(entrants, problem, settings))
  }
  const tookPart = ({ contestant }) => maps[0].contestants.some(({ name }) => name === contestant)
  return {
    name: suite.name,
    title: suite.title,
    maps,
    comparisons: suite.comparisons.filter(tookPart).flatMap((comparison) => checkComparison(maps, comparison)),
    limits: suite.limits.filter(tookPart).flatMap((limit) => checkLimit(maps, limit)),
  }
}
