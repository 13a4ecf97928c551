import { recast, wayfolkMind } from '../contestants/entrants.js'
import { freeCells, readScenarios } from '../grid/moving-ai.js'
import { runSuite } from '../harness/run-suite.js'
import { spread } from '../harness/sampling.js'
import { shortTripFigures } from '../harness/short-trip.js'
import { figuresOf } from '../minds/figures.js'
import { firstTripFigures } from '../minds/first-trips.js'
import { populationOn } from '../minds/population.js'
import { MIND_RULES } from './rules.js'

const QUERIES = { full: 300, quick: 60 }
/** Moving AI's generated mazes and noise, which are neither games, cities nor rooms. */
const GENERATED = /^(maze|random)/
const AGAINST_RECAST = { contestant: 'mind.plan', peer: 'recast-navigation' }

const contest = {
  name: 'minds',
  title: 'Minds',
  rules: MIND_RULES,
  entrants: [wayfolkMind, recast],
  comparisons: [
    { ...AGAINST_RECAST, target: { mean: 1 } },
    { ...AGAINST_RECAST, measure: 'setUpMs', target: { mean: 5 } },
  ],
  limits: [],
}

/** A contest like the others, and then the figures that have no peer. */
export const minds = {
  name: contest.name,
  title: contest.title,
  async run(settings, onMapStart) {
    const scenarios = readScenarios({ ...settings, mostMaps: Infinity }, 'any-angle')
    const places = scenarios.filter(({ name }) => !GENERATED.test(name))
    const problems = spread(places, settings.mostMaps).map(({ name, map, queries }) => ({
      name,
      map,
      queries: spread(queries, settings.quick ? QUERIES.quick : QUERIES.full),
    }))
    const results = await runSuite({ ...contest, problems: () => problems }, settings, onMapStart)
    if (results === undefined) return undefined
    const maps = results.maps.map((map, at) => ({ ...map, freeCells: freeCells(problems[at]) }))
    const largest = problems.reduce((a, b) => (freeCells(b) > freeCells(a) ? b : a))
    onMapStart(`many minds on ${largest.name}`)
    return {
      ...results,
      maps,
      figures: [
        ...figuresOf(maps, populationOn(largest)),
        ...shortTripFigures('mind', 'plan'),
        ...firstTripFigures(settings.passes),
      ],
    }
  },
}
