import { formatNumber } from '../report/format.js'

const TARGETS = { firstSooner: 3, lastSooner: 2.5, agentStepsPerSecond: 1e6, circularSeconds: 5 }

const count = (value) => value.toLocaleString('en-US')
const total = (maps, field) => maps.reduce((sum, map) => sum + map[field], 0)
const millions = (rate) => `${formatNumber(rate / 1e6)} million`
const figure = (label, measured, target, met) => ({ label, measured, target, met })

/** Each target beside what was measured, for the parts that were run. */
export function figuresOf(maps) {
  const pictures = maps.filter(({ part }) => part === 'picture')
  const turned = maps.filter(({ part }) => part === 'turned')
  const inWalls = total(maps, 'wallSteps')
  return [
    ...arrivals('Runs in pictures in which all arrive', pictures),
    ...arrivals('Generated mazes in which all arrive', turned),
    figure('Agent-steps in a wall', `${count(inWalls)} of ${count(total(maps, 'agentSteps'))}`, '0', inWalls === 0),
    ...maps.flatMap(({ teamwork }) => (teamwork ? teamworkFigures(teamwork) : [])),
    ...speedFigures(pictures),
  ]
}

function arrivals(label, maps) {
  const [arrived, runs] = [total(maps, 'arrivedRuns'), total(maps, 'runs')]
  return runs === 0 ? [] : [figure(label, `${count(arrived)} of ${count(runs)}`, 'all', arrived === runs)]
}

function teamworkFigures({ first, last, alone, lastApart }) {
  const sooner = (label, ratio, target) => figure(label, `${formatNumber(ratio)}×`, `${target}×`, ratio >= target)
  return [
    sooner('First arrival, sooner than one agent', alone / first, TARGETS.firstSooner),
    sooner('Last arrival, sooner than ten that share no markers', lastApart / last, TARGETS.lastSooner),
  ]
}

function speedFigures(pictures) {
  if (pictures.length === 0) return []
  const { name, agentStepsPerSecond: rate } = pictures.reduce((a, b) =>
    b.agentStepsPerSecond < a.agentStepsPerSecond ? b : a,
  )
  const { agentStepsPerSecond: least, circularSeconds: most } = TARGETS
  return [
    figure('Agent-steps a second, slowest picture', `${millions(rate)} (${name})`, millions(least), rate >= least),
    ...pictures
      .filter((picture) => picture.name === 'circular.jpg')
      .map(({ seconds }) =>
        figure('circular.jpg, from file to last arrival', `${formatNumber(seconds)} s`, `${most} s`, seconds <= most),
      ),
  ]
}
