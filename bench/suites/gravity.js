import { findRoute, prepare, reachFrom, World, withGravity } from '../contestants/library.js'
import { LEGEND, sideView, voxels } from '../gravity/levels.js'
import { liveBytes } from '../harness/live-bytes.js'
import { ourResult, ownResults } from '../harness/own-results.js'
import { pick, scrambledRandom } from '../harness/sampling.js'
import { mean, median } from '../harness/statistics.js'
import { describeFault } from '../harness/summarize.js'
import { formatNumber } from '../report/format.js'

const TARGETS = { readyMs: 1000, megabytes: 200, editMs: 1, routeMs: 2 }
const TRIPS = 40
const WARMING_ROUNDS = 6
const EDITS = 200
const CHECKED_TRIPS = 3
/** A trip starts within this share of the level's width from one edge, and ends as near to the opposite one. */
const EDGE_SHARE = 1 / 16

/** Large levels under gravity: how soon they are ready, and what an edit and a route across them take. */
export const gravity = {
  name: 'gravity',
  title: 'Gravity',
  run({ seed }, onMapStart) {
    const maps = [sideView, voxels].map((make) => {
      const level = make(seed)
      onMapStart(level.name)
      return measureLevel(level, seed)
    })
    const figures = maps.flatMap(({ name, ...measured }) => {
      const figure = (label, key, unit) => ({
        label: `${name}: ${label}`,
        measured: `${formatNumber(measured[key])} ${unit}`,
        target: `under ${formatNumber(TARGETS[key])} ${unit}`,
        met: measured[key] < TARGETS[key],
      })
      return [
        figure('ready, with a first route across', 'readyMs', 'ms'),
        figure('memory once warm', 'megabytes', 'MB'),
        figure('an edit and a route past it', 'editMs', 'ms'),
        figure('a route across, once warm', 'routeMs', 'ms'),
      ]
    })
    return ownResults(this, maps, figures, { seed })
  },
}

function measureLevel({ name, size, valueAt, abilities }, seed) {
  const random = scrambledRandom(seed)
  const build = () => World.fromCallback(size, valueAt, { legend: LEGEND })
  const { trips, spots } = drawTrips(build, abilities, random)
  const before = liveBytes()
  const level = build()
  let world
  const route = ({ from, to }) => findRoute(world, from, to)
  const readyMs = millisecondsOf(() => {
    world = withGravity(level, abilities)
    route(trips[0])
  })
  const warming = Array.from({ length: WARMING_ROUNDS }, () => trips)
    .flat()
    .map((trip) => millisecondsOf(() => route(trip)))
  const timeTrips = () => millisecondsOf(() => trips.forEach(route)) / trips.length
  const routeMs = median([timeTrips(), timeTrips(), timeTrips()])
  const megabytes = (liveBytes() - before) / 1e6

  // Each edit digs out the block under a foothold, or puts one on it.
  const edit = () => {
    const spot = pick(spots, random)
    const under = size.layers ? { ...spot, z: spot.z - 1 } : { ...spot, y: spot.y + 1 }
    if (random() < 0.5) level.setTerrain(under, 'ground')
    else level.setTerrain(spot, 'wall')
    return spot
  }
  const editAndPass = () => {
    const { x, ...rest } = edit()
    findRoute(world, { x: x - 3, ...rest }, { x: x + 3, ...rest }, { budget: 100 })
  }
  const timeEdits = () => millisecondsOf(() => Array.from({ length: EDITS }, editAndPass)) / EDITS
  const editMs = median([timeEdits(), timeEdits(), timeEdits()])
  const open = trips.filter((trip) => route(trip).status === 'found')
  const afterEditMs = mean(open.map((trip) => millisecondsOf(() => edit() && route(trip))))

  const afresh = withGravity(level.extractFloor(), abilities)
  const prepareMs = millisecondsOf(() => prepare(afresh))
  const timePrepared = () => millisecondsOf(() => open.map(({ from, to }) => findRoute(afresh, from, to))) / open.length
  const preparedRouteMs = median([timePrepared(), timePrepared(), timePrepared()])
  const faults = open.slice(0, CHECKED_TRIPS).flatMap((trip) => {
    const [found, cost] = [route(trip).cost, findRoute(afresh, trip.from, trip.to, { algorithm: 'dijkstra' }).cost]
    return found === cost || Math.abs(found - cost) < 1e-6
      ? []
      : describeFault(trip, `it costs ${found}, and the optimum is ${cost}`)
  })
  const measured = {
    readyMs,
    slowestWarmingMs: Math.max(...warming),
    prepareMs,
    megabytes,
    editMs,
    routeMs,
    afterEditMs,
    preparedRouteMs,
  }
  return { name, footholds: spots.length, ...measured, contestants: [ourResult('wayfolk', faults)] }
}

/** Between the footholds that can be reached from the middle of the level, from its first columns to its last. */
function drawTrips(build, abilities, random) {
  const world = withGravity(build(), abilities)
  const { columns, rows, layers } = world.size
  const middle = { x: columns / 2, y: rows / 2, ...(layers && { z: layers / 2 }) }
  const [hub] = findRoute(world, middle, middle, { closest: true }).points
  const spots = reachFrom(world, hub).spots.map(({ position }) => position)
  const starts = spots.filter(({ x }) => x < EDGE_SHARE * columns)
  const goals = spots.filter(({ x }) => x >= (1 - EDGE_SHARE) * columns)
  const trips = []
  while (trips.length < TRIPS) {
    const trip = { from: pick(starts, random), to: pick(goals, random) }
    if (findRoute(world, trip.from, trip.to).status === 'found') trips.push(trip)
  }
  return { trips, spots }
}

/** The lesser of the clock's time and the processor's, which leaves out most of what other programs took. */
function millisecondsOf(work) {
  const [began, used] = [performance.now(), process.cpuUsage()]
  work()
  const { user, system } = process.cpuUsage(used)
  return Math.min(performance.now() - began, (user + system) / 1000)
}
