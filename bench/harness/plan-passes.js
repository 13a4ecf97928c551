import { deal, shuffled, spread } from './sampling.js'

// Long enough to need a real search, and short enough that the search itself does not pass for set-up.
const FIRST_QUERY_QUANTILE = 0.05

export const firstQueryOf = (queries) => queries[Math.floor(queries.length * FIRST_QUERY_QUANTILE)]

/** Splits queries, sorted by length, into passes that each span all lengths, so that no query is timed twice. */
export function planPasses(queries, passCount) {
  const numbered = queries.map((query, id) => ({ ...query, id }))
  return deal(numbered, Math.min(passCount, queries.length))
}

/** What a contestant is asked in one pass if it can afford `count` queries in all: evenly spread, in random order. */
export function queriesOfPass(passes, pass, count) {
  const share = Math.max(1, Math.round(count / passes.length))
  return shuffled(spread(passes[pass], share, (pass + 0.5) / passes.length), pass + 1)
}

/** The queries backward: the same kind of work, but none of the timed ones. A typical one comes first. */
export function warmUpQueries(queries) {
  return [...spread(queries, 1), ...shuffled(queries, 0)].map((query) => ({ ...query, from: query.to, to: query.from }))
}
