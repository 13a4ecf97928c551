import { easystar, ngraph, wayfolk, wayfolkPrepared } from '../contestants/entrants.js'
import { readScenarios } from '../grid/moving-ai.js'
import { withReferenceCosts } from '../grid/reference-costs.js'
import { withTerrainPatches } from '../grid/terrain-patches.js'
import { spread } from '../harness/sampling.js'
import { GRID_LIMITS } from './grid-limits.js'
import { GRID_RULES } from './rules.js'

const PATCH_SEED = 1

export const terrainCosts = {
  name: 'terrain',
  title: 'Three terrain costs',
  rules: GRID_RULES,
  entrants: [wayfolk, wayfolkPrepared, easystar, ngraph],
  *problems(settings) {
    for (const scenario of readScenarios(settings)) {
      const map = withTerrainPatches(scenario.map, PATCH_SEED)
      const queries = withReferenceCosts(map, spread(scenario.queries, settings.quick ? 30 : 201))
      yield { name: scenario.name, map, queries }
    }
  },
  comparisons: [
    { contestant: 'wayfolk', target: { mean: 15, worst: 2 } },
    { contestant: 'wayfolk prepared', target: { mean: 50 } },
  ],
  limits: GRID_LIMITS,
}
