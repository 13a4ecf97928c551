import { isSameCost } from '../grid/judge.js'
import { planPasses, queriesOfPass, warmUpQueries } from './plan-passes.js'
import { mean, median } from './statistics.js'
import { describeFault } from './summarize.js'
import { millisecondsOf, warmUp } from './timing.js'

const WARM_UP_MS = 200

/**
 * Times functions from a query to a `Route` in this thread, in alternating passes. All get the same queries: as many as
 * the slowest answers in `variantSeconds`. Every query must have a route. A `ratio` is a multiple of the first one's time.
 */
export function takeTurns(finders, queries, { passes: passCount, variantSeconds }) {
  const perSecond = finders.map((find) => warmUp(find, warmUpQueries(queries), WARM_UP_MS))
  const affordable = Math.min(...perSecond) * variantSeconds
  const planned = planPasses(queries, passCount)
  const turns = planned.map((_, pass) => {
    const asked = queriesOfPass(planned, pass, affordable)
    return finders.map((find) => timePass(find, asked))
  })
  return finders.map((_, finder) => {
    const passes = turns.map((turn) => turn[finder])
    const answers = passes.flatMap((pass) => pass.answers)
    return {
      queries: answers.length,
      queryUs: median(passes.map(({ queryUs }) => queryUs)),
      ratio: median(turns.map((turn) => turn[finder].queryUs / turn[0].queryUs)),
      expanded: mean(answers.map(({ expanded }) => expanded)),
      faults: answers.flatMap(({ query, status }) => (status === 'found' ? [] : describeFault(query, 'no route'))),
    }
  })
}

/** What is wrong with the costs that `find` gives for queries that know their optimum. */
export const costFaults = (find, queries) =>
  queries.flatMap((query) => {
    const { cost } = find(query)
    return isSameCost(cost, query.cost)
      ? []
      : describeFault(query, `it costs ${cost}, and the optimum is ${query.cost}`)
  })

function timePass(find, queries) {
  const answers = []
  const milliseconds = millisecondsOf(() => {
    for (const query of queries) {
      const { status, expanded } = find(query)
      answers.push({ query, status, expanded })
    }
  })
  return { answers, queryUs: (1000 * milliseconds) / queries.length }
}
