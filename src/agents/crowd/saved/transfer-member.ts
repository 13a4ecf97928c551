/** What a member of a crowd is in the middle of. */
import type { Archive, Transfer } from '../../../base/archive.js'
import { widened } from '../../../geometry/bounds.js'
import { type Point, transferPoint, transferPoints } from '../../../geometry/point.js'
import type { Journey } from '../../../mind/journey.js'
import { wallsOf } from '../../../nav/walls/floor-walls.js'
import { transferGoal } from '../../goal.js'
import { type CrowdState, KNOWN_WALLS } from '../crowd-state.js'
import type { FormerWalls } from '../former-walls.js'
import type { WaypointPath } from '../guidance/path.js'
import { Progress } from '../jams/progress.js'
import { type Home, Member, type Transit, transferPlug, type Yielding } from '../member.js'
import { transferLink, transferPath } from './transfer-path.js'

/** By its id. One who has been removed comes back as a blank, of which nothing more is asked. */
export function referenceIn({ table, bodies, members, world }: CrowdState): Transfer<Member> {
  return (archive, given) => {
    const id = archive.number(given?.id)
    const known = given ?? table.find(id)
    if (known !== undefined) return known
    const { crowdFilter, settings } = members[0] ?? {}
    return new Member(id, bodies, bodies.count, world.state.floors[0], crowdFilter, 0, settings)
  }
}

export function transferMember(
  archive: Archive,
  crowdState: CrowdState,
  member: Member,
  refer: Transfer<Member>,
): void {
  const { links } = crowdState.world.state
  member.transfer(archive)
  member.path = transferPath(archive, links, member.path)
  member.pathGoal = transferGoal(archive, member.pathGoal)
  member.plug = transferPlug(archive, member.plug)
  member.rest = archive.value(member.rest)
  member.home = archive.optional(member.home, (_, home) => transferHome(archive, home, refer))
  const rare = member.yielding ?? member.transit ?? member.buriedAmong ?? member.journeyGoal
  if (!archive.flag(rare !== undefined)) return
  member.yielding = archive.optional(member.yielding, (_, own) =>
    transferYielding(archive, crowdState, member, own, refer),
  )
  member.transit = archive.optional(member.transit, (_, transit) => transferTransit(archive, member, transit))
  member.buriedAmong = archive.optional(member.buriedAmong, (_, walls) =>
    transferWalls(archive, member, crowdState.positionOf(member), walls),
  )
  member.journey = archive.optional(
    member.journey,
    (_, journey) => member.mind?.transferJourney(archive, journey) as Journey,
  )
  member.journeyGoal = transferGoal(archive, member.journeyGoal)
  const hasGivenPath = archive.flag(member.pathJourney === member.journey)
  if (archive.isReading && hasGivenPath) member.pathJourney = member.journey
}

function transferHome(archive: Archive, home: Home | undefined, refer: Transfer<Member>): Home {
  return {
    goal: transferPoint(archive, home?.goal),
    spot: transferPoint(archive, home?.spot),
    range: archive.number(home?.range),
    support: archive.optional(home?.support, refer),
    pressedUntil: archive.number(home?.pressedUntil ?? 0),
  }
}

function transferYielding(
  archive: Archive,
  { world }: CrowdState,
  { id }: Member,
  yielding: Yielding | undefined,
  refer: Transfer<Member>,
): Yielding {
  const progress = yielding?.progress ?? new Progress(id)
  progress.transfer(archive)
  return {
    to: refer(archive, yielding?.to),
    root: refer(archive, yielding?.root),
    authority: archive.number(yielding?.authority),
    depth: archive.integer(yielding?.depth),
    progress,
    points: archive.optional(yielding?.points, transferPoints),
    walk: archive.optional(yielding?.walk, (_, walk) => ({
      path: transferPath(archive, world.state.links, walk?.path) as WaypointPath,
      at: archive.integer(walk?.at),
    })),
    isPast: archive.flag(yielding?.isPast),
  }
}

function transferTransit(archive: Archive, member: Member, transit: Transit | undefined): Transit {
  const to = transferPoint(archive, transit?.to)
  return {
    link: transferLink(archive, member.crowdFilter.world.state.links, transit?.link),
    to,
    since: archive.number(transit?.since),
    until: archive.number(transit?.until),
    triesAt: archive.number(transit?.triesAt),
    walls: transferWalls(archive, member, to, transit?.walls),
  }
}

function transferWalls(archive: Archive, member: Member, point: Point, given: FormerWalls | undefined): FormerWalls {
  const { crowdFilter, settings } = member
  const floor = crowdFilter.world.state.floorOf(point)
  const walls = given ?? crowdFilter.wallsFromNow(floor)
  const near = widened({ left: point.x, top: point.y, right: point.x, bottom: point.y }, KNOWN_WALLS * settings.radius)
  walls.transfer(archive, wallsOf(floor, crowdFilter.filter), near)
  return walls
}
