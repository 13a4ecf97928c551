import { formatNumber, table, tableIfAny } from './format.js'

export function crowdTables({ maps }) {
  const steps = maps.flatMap((map) =>
    map.contestants.map(({ name, settingOut, underWay, routed }) => [
      map.name,
      name,
      formatNumber(settingOut),
      `${Math.floor(100 * routed)}%`,
      formatNumber(underWay),
    ]),
  )
  const meetings = maps
    .filter(({ meeting }) => meeting)
    .map(({ name, meeting }) => [name, `${meeting.arrived} of ${meeting.agents}`, meeting.seconds.toFixed(0)])
  return [
    ...tableIfAny(['Milliseconds a step', 'Library', 'Setting out', 'Routed by then', 'Under way'], steps, 2),
    ...tableIfAny(['Meeting', 'Arrived', 'Simulated seconds'], meetings),
  ]
}

export function pedestriansTables({ maps }) {
  const fixed = (...values) => values.map((value) => value.toFixed(2))
  const flows = maps
    .filter(({ flow }) => flow)
    .map(({ name, measured, flow, longestPause }) => [
      name,
      ...fixed(measured, flow.mean, flow.least, flow.most, longestPause),
    ])
  const speeds = maps
    .flatMap(({ speeds = [] }) => speeds)
    .map(({ filled, density, measured, speed }) => fixed(filled, measured, density, speed))
  const doors = maps
    .flatMap(({ doors = [] }) => doors)
    .map(({ width, mean, least, most }) => [`${width} m door`, ...fixed(mean, least, most)])
  return [
    ...tableIfAny(['People a second', 'Real', 'Mean', 'Least', 'Most', 'Longest pause, s'], flows),
    ...tableIfAny(['People a meter a second', 'Mean', 'Least', 'Most'], doors),
    ...tableIfAny(['Real people a m²', 'Real m/s', 'Simulated people a m²', 'Simulated m/s'], speeds, 0),
  ]
}

const SCENES = {
  units: '1,000 units of three sizes, building',
  orders: '2,000 units, building and orders',
  chase: '500 units chasing',
  muddyChase: 'The same with a far cell of mud',
  mindsSettingOut: '100 minds setting out',
  minds: '100 minds, building',
  mindChase: 'Ten of 100 minds chasing',
}

export function crowdEditsTables({ maps }) {
  const frames = Object.entries(SCENES).flatMap(([scene, label]) =>
    maps.map(
      ({
        name,
        frames: {
          [scene]: { mean, p99, worst },
        },
      }) => [label, name, ...[mean, p99, worst].map(formatNumber)],
    ),
  )
  const others = maps.map(({ name, quietMs, longestWait }) => [name, formatNumber(quietMs), String(longestWait)])
  return [
    table(['Milliseconds a frame', 'Map', 'Mean', '99th percentile', 'Worst'], frames, 2),
    table(['Map', 'Quiet median of 1,000 units, ms', 'Most frames until an order is obeyed'], others),
  ]
}
