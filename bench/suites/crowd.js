import { importLibrary } from '../contestants/library.js'
import { circle, junction, streams } from '../crowd/scenes.js'
import { readScenarios } from '../grid/moving-ai.js'
import { ownResults } from '../harness/own-results.js'
import { isWanted, seededRandom } from '../harness/sampling.js'
import { formatNumber } from '../report/format.js'

const { Crowd, World } = await importLibrary('wayfolk')

const LEAST_ADVANTAGE = 5
const MOST_MS_FOR_10000 = 16
/** The cost of an agent among 100,000, over that among 10,000, that still counts as linear: the larger crowd outgrows the caches. */
const MOST_GROWTH = 1.5
const LONGEST_MEETING = 300

/** Its steps are no queries, so it runs itself. */
export const crowd = {
  name: 'crowd',
  title: 'Crowds',
  async run({ quick, mapFilters }, onMapStart) {
    // Loaded late, as recast-navigation starts its WebAssembly on import.
    const { BODY, recast, wayfolk } = await import('../crowd/racers.js')
    const { openFloor, race, tripsOn } = await import('../crowd/race.js')
    const racing = (floor, mapOf, agents, racers) => [
      `${agents} on ${floor}`,
      () => {
        const map = mapOf(agents)
        return { agents, contestants: race(racers, map, tripsOn(map, agents, seededRandom(1)), racers.length === 1) }
      },
    ]
    const den = () => readScenarios({ mapFilters: ['den520d'], mostMaps: 1 })[0].map
    const parts = [
      ...(quick ? [1000] : [1000, 5000]).flatMap((agents) => [
        racing('open floor', openFloor, agents, [wayfolk, recast]),
        racing('den520d', den, agents, [wayfolk, recast]),
      ]),
      ...(quick ? [10_000] : [10_000, 100_000]).map((agents) => racing('open floor', openFloor, agents, [wayfolk])),
      ['circle of 250', () => meet(circle(250, BODY))],
      ['two streams of 60', () => meet(streams(60, 5, BODY))],
      ['junction of four times 32', () => meet(junction(32, 4, BODY))],
    ].filter(([name]) => isWanted(name, mapFilters))
    if (parts.length === 0) return undefined
    race([wayfolk, recast], openFloor(300), tripsOn(openFloor(300), 300, seededRandom(2)))
    const maps = parts.map(([name, measure]) => {
      onMapStart(name)
      return { name, ...measure() }
    })
    return ownResults(this, maps, figuresOf(maps))
  },
}

function meet({ rings, agents }) {
  const crowd = new Crowd(World.fromPolygons(rings))
  for (const agent of agents) crowd.add(agent)
  let arrived = 0
  while (arrived < agents.length && crowd.time < LONGEST_MEETING) {
    crowd.step(1 / 30)
    arrived = crowd.ids.filter((id) => crowd.agent(id).state === 'arrived').length
  }
  return { meeting: { agents: agents.length, arrived, seconds: crowd.time }, contestants: [] }
}

function figuresOf(maps) {
  const msFor = (count) => maps.find(({ agents }) => agents === count)?.contestants[0].underWay
  return maps.map(({ name, agents, meeting, contestants: [ours, peer] }) => {
    const figure = (label, measured, target, met) => ({ label: `${label}, ${name}`, measured, target, met })
    if (meeting) return figure('Arrived', String(meeting.arrived), 'all', meeting.arrived === meeting.agents)
    if (peer) {
      const ratio = peer.underWay / ours.underWay
      return figure(
        'Crowd step against recast-navigation',
        `${formatNumber(ratio)}×`,
        `${LEAST_ADVANTAGE}×`,
        ratio >= LEAST_ADVANTAGE,
      )
    }
    const measured = `${formatNumber(ours.underWay)} ms`
    const most =
      agents === 10_000 ? MOST_MS_FOR_10000 : (MOST_GROWTH * (msFor(10_000) ?? MOST_MS_FOR_10000) * agents) / 10_000
    const target = agents === 10_000 ? `${most} ms` : `linear: ${formatNumber(most)} ms at ${MOST_GROWTH}× an agent`
    return figure('Crowd step', measured, target, ours.underWay <= most)
  })
}
