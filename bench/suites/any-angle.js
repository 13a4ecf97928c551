import { navcat, recast, wayfolkFreshEachPass, wayfolkPrepared } from '../contestants/entrants.js'
import { readScenarios } from '../grid/moving-ai.js'
import { spread } from '../harness/sampling.js'
import { ANY_ANGLE_RULES } from './rules.js'

export const anyAngle = {
  name: 'any-angle',
  title: 'Any angle',
  rules: ANY_ANGLE_RULES,
  entrants: [wayfolkFreshEachPass, wayfolkPrepared, recast, navcat],
  *problems(settings) {
    for (const { name, map, queries } of readScenarios(settings, 'any-angle')) {
      yield { name, map, queries: settings.quick ? spread(queries, 200) : queries }
    }
  },
  comparisons: [
    { contestant: 'wayfolk', peer: 'navcat', target: { mean: 1 } },
    { contestant: 'wayfolk prepared', peer: 'recast-navigation', target: { mean: 4 } },
    { contestant: 'wayfolk prepared', peer: 'recast-navigation', measure: 'setUpMs', target: { mean: 1, worst: 1 } },
  ],
  limits: [],
}
