import { readScenarios } from '../grid/moving-ai.js'
import { spread } from '../harness/sampling.js'
import { GRID_RULES } from './rules.js'

const module = new URL('../contestants/drop-in.js', import.meta.url).href

const OURS = 'wayfolk/pathfinding'

export const dropIn = {
  name: 'drop-in',
  title: 'Drop-in',
  rules: GRID_RULES,
  entrants: [
    { module, options: { library: OURS, finders: { [OURS]: 'AStarFinder' } }, ours: true },
    {
      module,
      options: {
        library: 'pathfinding',
        finders: { 'pathfinding A*': 'AStarFinder', 'pathfinding jump point': 'JumpPointFinder' },
      },
      slow: true,
    },
  ],
  *problems(settings) {
    for (const { name, map, queries } of readScenarios(settings)) {
      yield { name, map, queries: spread(queries, settings.quick ? 200 : 600) }
    }
  },
  comparisons: [{ contestant: OURS, target: { mean: 50 } }],
  limits: [],
}
