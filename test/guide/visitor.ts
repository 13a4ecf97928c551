/**
 * Follows steps as a stranger would: by their sides, counts and names, and by what can be seen from where they stand. It is
 * never told a step's position, and paces out its meters only where the words give a distance or a name.
 */
import assert from 'node:assert/strict'
import {
  castRay,
  clearanceAt,
  type Door,
  findRoute,
  type GuideStep,
  lineOfSight,
  type Point,
  type Room,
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
  /** In meters: how far it has stepped on from the door that it came through, if it has done nothing else since. */
  private inside = 0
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
    else if (step.across !== undefined) this.cross(step)
    else if (step.through !== undefined)
      for (let left = step.doors ?? 1; left > 0; left--) this.goThrough(this.choose(step))
    else if (side !== undefined) this.approach(step)
    if (step.turn !== undefined) this.face(step.turn, 0, 2.5)
    // The first turning is not the way back into the room.
    if (step.next !== undefined && step.next === step.turn && this.turnings(step.next)[0] < this.meter)
      this.walk(2 * this.meter)
    if (step.next !== undefined) this.turn({ kind: 'turn', side: step.next, count: 1, meters: 0 })
    if (kind === 'link') this.ride(step)
  }

  private toward(side: Told['side']): Point {
    const right = { x: -this.down * this.heading.y, y: this.down * this.heading.x }
    return { right, left: scaled(right, -1), ahead: this.heading, behind: scaled(this.heading, -1) }[side ?? 'ahead']
  }

  /** The doors and openings of this floor, each as it is come upon from here. */
  private ways(paces: readonly Point[] = [this.position]): Seen[] {
    const { position } = this
    return this.plan.doors
      .filter((door) => door.position.floor === position.floor)
      .map((door) => {
        const along = scaled(from(...door.jambs), 1 / door.width)
        const ahead = dot(from(position, door.position), this.heading)
        const away = from(this.paceAt(paces, ahead), door.position)
        const across = { x: -along.y, y: along.x }
        const way = scaled(across, Math.sign(dot(across, away)) || 1)
        return { door, way, ahead, right: dot(away, this.toward('right')) }
      })
  }

  private between(a: Point, b: Point, kinds: readonly Door['kind'][]): Door | undefined {
    const sideOf = (p: Point, q: Point, r: Point): boolean => (q.x - p.x) * (r.y - p.y) > (q.y - p.y) * (r.x - p.x)
    return this.plan.doors.find(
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
    return lineOfSight(this.world, eye, front) && !this.between(eye, front, hiding)
  }

  private isDoorAhead(spot: Point): boolean {
    const shoulders = [-0.2, 0.2].map((aside) => moved(spot, this.toward('right'), aside * this.meter))
    return shoulders.some((shoulder) => this.between(shoulder, moved(shoulder, this.heading, 3 * this.meter), ['door']))
  }

  private canReach(a: Point, b: Point): boolean {
    return lineOfSight(this.world, a, b) && !this.between(a, b, ['door'])
  }

  /** The paces straight on to a wall or a door, keeping off the walls. The way may shift to one side by so many meters. */
  private paces(shift = 3.25): Point[] {
    const { world, meter, heading } = this
    const right = this.toward('right')
    const isOpen = (spot: Point, reach: number): boolean =>
      clearanceAt(world, spot, { maxDistance: 0.7 * meter }) >= 0.25 * meter &&
      !castRay(world, spot, heading, { maxDistance: reach * meter })
    const asides = Array.from({ length: 4 * shift }, (_, at) => [-(at + 1) / 4, (at + 1) / 4]).flat()
    const paces = [this.position]
    for (let here = this.position; ; paces.push(here)) {
      const straight = moved(here, heading, PACE * meter)
      const isBrushing = (side: Told['side']): number =>
        castRay(world, straight, this.toward(side), { maxDistance: 0.5 * meter }) ? 1 : 0
      const next = moved(straight, right, (isBrushing('left') - isBrushing('right')) * PACE * meter)
      const door = paces.length > 2 ? this.between(here, moved(straight, heading, 0.5 * meter), ['door']) : undefined
      const isAtDoor = door !== undefined && Math.abs(dot(from(...door.jambs), heading)) < door.width / 2
      // Round a column, or along a wall that juts out.
      const leadsOn = (spot: Point): boolean =>
        isOpen(spot, 3) &&
        !this.isDoorAhead(spot) &&
        [here, paces.at(-8) ?? here].some((eye) => this.canReach(eye, spot))
      const onward =
        !door && isOpen(next, 0.7) ? next : asides.map((by) => moved(straight, right, by * meter)).find(leadsOn)
      if (isAtDoor || onward === undefined || paces.length > MOST_PACES) return paces
      here = onward
    }
  }

  private paceAt(paces: readonly Point[], distance: number): Point {
    return paces[Math.max(0, Math.min(paces.length - 1, Math.round(distance / this.meter / PACE)))]
  }

  private walk(distance: number): void {
    const paces = this.paces()
    const [end, left] = [this.paceAt(paces, distance), distance - paces.length * PACE * this.meter]
    const beyond = moved(end, this.heading, 1.2 * this.meter)
    this.inside = 0
    this.position = end
    // A door across the way may go untold.
    if (left < 3 * this.meter || !this.between(end, beyond, ['door'])) return
    this.position = beyond
    this.walk(left - 1.2 * this.meter)
  }

  /** What lies on one side of the way straight on, in order. */
  private beside(side: Told['side'], nearest = 0.4 - this.inside): Seen[] {
    const paces = this.paces()
    const farthest = (paces.length * PACE + 1) * this.meter
    return this.ways(paces)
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
    const paces = this.paces()
    const eyes = paces.filter((_, at, { length }) => (length - 1 - at) % 10 === 0)
    const inFront = (): Seen[] =>
      this.ways(paces.slice(0, Math.max(1, paces.length - 3)))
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

  private roomAt(point: Point): Room | undefined {
    const isIn = (ring: readonly Point[]): boolean =>
      ring.filter((a, at) => {
        const b = ring.at(at - 1) as Point
        return a.y > point.y !== b.y > point.y && point.x < a.x + ((b.x - a.x) * (point.y - a.y)) / (b.y - a.y)
      }).length %
        2 ===
      1
    return this.plan.rooms.find(
      ({ floor, outline, holes }) => floor === point.floor && isIn(outline) && !holes.some(isIn),
    )
  }

  private get room(): Room {
    const near = [
      [0, 0],
      [0, 1],
      [0, -1],
      [1, 0],
      [-1, 0],
    ].map(([x, y]) => this.roomAt(moved(this.position, { x, y }, 0.3 * this.meter)))
    return near.find(Boolean) ?? assert.fail('this is no room')
  }

  /** The ways out of a room, wherever in it they are. */
  private exitsOf(room: Room): Seen[] {
    return this.ways()
      .filter(({ door }) => door.rooms.includes(room.id))
      .map((seen) => {
        const sideIn = (by: number): number => {
          const id = this.roomAt(moved(seen.door.position, seen.way, by * this.meter))?.id
          return id === room.id ? -by : seen.door.rooms.includes(id as number) ? by : 0
        }
        return { ...seen, way: scaled(seen.way, Math.sign([0.3, -0.3, 0.6, -0.6].map(sideIn).find(Boolean) ?? 1)) }
      })
  }

  private leave({ compass, through, count = 1, among = 1 }: Told): void {
    const fits = ({ door, way }: Seen): boolean => door.kind === through && (!compass || dot(way, this.heading) > 0.85)
    let ways = this.exitsOf(this.room)
    // From a flight of stairs or a nook, on to where the door is.
    for (const rooms = new Set([this.room.id]); !ways.some(fits); ) {
      const next = ways
        .flatMap(({ door }) => (door.kind === 'opening' ? door.rooms : []))
        .filter((id) => !rooms.has(id) && rooms.add(id))
      assert.ok(next.length > 0, 'there is no way out')
      ways = next.flatMap((id) => this.exitsOf(this.plan.rooms[id]))
    }
    const exits = ways.filter(fits).sort((a, b) => a.right - b.right)
    assert.equal(exits.length, among, 'the number of ways out')
    this.goThrough(exits[count - 1])
  }

  private cross({ across, side, through, count = 1, among = 1 }: Told): void {
    const ahead = this.paces().map((pace) => this.roomAt(pace))
    const hall = ahead.find((room) => (across === true ? room?.kind === 'room' : room?.name === across))
    assert.ok(hall, `there is no ${across} to cross`)
    const wall = this.toward(side)
    const rankOf = ({ ahead, right }: Seen): number => (side === 'ahead' ? right : side === 'behind' ? -right : ahead)
    const exits = this.exitsOf(hall)
      .filter(({ door, way }) => door.kind === through && dot(way, wall) > Math.SQRT1_2)
      .sort((a, b) => rankOf(a) - rankOf(b))
    assert.equal(exits.length, among, 'the number of ways out')
    this.goThrough({ ...exits[count - 1], way: wall })
  }

  /** Turns to one side, where the view that way is longest from so many meters back to so many on. */
  private face(side: Told['side'], back: number, on: number): void {
    const [aside, { heading, meter }] = [this.toward(side), this]
    this.inside = 0
    const spots = this.paces(0).slice(0, 1 + on / PACE)
    for (let gone = PACE; gone <= back; gone += PACE) spots.push(moved(this.position, heading, -gone * meter))
    const viewFrom = (spot: Point): number => {
      if (!this.canReach(this.position, spot)) return 0
      const views = [-0.3, 0, 0.3].map((by) => {
        const eye = moved(spot, heading, by * meter)
        const isShut = !lineOfSight(this.world, spot, eye)
        const view = isShut ? 0 : (castRay(this.world, eye, aside, { maxDistance: 8 * meter })?.distance ?? 8 * meter)
        return this.between(eye, moved(eye, aside, Math.min(view, meter)), ['door']) ? 0 : view
      })
      return Math.min(...views) - Math.hypot(spot.x - this.position.x, spot.y - this.position.y)
    }
    this.position = spots.reduce((best, spot) => (viewFrom(spot) > viewFrom(best) ? spot : best))
    // Where a slanted door or corridor meets a straight one, the way on is half a turn off.
    const viewOf = (way: Point): number => castRay(this.world, this.position, way)?.distance ?? Infinity
    const halves = [heading, scaled(heading, -1)].map((way) => scaled(moved(aside, way, 1), Math.SQRT1_2))
    const isSlanted = Math.abs(aside.x * aside.y) > 0.3
    this.heading = (isSlanted && halves.find((way) => viewOf(way) > 3 * viewOf(aside))) || aside
  }

  /** On to the middle of the corridor, or a step into the room. */
  private goThrough({ door, way }: Seen): void {
    this.position = door.position
    // A door's line can be askew. One faces squarely into the room all the same.
    const square = Math.abs(way.x) > Math.abs(way.y) ? { x: Math.sign(way.x), y: 0 } : { x: 0, y: Math.sign(way.y) }
    this.heading = dot(square, way) > 0.85 ? square : way
    const across = castRay(this.world, this.position, this.heading)?.distance ?? Infinity
    this.inside = Math.min(across / 2 / this.meter, door.kind === 'door' ? 1 : 0.3)
    this.position = moved(this.position, this.heading, this.inside * this.meter)
  }

  /** How far on the middle of each corridor to one side is. */
  private turnings(side: Told['side']): number[] {
    const [aside, reach] = [this.toward(side), 4 * this.meter]
    const isOpen = this.paces().map(
      (eye) =>
        !castRay(this.world, eye, aside, { maxDistance: reach }) &&
        !this.between(eye, moved(eye, aside, reach), ['door']),
    )
    return [...isOpen.map(Number).join('').matchAll(/1{3,}/g)].map(
      (gap) => (gap.index + (gap[0].length - 1) / 2) * PACE * this.meter,
    )
  }

  private turn(step: Told): void {
    if (step.atEnd) this.position = this.paces(2).at(-1) as Point
    else
      this.walk(
        step.count === undefined
          ? step.meters * this.meter
          : (this.turnings(step.side)[step.count - 1] ?? assert.fail('there is no such turning')),
      )
    const [{ x, y }, side] = [this.heading, this.toward(step.side)]
    if (step.slight) this.heading = scaled({ x: x + side.x, y: y + side.y }, Math.SQRT1_2)
    else this.face(step.side, ...(step.count === undefined ? [3, 2] : [0.6, 0.6]))
    if (step.sharp) {
      this.walk(this.meter)
      this.face(step.side, 0, 2)
    }
  }

  /** Whether a point is within so many meters' walk, with no door between. */
  isAtHand(point: Point, meters: number): boolean {
    const { world, position, meter } = this
    if (point.floor !== position.floor || Math.hypot(point.x - position.x, point.y - position.y) > meters * meter)
      return false
    const { points, length } = findRoute(world, position, point, { movement: 'any-angle' })
    return (
      (length ?? Infinity) <= meters * meter &&
      points.slice(1).every((next, at) => !this.between(points[at], next, ['door']))
    )
  }

  /** To a place without a door, whose sign must be close by and not on the other side. */
  private approach({ kind, name, side, meters }: Told): void {
    this.walk(meters * this.meter)
    const sign = this.world.places.find((place) => place.name === name && this.isAtHand(place.position, 5))
    if (
      kind === 'arrive' &&
      sign &&
      (side === 'ahead' || dot(from(this.position, sign.position), this.toward(side)) > 0)
    )
      this.position = sign.position
  }

  /** By links of that kind from one that is close by. */
  private ride({ mode, floor }: Told): void {
    const ends = this.world.links
      .filter(({ kind }) => kind === mode)
      .flatMap((link) => [
        [link.from, link.to],
        [link.to, link.from],
      ])
    const isHere = (point: Point): boolean => this.isAtHand(point, 8)
    const reached = new Set(ends.filter(([near]) => isHere(near)).map(([, far]) => far))
    for (const stop of reached)
      for (const [near, far] of ends)
        if (near.floor === stop.floor && near.x === stop.x && near.y === stop.y) reached.add(far)
    const stop = [...reached].find((point) => point.floor === floor)
    assert.ok(stop, `there is no ${mode} to floor ${floor} here`)
    this.position = stop
  }
}
