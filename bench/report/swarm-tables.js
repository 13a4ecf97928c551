import { formatNumber, table } from './format.js'

const whole = (value) => (value === undefined ? '' : Math.round(value).toLocaleString('en-US'))

export function swarmTables({ maps }) {
  const rows = maps.map(({ name, runs, arrivedRuns, firstArrival, lastArrival, seconds, agentStepsPerSecond }) => [
    name,
    `${whole(arrivedRuns)} of ${whole(runs)}`,
    whole(firstArrival),
    whole(lastArrival),
    ...(seconds === undefined ? ['', ''] : [seconds, agentStepsPerSecond / 1e6].map(formatNumber)),
  ])
  const header = [
    'Ten agents',
    'All arrive',
    'Steps to first',
    'Steps to last',
    'Seconds',
    'Million agent-steps a second',
  ]
  const traced = maps.filter(({ seamstress }) => seamstress)
  return [
    table(header, rows),
    ...maps.filter(({ teamwork }) => teamwork).map(teamworkTable),
    ...(traced.length > 0 ? [seamstressTable(traced)] : []),
  ]
}

function seamstressTable(maps) {
  const header = [
    'Lines sensed',
    'Outline',
    'After Seamstress',
    'Merged',
    'Merged without it',
    'Seamstress, ms',
    'Merging, ms',
    'Merging without it, ms',
  ]
  const rows = maps.map(({ name, seamstress: { withIt, without } }) => [
    name,
    ...[without.sewn, withIt.sewn, withIt.merged, without.merged].map(whole),
    ...[withIt.sewing, withIt.merging, without.merging].map(formatNumber),
  ])
  return table(header, rows)
}

function teamworkTable({ name, teamwork: { first, last, alone, lastApart } }) {
  return table(
    [name, 'Mean steps'],
    [
      ['One agent', whole(alone)],
      ['First of ten that share markers', whole(first)],
      ['Last of ten that share markers', whole(last)],
      ['Last of ten that share none', whole(lastApart)],
    ],
  )
}
