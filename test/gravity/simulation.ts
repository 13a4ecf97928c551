/** A small platform game, which shares no code with the library. A position is [x, y, up], of the feet, in cells. */

const TICK = 1 / 256
const HALF_WIDTH = 0.3
const HEAD_CLEARANCE = 0.25
/** Touching is no collision. */
const SKIN = 1e-6

export class Game {
  constructor(level, { height }) {
    this.level = level
    this.height = height - HEAD_CLEARANCE
    this.inVoxels = level.kind === 'voxel'
    this.top = (level.size.layers ?? level.size.rows) - 1
    this.shut = new Set()
    for (const { from, to, kind } of level.boundaries) {
      this.shut.add(`${this.placeOf(to)} ${this.placeOf(from)}`)
      if (kind === 'wall') this.shut.add(`${this.placeOf(from)} ${this.placeOf(to)}`)
    }
  }

  placeOf({ x, y, z }) {
    return this.inVoxels ? [x, y, z] : [x, 0, this.top - y]
  }

  terrainAt([x, y, up]) {
    if (up < 0) return 'ground'
    const height = Math.min(up, this.top)
    const terrain = this.level.terrainAt(this.inVoxels ? { x, y, z: height } : { x, y: this.top - height })
    return up > this.top && terrain !== 'wall' ? 'ground' : terrain
  }

  cellsAt([x, y, up]) {
    const span = (low, high) =>
      Array.from(
        { length: Math.floor(high - SKIN) - Math.floor(low + SKIN) + 1 },
        (_, at) => Math.floor(low + SKIN) + at,
      )
    const across = (middle) => span(middle + 0.5 - HALF_WIDTH, middle + 0.5 + HALF_WIDTH)
    return across(x).flatMap((column) =>
      across(y).flatMap((row) => span(up, up + this.height).map((level) => [column, row, level])),
    )
  }

  holdsUp([x, y, up]) {
    const below = [x, y, up - 1]
    return ['wall', 'platform'].includes(this.terrainAt(below)) || this.shut.has(`${[x, y, up]} ${below}`)
  }

  /** Flies with a speed upward, and steers along a line between two times. Returns its track, up to where it lands or has hold of `ladder`. */
  fly(from, { launch, line, start, end }, ladder) {
    const track = [from]
    let [speed, cells] = [launch, this.cellsAt(from)]
    let hasLeft = launch > 0
    for (let time = 0, place = from; time < 60; ) {
      // A tick ends where the steering changes, and where the feet leave a ledge or come down to a cell's top.
      const marks = [start, end, launch, start + (end - start) * (0.5 + HALF_WIDTH)].filter(
        (mark) => mark > time + 1e-12,
      )
      const toNextLevel = speed + Math.sqrt(speed * speed + 2 * (place[2] - Math.ceil(place[2] - SKIN) + 1))
      const tick = Math.min(TICK, toNextLevel, ...marks.map((mark) => mark - time))
      const feet = cells.filter((cell) => cell[2] === Math.floor(place[2] + SKIN))
      // A ladder's rung or top bears one who does not let go of it.
      hasLeft ||= end === start || !feet.some(([x, y]) => x === from[0] && y === from[1])
      const share = time >= start - 1e-12 && time < end - 1e-12 ? tick / (end - start) : 0
      const up = hasLeft ? place[2] + speed * tick - (tick * tick) / 2 : place[2]
      if (hasLeft) speed -= tick
      const next = [place[0] + line[0] * share, place[1] + line[1] * share, up]
      const level = Math.floor(place[2] + SKIN)
      if (
        up < level + SKIN / 2 &&
        speed < 0 &&
        up < place[2] &&
        time + tick > launch &&
        (up < level - SKIN || place[2] > level + SKIN)
      ) {
        const [x, y] = place[2] > level + SKIN ? next : place
        const under = this.cellsAt([x, y, level]).filter((cell) => cell[2] === level)
        if (level === ladder || under.some((cell) => this.holdsUp(cell))) return [...track, [x, y, level]]
      }
      const before = cells
      cells = this.cellsAt(next)
      if (`${before}` !== `${cells}`) this.checkEntry(before, cells, next)
      track.push(next)
      place = next
      time += tick
    }
    throw new Error('It never landed.')
  }

  checkEntry(before, cells, place) {
    const old = new Set(before.map(String))
    for (const cell of cells) {
      if (old.has(`${cell}`)) continue
      if (this.terrainAt(cell) === 'wall') throw new Error(`At ${place} it touches the wall ${cell}.`)
      const crossed = before.find((other) => this.shut.has(`${other} ${cell}`))
      const above = [cell[0], cell[1], cell[2] + 1]
      const isCut =
        cells.some((other) => `${other}` === `${above}`) &&
        this.shut.has(`${cell} ${above}`) &&
        this.shut.has(`${above} ${cell}`)
      if (crossed || isCut) throw new Error(`At ${place} it touches a thin wall of ${cell}.`)
    }
  }
}

/** What a player would have to do to follow an arc: how hard to jump, and when to steer. Gravity is 1. */
export function controlsFor(arc, isDrop) {
  const [first, last] = [arc[0], arc.at(-1)]
  const line = [last[0] - first[0], last[1] - first[1]]
  const distance = Math.hypot(...line)
  if (isDrop) return { launch: 0, line, start: 0, end: distance, peak: 0 }
  const peak = Math.max(...arc.map((point) => point[2] - first[2]))
  const top = arc.findIndex((point) => point[2] - first[2] === peak)
  const launch = Math.sqrt(2 * peak)
  const timeOf = (at) => launch + Math.sign(at - top) * Math.sqrt(2 * (peak - arc[at][2] + first[2]))
  const isOver = (end) => (point) => Math.hypot(point[0] - end[0], point[1] - end[1]) < 1e-9
  const [start, end] =
    distance === 0 ? [0, 0] : [arc.findLastIndex(isOver(first)), arc.findIndex(isOver(last))].map(timeOf)
  return { launch, line, start, end, peak }
}
