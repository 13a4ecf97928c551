import { anyAngle } from './any-angle.js'
import { anyAngleEdits } from './any-angle-edits.js'
import { baseline } from './baseline.js'
import { blocked } from './blocked.js'
import { crowd } from './crowd.js'
import { crowdEdits } from './crowd-edits.js'
import { diagrams } from './diagrams.js'
import { dropIn } from './drop-in.js'
import { eightNeighbors } from './eight-neighbors.js'
import { explorers } from './explorers.js'
import { flow } from './flow.js'
import { flowEdits } from './flow-edits.js'
import { fourNeighbors } from './four-neighbors.js'
import { games } from './games.js'
import { gravity } from './gravity.js'
import { guides } from './guides.js'
import { jams } from './jams.js'
import { lattices } from './lattices.js'
import { learning } from './learning.js'
import { minds } from './minds.js'
import { oddCells } from './odd-cells.js'
import { pedestrians } from './pedestrians.js'
import { planReading } from './plan-reading.js'
import { plans } from './plans.js'
import { prepared } from './prepared.js'
import { publishedSite } from './published-site.js'
import { roads } from './roads.js'
import { smallMaps } from './small-maps.js'
import { swarm } from './swarm.js'
import { terrainCosts } from './terrain-costs.js'
import { trace } from './trace.js'
import { walkerEdits } from './walker-edits.js'
import { walkers } from './walkers.js'
import { walks } from './walks.js'
import { workers } from './workers.js'

export const SUITES = [
  eightNeighbors,
  fourNeighbors,
  terrainCosts,
  oddCells,
  blocked,
  baseline,
  smallMaps,
  plans,
  planReading,
  guides,
  publishedSite,
  lattices,
  gravity,
  dropIn,
  diagrams,
  anyAngle,
  anyAngleEdits,
  roads,
  prepared,
  flow,
  flowEdits,
  trace,
  swarm,
  walks,
  learning,
  minds,
  walkers,
  walkerEdits,
  crowd,
  crowdEdits,
  jams,
  games,
  pedestrians,
  explorers,
  workers,
]
