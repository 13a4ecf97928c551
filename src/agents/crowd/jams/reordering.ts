/**
 * The last resort for a few bodies that have long given way to each other in vain. Giving way looks at two at a time, and a third can
 * undo what those have gained. Here their `StandingRoom` is solved as one puzzle, and they are led from spot to spot.
 */
import type { Archive, Transfer } from '../../../base/archive.js'
import { distanceBetween, type Point, transferPoints } from '../../../geometry/point.js'
import { NONE, type Slide, transferSlides } from '../../puzzles/pebbles.js'
import { solvePuzzle } from '../../puzzles/push-and-swap.js'
import { isFixed, touchOf } from '../bodies.js'
import type { CrowdState } from '../crowd-state.js'
import { endOf, STRIDE, splicedPath } from '../guidance/path.js'
import type { Member, Yielding } from '../member.js'
import type { GivingWay } from './giving-way.js'
import { MOST_PUZZLED, StandingRoom } from './standing-room.js'

/** In seconds: how long giving way is left to try. The wait is longer by as much after each puzzle, up to so many times. */
const PATIENCE = 20
const LONGEST_WAIT = 8
/** One who has made way for the same other this often has tried each kind of refuge. */
const VAIN_YIELDS = 3
/** So often must one be pushed off its goal before that counts as going round in circles. */
const VAIN_RETURNS = 8
/** In radii: how far it looks for the widest body of a jam. */
const JAM_REACH = 12
/** As a share of the distance at which two touch: goals that are nearer than this overlap. */
const OVERLAPPING = 0.9
/** In the widest body's radii: the least spacing of the spots. */
const TIGHTEST = 2.2
/** In spacings: how near counts as on a spot, and how far a body could have walked before a step counts as failed. */
const ON_SPOT = 0.2
const LONGEST_STEP = 12
/** In seconds: what a step may take besides, for one that is slow to start or turn. */
const GRACE = 3

interface Reshuffle {
  readonly members: readonly Member[]
  readonly spots: readonly Point[]
  readonly spacing: number
  readonly since: number
  /** Those that are still to be made, and when the last one was. */
  slides: readonly Slide<Member>[]
  movedAt: number
}

export class Reordering {
  private reshuffles: Reshuffle[] = []
  /** It tries one puzzle in a step at most. */
  private triedAt = -Infinity

  constructor(
    private readonly crowdState: CrowdState,
    private readonly givingWay: GivingWay,
  ) {}

  /** For one who has a path of its own, after each check. Says whether it is being led now. */
  consider(member: Member): boolean {
    const { time } = this.crowdState
    const { progress, puzzles } = member
    if (time < Math.max(member.orderedAt + PATIENCE, member.puzzlesAt) || time === this.triedAt) return false
    if (!this.isStuck(member) || member.within > 0 || progress.slowChecks === 0) return false
    this.triedAt = time
    member.puzzlesAt = time + PATIENCE * Math.min(LONGEST_WAIT, ++member.puzzles)
    const reshuffle = this.solve(member, puzzles % 2 === 0)
    if (reshuffle === undefined) return false
    for (const one of reshuffle.members) this.givingWay.enlist(one)
    this.reshuffles.push(reshuffle)
    return true
  }

  lead(): void {
    if (this.reshuffles.length === 0) return
    this.reshuffles = this.reshuffles.filter((reshuffle) => {
      if (this.holds(reshuffle) && this.advance(reshuffle)) return true
      for (const member of reshuffle.members) if (member.isLed && this.isPresent(member)) this.givingWay.release(member)
      return false
    })
  }

  transfer(archive: Archive, transferMember: Transfer<Member>): void {
    this.reshuffles = archive.list(this.reshuffles, (_, reshuffle) => ({
      members: archive.list(reshuffle?.members, transferMember),
      spots: transferPoints(archive, reshuffle?.spots),
      spacing: archive.number(reshuffle?.spacing),
      since: archive.number(reshuffle?.since),
      slides: transferSlides(archive, reshuffle?.slides, transferMember),
      movedAt: archive.number(reshuffle?.movedAt),
    }))
  }

  private isStuck({ mostYields, displacements, progress }: Member): boolean {
    return (
      mostYields >= VAIN_YIELDS || displacements >= VAIN_RETURNS || this.crowdState.time - progress.gainedAt > PATIENCE
    )
  }

  /** Spots on the map's cells find each niche of a map of squares. Tighter ones may find room where those do not. */
  private roomOf(member: Member, isOnCells: boolean): StandingRoom | undefined {
    const { crowdState } = this
    const { bodies } = crowdState
    const { radii } = bodies
    const near = crowdState
      .membersNear(member, JAM_REACH * radii[member.slot])
      .filter(({ slot }) => !isFixed(bodies, slot))
    if (near.length === 0 || near.length >= MOST_PUZZLED) return undefined
    const widest = near.reduce((best, other) => (radii[other.slot] > radii[best.slot] ? other : best), member)
    const { frame } = member.floor
    const position = crowdState.positionOf(member)
    const radius = radii[widest.slot]
    const spacing = isOnCells ? frame.cellSize * Math.ceil((2 * radius) / frame.cellSize) : TIGHTEST * radius
    const first = isOnCells ? frame.centerOf(frame.cellAt(position)) : position
    return new StandingRoom(crowdState, widest, first, spacing)
  }

  private solve(member: Member, isOnCells: boolean): Reshuffle | undefined {
    const { crowdState } = this
    const room = this.roomOf(member, isOnCells)
    if (!room?.members.has(member) || room.members.size >= room.spots.length) return undefined
    const members = [...room.members]
    const ends = this.endsIn(room, members)
    // One who is on its way to somewhere else may yet change everything by passing.
    const isPassing = (one: Member): boolean => one.goal !== undefined && !ends.has(one) && !this.isStuck(one)
    if (!ends.has(member) || members.some((one) => one.isLed || isPassing(one))) return undefined
    const [owners, places] = [[...ends.keys()], room.placesOf([...ends.values()])]
    const starts = room.placesOf(members.map((one) => crowdState.positionOf(one)))
    const targets = members.map((one) => places[owners.indexOf(one)] ?? NONE)
    const neighbors = room.neighbors()
    const solution = solvePuzzle({ neighbors, starts, targets })
    if (typeof solution === 'string' || solution.length === 0) return undefined
    const used = new Set(solution.flatMap(({ from, to }) => [...neighbors[from], ...neighbors[to]]))
    // Those beside the way must also keep to their spots.
    const lineUp = starts.flatMap((spot, pebble) => (used.has(spot) ? { pebble, from: spot, to: spot } : []))
    return {
      members: lineUp.map(({ pebble }) => members[pebble]),
      spots: room.spots,
      spacing: room.spacing,
      since: crowdState.time,
      slides: [...lineUp, ...solution].map((slide) => ({ ...slide, pebble: members[slide.pebble] })),
      movedAt: crowdState.time,
    }
  }

  /** Where each is to stand, if that is in the room and not taken. Those who have arrived come first. */
  private endsIn(room: StandingRoom, members: readonly Member[]): Map<Member, Point> {
    const { bodies } = this.crowdState
    const ends = new Map<Member, Point>()
    for (const member of members.toSorted((a, b) => +(a.home === undefined) - +(b.home === undefined))) {
      const { home, path, goal, slot } = member
      const point = goal?.points.length === 1 && goal.points[0].floor === member.floor.name ? goal.points[0] : undefined
      const end = home?.spot ?? (path !== undefined && member.isOnLastWalk ? endOf(path) : point)
      if (end === undefined || !room.covers(end)) continue
      const isTaken = [...ends].some(
        ([other, own]) => distanceBetween(own, end) < OVERLAPPING * touchOf(bodies, slot, other.slot),
      )
      if (!isTaken) ends.set(member, end)
    }
    return ends
  }

  private isPresent(member: Member): boolean {
    return this.crowdState.table.find(member.id) === member
  }

  /** A new order ends it, and so does a step that takes too long, as when an edit or another body has shut it. */
  private holds({ members, spacing, since, movedAt }: Reshuffle): boolean {
    const { crowdState } = this
    const { bodies, time } = crowdState
    const obeys = (member: Member): boolean =>
      crowdState.isInPlay(member) && member.isLed && member.orderedAt < since && !isFixed(bodies, member.slot)
    if (!members.every(obeys)) return false
    return (
      time - movedAt < GRACE + (LONGEST_STEP * spacing) / Math.min(...members.map(({ slot }) => bodies.speeds[slot]))
    )
  }

  /** Each slide begins once the earlier ones are done with its spots. Says whether any are left. */
  private advance(reshuffle: Reshuffle): boolean {
    const { crowdState } = this
    const { spots, spacing } = reshuffle
    const needed = new Set<number>()
    reshuffle.slides = reshuffle.slides.filter(({ pebble: member, from, to }) => {
      if (!needed.has(from) && !needed.has(to)) {
        const [position, spot] = [crowdState.positionOf(member), spots[to]]
        const yielding = member.yielding as Yielding
        if (yielding.walk === undefined || distanceBetween(endOf(yielding.walk.path), spot) > 0)
          yielding.walk = { path: splicedPath([position, spot]), at: STRIDE }
        const isThere = distanceBetween(position, spot) < ON_SPOT * spacing
        // One who walks goes before those who keep to their spots, or it would not dare to brush past them.
        yielding.depth = isThere ? 0 : 1
        if (isThere) {
          reshuffle.movedAt = crowdState.time
          return false
        }
      }
      needed.add(from).add(to)
      return true
    })
    return reshuffle.slides.length > 0
  }
}
