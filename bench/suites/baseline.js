import { wayfolk, wayfolkPrepared } from '../contestants/entrants.js'
import { multipleFigure } from '../harness/multiples.js'
import { runSuite } from '../harness/run-suite.js'
import { eightNeighbors } from './eight-neighbors.js'

const AT_MOST = 1.1

/** The contest of `eight`, with the build that `--baseline` names as the only peer. */
export const baseline = {
  name: 'baseline',
  title: 'Against an earlier build',
  async run(settings, onMapStart) {
    if (settings.baseline === undefined) return undefined
    const entrants = [wayfolk, wayfolkPrepared].flatMap((entrant) => [
      entrant,
      { module: entrant.module, options: { ...entrant.options, baseline: settings.baseline } },
    ])
    const suite = { ...eightNeighbors, name: this.name, title: this.title, entrants, comparisons: [], limits: [] }
    const results = await runSuite(suite, { ...settings, onlyWayfolk: false }, onMapStart)
    return results && { ...results, figures: figuresOf(results.maps) }
  },
}

function figuresOf(maps) {
  const ourNames = maps[0].contestants.filter(({ ours }) => ours).map(({ name }) => name)
  return ourNames.map((ours) => {
    const ratios = maps.map(({ name, contestants }) => {
      const earlier = contestants.find((peer) => peer.name === ours.replace('wayfolk', 'baseline'))
      return { map: name, ratio: 1 / earlier.timesSlowerThan[ours] }
    })
    return multipleFigure(`Time of ${ours} on the plain map`, ratios, AT_MOST)
  })
}
