import { join } from 'node:path'
import { findRoute, importLibrary, World } from '../contestants/library.js'
import { DATA_FOLDER } from '../folders.js'
import { ownResults } from '../harness/own-results.js'
import { isWanted } from '../harness/sampling.js'
import { mean } from '../harness/statistics.js'
import { lengthRatios, linesFor, meanGap } from '../walks/likeness.js'
import { readScene, SCENES } from '../walks/scenes.js'

const { Mind } = await importLibrary('wayfolk')

/** As shares of the shortest route's distance from the tracks. */
const MOST_DISTANCE = { walled: 0.7, room: 1.05 }
const MOST_LENGTH_GAP = 0.04

/** It has no timed queries, so it runs itself. */
export const walks = {
  name: 'walks',
  title: 'Real walks',
  run({ mapFilters }, onMapStart) {
    const scenes = SCENES.filter(({ name }) => isWanted(name, mapFilters))
    if (scenes.length === 0) return undefined
    const maps = scenes.map((scene) => {
      onMapStart(scene.name)
      return measure(scene)
    })
    return ownResults(this, maps, [...distanceFigures(maps), ...maps.flatMap(lengthFigures)])
  },
}

function measure(scene) {
  const { rings, tracks } = readScene(join(DATA_FOLDER, 'walks'), scene.name)
  const world = World.fromPolygons(rings)
  const [shortest, wide] = [0.25, 0.5].map((radius) =>
    linesFor(tracks, (from, to) => findRoute(world, from, to, { movement: 'any-angle', radius, closest: true })),
  )
  const faults = []
  const planned = linesFor(tracks, (from, to) => {
    const route = new Mind(world).plan(from, to, { closest: true })
    if (route.points.length === 0) faults.push(route.message)
    return route
  })
  return {
    ...scene,
    tracks: tracks.length,
    gaps: { shortest: meanGap(shortest, tracks), wide: meanGap(wide, tracks), mind: meanGap(planned, tracks) },
    lengths: { people: lengthRatios(tracks, shortest), mind: lengthRatios(planned, shortest) },
    contestants: [{ name: 'wayfolk', ours: true, faults, faultCount: faults.length }],
  }
}

function distanceFigures(maps) {
  const figure = (label, scenes, most) => {
    const share = mean(scenes.map(({ gaps }) => gaps.mind / gaps.shortest))
    const measured = `${share.toFixed(2)}× the shortest's`
    return { label: `Distance from people, ${label}`, measured, target: `at most ${most}×`, met: share <= most }
  }
  const walled = maps.filter(({ isRoom }) => !isRoom)
  const names = walled.map(({ name }) => name).join(' and ')
  return [
    ...(walled.length > 0 ? [figure(names, walled, MOST_DISTANCE.walled)] : []),
    ...maps.filter(({ isRoom }) => isRoom).map((room) => figure(room.name, [room], MOST_DISTANCE.room)),
  ]
}

/** By every recorded point, so the sway of people's heads counts as length. */
function lengthFigures({ name, lengths: { people, mind } }) {
  return {
    label: `Length over the shortest, ${name}`,
    measured: `${mind.raw.toFixed(3)}×`,
    target: `${people.raw.toFixed(3)}× ± ${MOST_LENGTH_GAP}`,
    met: Math.abs(mind.raw - people.raw) <= MOST_LENGTH_GAP,
  }
}
