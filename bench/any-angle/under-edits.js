// One edit and one route, in turns with recast-navigation's tile cache and with the same route on a map that stays still.
import { NavMeshQuery } from 'recast-navigation'
import { findRoute } from '../contestants/library.js'
import { MAX_NODES, routeOn } from '../contestants/recast.js'
import { worldOf } from '../contestants/wayfolk-world.js'
import { contestantInput } from '../grid/contestant-input.js'
import { placerOn } from '../grid/placer.js'
import { scrambledRandom, shuffled, spread } from '../harness/sampling.js'
import { describeFault } from '../harness/summarize.js'
import { millisecondsOf } from '../harness/timing.js'
import { buildTileCache } from '../nav-mesh/recast-mesh.js'
import { faultOf, isFree } from './judge.js'

const ANY_ANGLE = { movement: 'any-angle' }
/** Once so many buildings stand, every other edit pulls the oldest down. */
const MOST_BUILDINGS = 20
const ROUNDS_A_TURN = 25
const CHECKED_ROUNDS = 5
const AROUND = [-1, 0, 1, 2].flatMap((dy) => [-1, 0, 1, 2].map((dx) => ({ dx, dy })))

/** The milliseconds of each round for each contestant. As many rounds of other queries go before, to warm all of them up. */
export function timeEdits({ map, queries }, seed, count) {
  const asked = [0.25, 0.75].flatMap((phase) => shuffled(spread(queries, count, phase), seed))
  const rounds = planRounds(map, asked, seed)
  const input = contestantInput(map)
  const [edited, still] = [worldOf(input), worldOf(input)]
  const tiles = tileCacheOf(map)
  const contestants = {
    edited({ site, isBuilt, query }) {
      build(edited, site, isBuilt)
      return findRoute(edited, query.from, query.to, ANY_ANGLE)
    },
    still: ({ query }) => findRoute(still, query.from, query.to, ANY_ANGLE),
    recast: tiles.play,
  }
  const times = { edited: [], still: [], recast: [] }
  const routes = []
  for (let first = 0; first < rounds.length; first += ROUNDS_A_TURN)
    for (const [name, play] of Object.entries(contestants))
      for (const round of rounds.slice(first, first + ROUNDS_A_TURN)) {
        let route
        times[name].push(millisecondsOf(() => (route = play(round))))
        if (name === 'edited') routes.push(route)
      }
  tiles.destroy()
  for (const list of Object.values(times)) list.splice(0, rounds.length / 2)
  return {
    times,
    faults: spread([...rounds.keys()], CHECKED_ROUNDS).flatMap((at) => check(map, rounds[at], routes[at])),
  }
}

/** A building takes 2×2 cells with free cells all round, so it parts nothing, and it covers no end. */
function planRounds(map, queries, seed) {
  const { cellWhere } = placerOn(map, scrambledRandom(seed))
  const ends = queries.flatMap(({ from, to }) => [from, to])
  const isNear = (a, b, cells) => Math.abs(a.x - b.x) <= cells && Math.abs(a.y - b.y) <= cells
  const standing = []
  return queries.map((query) => {
    const isBuilt = standing.length < MOST_BUILDINGS
    const isFit = (cell) =>
      AROUND.every(({ dx, dy }) => isFree(map, cell.x + dx, cell.y + dy)) &&
      !ends.some((end) => isNear(end, cell, 1)) &&
      !standing.some((other) => isNear(other, cell, 2))
    const site = isBuilt ? cellWhere(isFit) : standing.shift()
    if (isBuilt) standing.push(site)
    return { site, isBuilt, query, standing: [...standing] }
  })
}

const build = (world, { x, y }, isBuilt) =>
  world.fillTerrain({ x, y }, { x: x + 1, y: y + 1 }, isBuilt ? 'wall' : 'ground')

function tileCacheOf(map) {
  const { navMesh, tileCache } = buildTileCache(map)
  const finder = new NavMeshQuery(navMesh, { maxNodes: MAX_NODES })
  const obstacles = new Map()
  return {
    play({ site, isBuilt, query }) {
      const middle = { x: site.x + 0.5, y: 0, z: site.y + 0.5 }
      if (isBuilt) obstacles.set(site, tileCache.addBoxObstacle(middle, { x: 1, y: 1, z: 1 }, 0).obstacle)
      else tileCache.removeObstacle(obstacles.get(site))
      while (!tileCache.update(navMesh).upToDate);
      return routeOn(finder, query)
    },
    destroy() {
      for (const part of [finder, tileCache, navMesh]) part.destroy()
    },
  }
}

/** Against a world that is built afresh with the buildings of that round. */
function check(map, { standing, query }, { points, cost }) {
  const built = { ...map, costs: map.costs.slice() }
  for (const { x, y } of standing)
    for (const row of [y, y + 1]) built.costs.fill(0, row * map.columns + x, row * map.columns + x + 2)
  const fresh = findRoute(worldOf(contestantInput(built)), query.from, query.to, ANY_ANGLE)
  const fault = faultOf(built, { ...query, cost: fresh.cost }, { points, claimedCost: cost })
  return fault === undefined ? [] : describeFault(query, fault)
}
