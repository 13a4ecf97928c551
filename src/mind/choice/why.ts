/** A choice, told as data and as sentences. A sentence has no coordinates, and no subject or reason comes twice. */
import { describe } from '../../base/describe.js'
import { appendTo } from '../../base/maps.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import type { Route } from '../../route/route.js'
import type { Link } from '../../world/links.js'
import type { World } from '../../world/world.js'
import { District } from '../districts.js'
import type { Area } from '../layout/areas/area.js'
import { directionOn, listed, onFloor, timesOf, whereabouts } from '../map-words.js'
import { AROUND, type RegionAtlas } from '../regions/region.js'
import type { AreaGroup } from '../regions/region-layout.js'
import type { Choice } from './choose.js'
import { applies, isBuiltIn, type Way, type WayFilter } from './filters.js'
import type { PerceivedCosts } from './perceived-costs.js'
import { areasOnLine, DETOUR, FEWER_DISTRICTS, FEWER_REGIONS, STRAIGHT_LINE, type WayOption } from './sift.js'
import type { WayStage } from './task.js'

/** A way that a mind considered. */
export interface ConsideredWay {
  /** The names of its regions, in order. Empty if the trip was not chosen by regions. */
  regions: string[]
  /** The names of its districts, in order. */
  districts: string[]
  /** In world units. */
  length: number
  /** How long it seemed to the character, in world units. */
  sensedLength: number
  /**
   * The name of a filter, or the tie-break `'detour'`, `'fewer-regions'`, `'fewer-districts'` or `'straight-line'`. The way
   * taken has `null`.
   */
  ruledOutBy: string | null
}

/** The reasons for a mind's choice, as data and as text. */
export interface Why {
  /** The way taken comes first. */
  ways: ConsideredWay[]
  /** The filters applied, in order. */
  filters: string[]
  /** Those of the filters that had to yield, because they left no way. */
  relaxed: string[]
  /** The same in English. */
  sentences: string[]
}

/** The line that is walked. It cuts corners, so it may be shorter than its way, and cross other districts. */
export type ToldLine = Pick<Way, 'districts' | 'length'>

const YIELDING: ReadonlyMap<string, string> = new Map([
  ['avoid', 'Every way passes something to avoid, so it takes the one with the least.'],
  ['known', 'It knows no way all through, so it goes over unknown ground.'],
  ['direction', 'It has to head away from the goal for a while.'],
])

/** Said of one way, and of several. */
const FAULTS: ReadonlyMap<string, readonly [string, string]> = new Map([
  ['direction', ['it leads away from the goal', 'they lead away from the goal']],
  ['known', ['it is not known', 'they are not known']],
  [DETOUR, ['it is plainly a detour', 'they are plainly detours']],
  [FEWER_REGIONS, ['it crosses more regions', 'they cross more regions']],
  [FEWER_DISTRICTS, ['it passes more districts', 'they pass more districts']],
  [STRAIGHT_LINE, ['it is no more direct', 'they are no more direct']],
])

/** Comes before what makes a district one to avoid, in the key of a reason. */
const AVOID = 'avoid: '
const BY_COMPASS = /^(the .+) to the [a-z ]+$/

export function explainPlainly(sentence: string): Why {
  return { ways: [], filters: [], relaxed: [], sentences: [sentence] }
}

export function tellYielding(filter: string): string {
  return YIELDING.get(filter) ?? `The filter ${describe(filter)} left no way, so it was set aside.`
}

/** The route's own `message` gives the positions. */
export function explainFailure({ reason }: Route): Why {
  if (reason === 'start-blocked') return explainPlainly('Its body does not fit at the start.')
  return explainPlainly(
    reason === 'goal-blocked' ? 'Its body does not fit at the goal.' : 'It knows no way to the goal.',
  )
}

export function explainChoice(choice: Choice, line: ToldLine, perceived: PerceivedCosts, world: World): Why {
  const { chosen, options, filters, relaxed, regions } = choice
  const others = options.filter((option) => option !== chosen)
  const teller = new ChoiceTeller(choice, perceived, world)
  return {
    ways: [chosen, ...others].map((option) => ({
      regions: regions === undefined ? [] : option.regions.map((group) => regions.nameOf(group).name),
      districts: option.way.districts.map(({ name }) => name),
      length: option.way.length,
      sensedLength: option.way.sensedLength,
      ruledOutBy: option.ruledOutBy ?? null,
    })),
    filters: filters.map(({ name }) => name),
    relaxed: relaxed.map(({ name }) => name),
    sentences: [
      ...teller.tellTaken(others, line.length),
      ...teller.tellOthers(others),
      ...relaxed.map((filter) => teller.tellRelaxed(filter)),
      ...teller.tellLine(line.districts),
    ],
  }
}

class ChoiceTeller {
  /** What has been named so far. */
  private readonly told = new Set<string>()
  private readonly chosen: WayOption
  private readonly goal: Point

  constructor(
    private readonly choice: Choice,
    private readonly perceived: PerceivedCosts,
    private readonly world: World,
  ) {
    this.chosen = choice.chosen
    this.goal = choice.chosen.stages[choice.chosen.stages.length - 1].point
  }

  tellTaken(others: readonly WayOption[], length: number): string[] {
    const { chosen, choice, goal } = this
    const { districts } = chosen.way
    const about = `about ${metersOf(length, this.world)} m`
    if (districts.length === 1) {
      const heading = goal.floor === choice.start.floor ? ` ${this.directionOf(choice.start, goal)}` : ''
      return [
        length === 0 ? 'It is there already.' : `It stays in ${districts[0].description}, and goes ${about}${heading}.`,
      ]
    }
    const rival = others.find((other) => !this.isByOtherRegions(other)) ?? others[0]
    const mark = this.markOf(chosen, rival)
    this.told.add(mark)
    const parts = chosen.regions.map((group, at) => this.regionFrom(chosen.regions[at - 1], group))
    if (parts.length < 2) {
      const floor = goal.floor === choice.start.floor ? undefined : `floor ${describe(goal.floor)}`
      const end = District.wordsOf(districts[districts.length - 1]).known ?? floor
      if (end === mark || (districts.length === 2 && this.linkInto(chosen, 1) === undefined))
        return [`It goes into ${mark}, ${about} in all.`]
      if (end === undefined) return [`It goes by ${mark}, ${about} in all.`]
      return [`It goes ${mark.endsWith('"') ? `by ${mark} to ${end}` : `to ${end} by ${mark}`}, ${about} in all.`]
    }
    for (const part of parts) this.told.add(part)
    const first = parts.findIndex((part) => part.startsWith(AROUND))
    const [from, ...later] = parts.map((part, at) => (at > first ? part.replace(AROUND, 'that around ') : part))
    const through = later.length > 1 ? ` through ${listed(later.slice(0, -1), 'and')}` : ''
    const overview = `It goes from ${from}${through} to ${later.at(-1)}, ${about} in all.`
    // What has a name may lie far beyond the fork.
    const taken = mark.endsWith('"') ? `the way by ${mark}` : mark
    return rival === undefined ? [overview] : [overview, `At the first fork it takes ${taken}.`]
  }

  tellRelaxed(filter: WayFilter): string {
    const avoided = isBuiltIn(filter, 'avoid') ? this.chosen.way.avoided : []
    const names = [...new Set(avoided.map((district) => this.caseOfAvoided(district, this.chosen)[0]))]
    const sentence = tellYielding(filter.name)
    return names.some((name) => !this.told.has(name)) ? `${sentence.slice(0, -1)}: ${listed(names, 'and')}.` : sentence
  }

  /** One sentence for each reason. A way that would be called as another is, and is merely longer, is left out. */
  tellOthers(others: readonly WayOption[]): string[] {
    if (others.length === 0) return this.chosen.way.districts.length > 1 ? ['No other way comes to mind.'] : []
    const byReason = new Map<string, { subject: string; option: WayOption }[]>()
    const byRegions = others.filter((other) => this.isByOtherRegions(other))
    for (const option of new Set([...byRegions, ...others])) {
      const [name, reason] = this.caseAgainst(option)
      const isOwnFilter = !FAULTS.has(reason) && reason !== 'length' && !reason.startsWith(AVOID)
      const subject = this.told.has(name) && isOwnFilter && !byReason.has(reason) ? 'a way much like it' : name
      if (this.isNew(subject)) appendTo(byReason, reason, { subject, option })
    }
    if (byReason.size === 0) return ['The other ways that come to mind differ little.']
    return [...byReason].map(([reason, cases]) => {
      // Such as "the room to the east or to the south".
      const [ground, ...grounds] = cases.map(({ subject }) => BY_COMPASS.exec(subject)?.[1])
      const cut = ground !== undefined && grounds.every((other) => other === ground) ? ground.length + 1 : 0
      const subjects = cases.map(({ subject }, at) => subject.slice(at > 0 ? cut : 0))
      const options = cases.map(({ option }) => option)
      return `Not by ${listed(subjects, 'or')}: ${this.faultOf(reason, options)}.`
    })
  }

  /** Of districts that lie in none of the ways, as one drawn in an open hall does: those cut across, and those gone round. */
  tellLine(crossed: readonly District[]): string[] {
    const { perceived, chosen, choice } = this
    if (!perceived.mayAvoid) return []
    const cut = crossed
      .filter((district) => !chosen.way.districts.includes(district))
      .flatMap((district) => District.wordsOf(district).known ?? [])
      .filter((name) => this.isNew(name))
    const shunned = new Map<string, string[]>()
    for (const area of applies(choice.filters, 'avoid') ? areasOnLine(perceived.atlas, choice.start, this.goal) : []) {
      const [district, reason] = [perceived.atlas.districtOf(area), perceived.reasonToAvoid(area)]
      const isPassed = crossed.includes(district) || chosen.way.districts.includes(district)
      if (reason !== undefined && !isPassed && this.isNew(this.nameOfAvoided(area)))
        appendTo(shunned, reason, this.nameOfAvoided(area))
    }
    return [
      ...(cut.length > 0 ? [`It cuts across ${listed(cut, 'and')}.`] : []),
      ...[...shunned].map(
        ([reason, names]) =>
          `It keeps out of ${listed(names, 'and')}, which ${names.length > 1 ? 'are' : 'is'} ${reason}.`,
      ),
    ]
  }

  /** What to call a way, and a key for what speaks against it. */
  private caseAgainst(option: WayOption): [subject: string, reason: string] {
    const { chosen } = this
    const { way, ruledOutBy } = option
    const ownOf = (districts: readonly District[]): District =>
      districts.find((district) => !chosen.way.districts.includes(district)) ?? districts[0]
    if (ruledOutBy === 'avoid' && way.avoided.length > 0) return this.caseOfAvoided(ownOf(way.avoided), option)
    if (ruledOutBy === 'known' && way.unknown.length > 0) return [ownOf(way.unknown).description, 'known']
    const region = option.regions.find((group) => !chosen.regions.includes(group))
    if (region !== undefined) return [this.regionFrom(undefined, region), ruledOutBy as string]
    return [this.markOf(option, chosen), ruledOutBy as string]
  }

  private caseOfAvoided(district: District, { stages }: WayOption): [subject: string, reason: string] {
    const { perceived } = this
    const isIt = ({ area }: WayStage): boolean =>
      perceived.atlas.districtOf(area) === district && perceived.reasonToAvoid(area) !== undefined
    const { area } = stages.find(isIt) as WayStage
    return [this.nameOfAvoided(area), AVOID + perceived.reasonToAvoid(area)]
  }

  /** Where districts overlap, the one to avoid may not be the area's own. */
  private nameOfAvoided(area: Area): string {
    const [label] = this.perceived.avoidedOn(area)
    return label === undefined ? this.perceived.atlas.districtOf(area).description : describe(label.name)
  }

  private faultOf(reason: string, options: readonly WayOption[]): string {
    const [{ way, strays }] = options
    const isOne = options.length === 1
    if (reason.startsWith(AVOID)) return `${isOne ? 'it is' : 'they are'} ${reason.slice(AVOID.length)}`
    if (reason === 'direction' && isOne)
      return `it ${strays ? 'turns' : 'sets out'} ${Math.round(options[0].judgedBearing)}° away from the goal`
    if (reason !== 'length')
      return FAULTS.get(reason)?.[isOne ? 0 : 1] ?? `the filter ${describe(reason)} is against that`
    const least = Math.min(...options.map(({ way }) => way.sensedLength))
    const longer = metersOf((isOne ? way.sensedLength : least) - this.chosen.way.sensedLength, this.world)
    if (longer <= 0) return isOne ? 'it seems too long' : 'they seem too long'
    return isOne ? `it seems ${longer} m longer` : `they seem at least ${longer} m longer`
  }

  /** What tells a way from another: the first district with a name that only it has, or else where it turns off. */
  private markOf(option: WayOption, other: WayOption | undefined): string {
    const { districts, passages } = option.way
    if (districts.length === 1) return districts[0].description
    const rivals = other?.way.districts ?? []
    const parting = districts.findIndex((district, at) => at > 0 && district !== rivals[at])
    const fork = parting < 0 ? districts.length - 1 : parting
    for (let at = fork; at < districts.length - 1; at++) {
      const { known } = District.wordsOf(districts[at])
      if (known !== undefined && !rivals.includes(districts[at])) return known
    }
    const { known, ground } = District.wordsOf(districts[fork])
    const [before, after] = [districts[fork - 1], districts[fork]]
    const [from, to] = [passages[fork - 2] ?? this.choice.start, passages[fork - 1]]
    const isInIt = distanceBetween(from, to) * this.world.metersPerUnit < 1
    const link = this.linkInto(option, fork)
    if (link !== undefined) return `the ${link.kind}${isInIt ? '' : ` ${this.directionOf(from, to)}`}`
    if (before.center.floor !== after.center.floor)
      return known ?? onFloor(ground, this.world.state.floorOf(after.center), 'on')
    // Rooms lie as their middles do, wherever the door is. So does what is behind a passage in which one stands.
    const byMiddles = isInIt || (before.kind === 'room' && after.kind === 'room')
    return (
      known ?? `${ground} ${byMiddles ? this.directionOf(before.center, after.center) : this.directionOf(from, to)}`
    )
  }

  /** The link by which a way enters one of its districts, if it does. */
  private linkInto({ way, stages }: WayOption, index: number): Link | undefined {
    return stages.find(({ point }) => point === way.passages[index - 1])?.leap?.link
  }

  /** Its floor is told only if that is not the floor of the region before it, or else of the start. */
  private regionFrom(before: AreaGroup | undefined, group: AreaGroup): string {
    const regions = this.choice.regions as RegionAtlas
    const { brief, description, floor } = regions.nameOf(group)
    return floor === (before ? regions.nameOf(before) : this.choice.start).floor ? brief : description
  }

  private isByOtherRegions({ regions }: WayOption): boolean {
    return regions.some((group) => !this.chosen.regions.includes(group))
  }

  private isNew(subject: string): boolean {
    return !this.told.has(subject) && Boolean(this.told.add(subject))
  }

  private directionOf(from: Point, to: Point): string {
    return directionOn(this.world.state.floorOf(from), from, to, this.perceived.atlas.isSideView)
  }
}

/** Whole meters, but tenths for a mouse's trip. */
function metersOf(length: number, { metersPerUnit }: World): number {
  const meters = length * metersPerUnit
  return meters < 2 ? Math.round(10 * meters) / 10 : Math.round(meters)
}

const INCIDENTS: Readonly<Record<string, string>> = {
  rethink: 'It found the way not as it had thought, and chose again',
  'mix-up': 'It took a wrong passage by mistake',
  ask: 'It asked the way',
  guide: 'It was lost, and was shown the way',
}

/** One sentence for each kind, in the order in which they first happened, and then the length that was really `walked`. */
export function explainIncidents(
  incidents: readonly { kind: string; position: Point }[],
  walked: number | null,
  world: World,
): string[] {
  const byKind = new Map<string, Point[]>()
  for (const { kind, position } of incidents) appendTo(byKind, kind, position)
  const told = [...byKind].map(([kind, { length, 0: first }]) => {
    const times = length === 1 ? '' : `, ${timesOf(length)}, first`
    return `${INCIDENTS[kind] ?? 'It knew no way on, and doubted its memory'}${times} ${whereabouts(world, first)}.`
  })
  return told.length > 0 && walked ? [...told, `In the end it went about ${metersOf(walked, world)} m.`] : told
}
