/** Meetings that a crowd must get through. Each is a floor, as rings, and the options of its agents. */
const box = (left, top, right, bottom) => ring([left, top], [right, top], [right, bottom], [left, bottom])
export const ring = (...corners) => corners.map(([x, y]) => ({ x, y }))
export const times = (count, make) => Array.from({ length: count }, (_, at) => make(at))

/** Everybody on a circle goes to the opposite point. */
export function circle(count, body) {
  const radius = Math.max(5, 0.16 * count)
  const on = (angle) => ({ x: radius * Math.cos(angle), y: radius * Math.sin(angle) })
  const agents = times(count, (at) => (2 * Math.PI * at) / count).map((angle) => ({
    ...body,
    position: on(angle),
    goal: on(angle + Math.PI),
  }))
  return { rings: [box(-radius - 5, -radius - 5, radius + 5, radius + 5)], agents }
}

/** Two blocks, each as wide as the corridor, change places. */
export function streams(each, lanes, body) {
  const depth = Math.ceil(each / lanes) * 1.5
  const agents = [-1, 1].flatMap((side) =>
    times(each, (at) => {
      const [back, y] = [1.5 * Math.floor(at / lanes), (at % lanes) + 0.5]
      return { ...body, position: { x: side * (4 + back), y }, goal: { x: -side * (8 + 2 * depth - back), y } }
    }),
  )
  return { rings: [box(-10 - 2 * depth, 0, 10 + 2 * depth, lanes)], agents }
}

/** Four blocks cross where two corridors do. */
export function junction(each, lanes, body) {
  const depth = Math.ceil(each / lanes) * 1.5
  const [half, far] = [lanes / 2, lanes + 6 + 2 * depth]
  const turned = (turns, x, y) => (turns === 0 ? { x, y } : turned(turns - 1, -y, x))
  const agents = times(4, (turns) =>
    times(each, (at) => {
      const [back, y] = [1.5 * Math.floor(at / lanes), (at % lanes) + 0.5 - half]
      return { ...body, position: turned(turns, -lanes - 2 - back, y), goal: turned(turns, far - 2 - back, y) }
    }),
  )
  const arms = times(4, (turns) => [turned(turns, far, -half), turned(turns, far, half), turned(turns, half, half)])
  return { rings: [arms.flat()], agents: agents.flat() }
}
