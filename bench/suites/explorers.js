import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { importLibrary } from '../contestants/library.js'
import { isBlocked, planAfresh, priceOf } from '../explorers/afresh.js'
import { DATA_FOLDER } from '../folders.js'
import { ownResults } from '../harness/own-results.js'
import { isWanted } from '../harness/sampling.js'

const { Explorers } = await importLibrary('wayfolk')
const { readScenario } = await importLibrary('wayfolk/formats')
const { loadWorld } = await importLibrary('wayfolk/node')

const MAPS = [
  'den520d',
  'brc202d',
  'AR0011SR',
  'Aftershock',
  '16room_000',
  'random512-10-0',
  'Paris_1_512',
  'maze512-16-0',
]
/** Spread evenly over a scenario's queries up to this length in cells, past which planning afresh takes minutes. */
const LONGEST_TRIP = 400
const TRIPS = { full: 4, quick: 1 }
const MOST_SHARE = 0.1
const BLOCKED = 2

/** Counts expansions on Moving AI maps that the explorer has never seen. It has no timed queries, so it runs itself. */
export const explorers = {
  name: 'explorers',
  title: 'Explorers',
  async run({ mapFilters, quick }, onMapStart) {
    const maps = []
    for (const name of MAPS) {
      if (!isWanted(name, mapFilters)) continue
      onMapStart(name)
      const file = join(DATA_FOLDER, 'movingai', `${name}.map`)
      const world = await loadWorld(file)
      const queries = (await readScenario(readFileSync(`${file}.scen`))).filter(({ length }) => length <= LONGEST_TRIP)
      const trips = TRIPS[quick ? 'quick' : 'full']
      const sums = { moves: 0, expanded: 0, afresh: 0, whenBlocked: 0 }
      const faults = []
      for (let trip = 0; trip < trips; trip++)
        travel(world, queries[Math.floor(((trip + 0.5) * queries.length) / trips)], sums, faults)
      maps.push({
        name,
        trips,
        ...sums,
        contestants: [{ name: 'wayfolk', ours: true, faults, faultCount: faults.length }],
      })
    }
    if (maps.length === 0) return undefined
    return ownResults(this, maps, figuresOf(maps))
  },
}

/** Walks one trip, and searches afresh after each move that shows a new wall. The two plans must cost the same. */
function travel(world, query, sums, faults) {
  const [position, goal] = [query.from, query.to].map((cell) => world.centerOf(cell))
  const group = new Explorers(world)
  const id = group.add({ position, goal })
  group.step(0)
  let walls = -1
  let earlierPlan
  for (; group.agent(id).state === 'moving'; group.step()) {
    const [known, plan] = [group.knownTo(id), group.planOf(id)]
    const wallsNow = countWalls(known)
    if (wallsNow > walls) {
      const { expanded, price } = planAfresh(known, plan[0], goal)
      sums.afresh += expanded
      if (earlierPlan === undefined || isBlocked(known, earlierPlan.slice(1))) sums.whenBlocked += expanded
      if (price !== priceOf(plan)) faults.push(`Line ${query.line}: a plan is not the cheapest on the known map.`)
    }
    walls = wallsNow
    earlierPlan = plan
    sums.moves++
  }
  if (group.agent(id).state !== 'arrived') faults.push(`Line ${query.line}: the explorer gave up.`)
  sums.expanded += group.expanded
}

function countWalls({ cells }) {
  let walls = 0
  for (let at = cells.indexOf(BLOCKED); at >= 0; at = cells.indexOf(BLOCKED, at + 1)) walls++
  return walls
}

function figuresOf(maps) {
  const total = (field) => maps.reduce((sum, map) => sum + map[field], 0)
  const figure = (label, share) => ({
    label: `Nodes expanded, as a share of A* afresh at each discovery, ${label}`,
    measured: `${(100 * share).toFixed(1)}%`,
    target: `at most ${100 * MOST_SHARE}%`,
    met: share <= MOST_SHARE,
  })
  return [
    figure('all trips', total('expanded') / total('afresh')),
    figure('worst map', Math.max(...maps.map(({ expanded, afresh }) => expanded / afresh))),
  ]
}
