import { COUNT, KINDS, TEAMS, timeOfRun, timesOfSaving } from '../games/teams.js'
import { ourResult, ownResults } from '../harness/own-results.js'
import { isWanted } from '../harness/sampling.js'
import { median } from '../harness/statistics.js'
import { times } from '../report/format.js'

/** In cells. On the small map each walker keeps a table of its whole way, and on the large one only of its next leg. */
const SIDES = { full: [60, 200], quick: [200] }
const ROUNDS = { full: 3, quick: 1 }
const SAMPLES = 15
const MOST_STEPS_TO_SAVE = 5
const MOST_TIMES_ONE_TEAM = 1.5

/** What it costs a game to give teams their own doors, and to save and restore its agents. */
export const games = {
  name: 'games',
  title: 'Agents in a game',
  run({ mapFilters, seed, quick }, onMapStart) {
    const length = quick ? 'quick' : 'full'
    const maps = []
    for (const kind of KINDS)
      for (const side of SIDES[length])
        for (const hasRallies of [false, true]) {
          const name = `${kind.name}, ${side} × ${side}, ${hasRallies ? `${TEAMS} goals` : 'own goals'}`
          if (!isWanted(name, mapFilters)) continue
          onMapStart(name)
          maps.push({ name, kind: kind.name, ...measure(kind, side, { hasRallies, seed }, ROUNDS[length]) })
        }
    return maps.length === 0 ? undefined : ownResults(this, maps, figuresOf(maps), { seed })
  },
}

function measure(kind, side, options, rounds) {
  // A game that rolls back compiles this code in its first seconds.
  timesOfSaving(kind, side, { ...options, teams: TEAMS, seed: options.seed + 1 }, SAMPLES)
  const { faults, ...saving } = timesOfSaving(kind, side, { ...options, teams: TEAMS }, SAMPLES)
  const runs = Array.from({ length: rounds }, () =>
    [1, TEAMS].map((teams) => timeOfRun(kind, side, { ...options, teams })),
  )
  const [oneTeam, allTeams] = [0, 1].map((at) => median(runs.map((run) => run[at])))
  return { ...saving, oneTeam, allTeams, contestants: [ourResult('wayfolk', faults)] }
}

function figuresOf(maps) {
  return KINDS.flatMap(({ name }) => {
    const own = maps.filter(({ kind }) => kind === name)
    const worst = (label, ratioOf, most) => {
      const ratio = Math.max(...own.map(ratioOf))
      return {
        label: `${name}: ${label}, worst scene`,
        measured: times(ratio),
        target: times(most),
        met: ratio <= most,
      }
    }
    const count = COUNT.toLocaleString('en')
    if (own.length === 0) return []
    return [
      worst(`saving ${count} against a step`, ({ save, step }) => save / step, MOST_STEPS_TO_SAVE),
      worst(`restoring ${count} against a step`, ({ restore, step }) => restore / step, MOST_STEPS_TO_SAVE),
      worst('eight teams with their own doors against one', (map) => map.allTeams / map.oneTeam, MOST_TIMES_ONE_TEAM),
    ]
  })
}
