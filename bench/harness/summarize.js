import { mean, median } from './statistics.js'

const meanTime = (answers) => mean(answers.map(({ microseconds }) => microseconds))

export const describeFault = ({ from, to }, fault) => `${JSON.stringify(from)} to ${JSON.stringify(to)}: ${fault}`

/** Turns the timed answers on one map into each contestant's figures. */
export function summarize(runners) {
  const ours = runners.filter(({ thread }) => thread.ours)
  return runners.map(({ name, thread, setUpTimes, passes }) => ({
    name,
    ours: thread.ours === true,
    queries: passes.flat().length,
    microseconds: median(passes.map(meanTime)),
    ...setUpTimes,
    ...thread.moreFigures,
    megabytes: Math.max(0, thread.bytes / 1e6),
    timesSlowerThan: Object.fromEntries(ours.map((other) => [other.name, timeRatio(passes, other.passes)])),
    excess: summarizeExcess(passes.flat()),
    faultCount: passes.flat().filter(({ fault }) => fault !== undefined).length,
    faults: passes
      .flat()
      .filter(({ fault }) => fault !== undefined)
      .map(({ query, fault }) => describeFault(query, fault)),
  }))
}

/** How much too long the routes are that arrive, in suites that measure it. */
function summarizeExcess(answers) {
  const shares = answers.map(({ excess }) => excess).filter((excess) => excess !== undefined)
  return shares.length > 0 ? { routes: shares.length, mean: mean(shares), worst: Math.max(...shares) } : undefined
}

/** Compares like with like: of our answers, only those to the queries that the other side got as well. */
function timeRatio(theirPasses, ourPasses) {
  const ratios = theirPasses.map((theirs, pass) => {
    const asked = new Set(theirs.map(({ query }) => query.id))
    return meanTime(theirs) / meanTime(ourPasses[pass].filter(({ query }) => asked.has(query.id)))
  })
  return median(ratios)
}
