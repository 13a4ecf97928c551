import { wayfolkFlow, wayfolkFreshFlow } from '../contestants/entrants.js'
import { readScenarios } from '../grid/moving-ai.js'
import { withTerrainPatches } from '../grid/terrain-patches.js'
import { spread } from '../harness/sampling.js'
import { FLOW_RULES } from './rules.js'

const SIDE = 512
const PATCH_SEED = 1

export const flow = {
  name: 'flow',
  title: 'Flow fields',
  rules: FLOW_RULES,
  entrants: [wayfolkFlow, wayfolkFreshFlow],
  *problems(settings) {
    for (const { name, map, ...scenario } of readScenarios(settings)) {
      if (map.columns !== SIDE || map.rows !== SIDE) continue
      const queries = spread(scenario.queries, settings.quick ? 4 : 9)
      yield { name, map, queries }
      yield { name: `${name}, costs`, map: withTerrainPatches(map, PATCH_SEED), queries }
    }
  },
  comparisons: [],
  limits: [
    { contestant: 'wayfolk', side: SIDE, measure: 'microseconds', atMost: 25_000 },
    { contestant: 'wayfolk, fresh world', side: SIDE, measure: 'microseconds', atMost: 25_000 },
  ],
}
