/**
 * Follows steps as a stranger would: by their sides, counts and names, and by what can be seen from where they stand. It is
 * never told a step's position, and paces out its meters only where the words give a distance or a name.
 */
import assert from 'node:assert/strict'
import {
  castRay,
  clearanceAt,
  type Door,
  type GuideStep,
  lineOfSight,
  type Point,
  type Rooms,
  type World,
} from '../../src/index.js'

export type Told = Omit<GuideStep, 'position' | 'text'>

const dot = (a: Point, b: Point): number => a.x * b.x + a.y * b.y
const scaled = ({ x, y }: Point, by: number): Point => ({ x: x * by, y: y * by })
const from = (a: Point, b: Point): Point => ({ x: b.x - a.x, y: b.y - a.y })
const moved = (point: Point, way: Point, by: number): Point => ({
  ...point,
  x: point.x + way.x * by,
  y: point.y + way.y * by,
})
/** In meters. */
const PACE = 0.2
const MOST_PACES = 1000
const WINDS = ['east', 'southeast', 'south', 'southwest', 'west', 'northwest', 'north', 'northeast']

interface Seen {
  door: Door
  /** The way through it. */
  way: Point
  ahead: number
  right: number
}

export class Visitor {
  heading: Point = { x: 1, y: 0 }
  private readonly meter: number
  private readonly down: number

  constructor(
    private readonly world: World,
    private readonly plan: Rooms,
    public position: Point,
  ) {
    this.meter = 1 / world.metersPerUnit
    this.down = world.yAxis === 'up' ? -1 : 1
  }

  follow(step: Told): void {
    const { kind, side, compass } = step
    if (compass !== undefined) {
      const angle = (WINDS.indexOf(compass) * Math.PI) / 4
      this.heading = { x: Math.cos(angle), y: this.down * Math.sin(angle) }
    }
    if (kind === 'leave') this.leave(step)
    else if (kind === 'pass') this.walk(this.doorOf(step.name, side).ahead + 0.1 * this.meter)
    else if (kind === 'turn') this.turn(step)
    else if (step.through !== undefined) this.goThrough(this.choose(step))
    else if (side !== undefined) this.walk(step.meters * this.meter)
    if (step.turn !== undefined) this.heading = this.toward(step.turn)
    if (step.next !== undefined) this.turn({ kind: 'turn', side: step.next, count: 1, meters: 0 })
    if (kind === 'link') this.ride(step)
  }

  private toward(side: Told['side']): Point {
    const right = { x: -this.down * this.heading.y, y: this.down * this.heading.x }
    return { right, left: scaled(right, -1), ahead: this.heading, behind: scaled(this.heading, -1) }[side ?? 'ahead']
  }

  /** The doors and openings of this floor, each as it is come upon from here. */
  private ways(): Seen[] {
    const { position } = this
    return this.plan.doors
      .filter((door) => door.position.floor === position.floor)
      .map((door) => {
        const along = scaled(from(...door.jambs), 1 / door.width)
        const away = from(position, door.position)
        const across = { x: -along.y, y: along.x }
        const way = scaled(across, Math.sign(dot(across, away)) || 1)
        return { door, way, ahead: dot(away, this.heading), right: dot(away, this.toward('right')) }
      })
  }

  private isBetween(a: Point, b: Point, kinds: readonly Door['kind'][]): boolean {
    const sideOf = (p: Point, q: Point, r: Point): boolean => (q.x - p.x) * (r.y - p.y) > (q.y - p.y) * (r.x - p.x)
    return this.plan.doors.some(
      ({ kind, jambs: [c, d] }) =>
        c.floor === a.floor &&
        kinds.includes(kind) &&
        sideOf(c, d, a) !== sideOf(c, d, b) &&
        sideOf(a, b, c) !== sideOf(a, b, d),
    )
  }

  /** Whether the floor before a door can be seen from a point, without looking through another. */
  private sees(eye: Point, { door, way }: Seen, hiding: readonly Door['kind'][] = ['door']): boolean {
    const front = moved(door.position, way, -0.4 * this.meter)
    return lineOfSight(this.world, eye, front) && !this.isBetween(eye, front, hiding)
  }

  private isDoorAhead(spot: Point): boolean {
    const shoulders = [-0.2, 0.2].map((aside) => moved(spot, this.toward('right'), aside * this.meter))
    return shoulders.some((shoulder) =>
      this.isBetween(shoulder, moved(shoulder, this.heading, 3 * this.meter), ['door']),
    )
  }

  /** The paces straight on to a wall or a door, keeping off the walls at the sides. */
  private paces(): Point[] {
    const { world, meter, heading } = this
    const roomAt = (point: Point): number => clearanceAt(world, point, { maxDistance: 0.7 * meter })
    const paces = [this.position]
    for (let here = this.position; ; paces.push(here)) {
      const straight = moved(here, heading, PACE * meter)
      const isBrushing = (side: Told['side']): number =>
        castRay(world, straight, this.toward(side), { maxDistance: 0.5 * meter }) ? 1 : 0
      const next = moved(straight, this.toward('right'), (isBrushing('left') - isBrushing('right')) * PACE * meter)
      const isAtDoor = paces.length > 2 && this.isBetween(here, moved(straight, heading, 0.5 * meter), ['door'])
      const isOpen = (spot: Point, reach: number): boolean =>
        roomAt(spot) >= 0.25 * meter && !castRay(world, spot, heading, { maxDistance: reach * meter })
      // Round a column, or along a wall that juts out.
      const round = [-0.5, 0.5, -1, 1, -1.5, 1.5, -2, 2].map((aside) =>
        moved(here, this.toward('right'), aside * meter),
      )
      const onward = isOpen(next, 0.7)
        ? next
        : round.find((spot) => isOpen(spot, 3) && lineOfSight(world, here, spot) && !this.isDoorAhead(spot))
      if (isAtDoor || onward === undefined || paces.length > MOST_PACES) return paces
      here = onward
    }
  }

  private paceAt(paces: readonly Point[], distance: number): Point {
    return paces[Math.max(0, Math.min(paces.length - 1, Math.round(distance / this.meter / PACE)))]
  }

  private walk(distance: number): void {
    this.position = this.paceAt(this.paces(), distance)
  }

  /** What lies on one side of the way straight on, in order. */
  private beside(side: Told['side'], nearest = 0.4): Seen[] {
    const paces = this.paces()
    const farthest = (paces.length * PACE + 1) * this.meter
    return this.ways()
      .filter(({ right }) => Math.abs(right) < 6 * this.meter)
      .filter(({ way, ahead }) => dot(way, this.toward(side)) > 0.7 && ahead > nearest * this.meter && ahead < farthest)
      .filter((seen) =>
        this.sees(
          this.paceAt(paces, seen.ahead),
          seen,
          Math.abs(seen.right) > 3.5 * this.meter ? ['door', 'opening'] : ['door'],
        ),
      )
      .sort((a, b) => a.ahead - b.ahead)
  }

  private doorOf(name: string | undefined, side: Told['side']): Seen {
    const seen = this.beside(side, -1.5).find(({ door }) => door.rooms.some((id) => this.plan.rooms[id].name === name))
    assert.ok(seen, `there is no ${name} on the ${side}`)
    return seen
  }

  private choose({ side, count = 1, among = 1, after, through }: Told): Seen {
    const eyes = this.paces().filter((_, at, { length }) => (length - 1 - at) % 10 === 0)
    const inFront = (): Seen[] =>
      this.ways()
        .filter(
          (seen) =>
            dot(seen.way, this.toward(side)) > 0.7 &&
            eyes.slice(-3).some((eye) => this.sees(eye, seen)) &&
            seen.door.kind === through,
        )
        .sort((a, b) => Math.abs(a.right) - Math.abs(b.right))
        .slice(0, among)
        .sort((a, b) => a.right - b.right)
    const isBeside = side === 'left' || side === 'right'
    const beside = (): Seen[] =>
      after === undefined ? this.beside(side) : this.beside(side, this.doorOf(after, side).ahead / this.meter + 0.1)
    const choices = (isBeside ? beside() : inFront()).filter(({ door }) => door.kind === through)
    assert.ok(
      isBeside ? choices.length >= count : choices.length === among,
      `there are ${choices.length} of ${through} ${side}`,
    )
    return choices[count - 1]
  }

  private leave({ compass, count = 1, among = 1 }: Told): void {
    const exits = this.ways()
      .filter((seen) => this.sees(this.position, seen) && (compass === undefined || dot(seen.way, this.heading) > 0.85))
      .sort((a, b) => a.right - b.right)
    assert.equal(exits.length, among, 'the number of ways out')
    this.goThrough(exits[count - 1])
  }

  /** On to the middle of the corridor, or a step into the room. */
  private goThrough({ door, way }: Seen): void {
    this.position = door.position
    // A door's line can be askew. One faces squarely into the room all the same.
    const square = Math.abs(way.x) > Math.abs(way.y) ? { x: Math.sign(way.x), y: 0 } : { x: 0, y: Math.sign(way.y) }
    this.heading = dot(square, way) > 0.85 ? square : way
    const across = castRay(this.world, this.position, this.heading)?.distance ?? Infinity
    this.position = moved(this.position, this.heading, Math.min(across / 2, this.meter))
  }

  /** How far on the middle of each corridor to one side is. */
  private turnings(side: Told['side']): number[] {
    const [aside, reach] = [this.toward(side), 4 * this.meter]
    const isOpen = this.paces().map(
      (eye) =>
        !castRay(this.world, eye, aside, { maxDistance: reach }) &&
        !this.isBetween(eye, moved(eye, aside, reach), ['door']),
    )
    return [...isOpen.map(Number).join('').matchAll(/1{3,}/g)].map(
      (gap) => (gap.index + (gap[0].length - 1) / 2) * PACE * this.meter,
    )
  }

  private turn(step: Told): void {
    if (step.atEnd) this.walk(Infinity)
    else
      this.walk(
        step.count === undefined
          ? step.meters * this.meter
          : (this.turnings(step.side)[step.count - 1] ?? assert.fail('there is no such turning')),
      )
    const [{ x, y }, side] = [this.heading, this.toward(step.side)]
    this.heading = step.slight ? scaled({ x: x + side.x, y: y + side.y }, Math.SQRT1_2) : side
  }

  /** By links of that kind from the nearest one in sight. */
  private ride({ mode, floor }: Told): void {
    const ends = this.world.links
      .filter(({ kind }) => kind === mode)
      .flatMap((link) => [
        [link.from, link.to],
        [link.to, link.from],
      ])
    const isHere = (point: Point): boolean =>
      point.floor === this.position.floor && lineOfSight(this.world, this.position, point)
    const reached = new Set(ends.filter(([near]) => isHere(near)).map(([, far]) => far))
    for (const stop of reached)
      for (const [near, far] of ends)
        if (near.floor === stop.floor && near.x === stop.x && near.y === stop.y) reached.add(far)
    const stop = [...reached].find((point) => point.floor === floor)
    assert.ok(stop, `there is no ${mode} to floor ${floor} here`)
    this.position = stop
  }
}
