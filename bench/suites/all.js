import { eightNeighbors } from './eight-neighbors.js'
import { fourNeighbors } from './four-neighbors.js'
import { terrainCosts } from './terrain-costs.js'

export const SUITES = [eightNeighbors, fourNeighbors, terrainCosts]
