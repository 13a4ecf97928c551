/** A choice, told as data and as sentences. A sentence has no coordinates, and no subject or reason comes twice. */
import { describe } from '../../base/describe.js'
import { appendTo } from '../../base/maps.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import type { Route } from '../../route/route.js'
import type { World } from '../../world/world.js'
import { District } from '../districts.js'
import { compassOn, listed, onFloor, timesOf, whereabouts } from '../map-words.js'
import type { Choice } from './choose.js'
import { applies } from './filters.js'
import type { PerceivedCosts } from './perceived-costs.js'
import { areasOnLine, DETOUR, FEWER_DISTRICTS, FEWER_REGIONS, STRAIGHT_LINE, type WayOption } from './sift.js'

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
  [STRAIGHT_LINE, ['it keeps less to the straight line', 'they keep less to the straight line']],
])

/** Comes before what makes a district one to avoid, in the key of a reason. */
const AVOID = 'avoid: '
const BY_COMPASS = /^(the .+) to the [a-z]+$/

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
    reason === 'goal-blocked' ? 'Its body does not fit at the goal.' : 'It finds no way to the goal.',
  )
}

/** `crossed` are the districts of the line that is walked. */
export function explainChoice(
  choice: Choice,
  crossed: readonly District[],
  perceived: PerceivedCosts,
  world: World,
): Why {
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
      ...teller.tellTaken(others),
      ...teller.tellOthers(others),
      ...relaxed.map(({ name }) => tellYielding(name)),
      ...teller.tellLine(crossed),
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

  tellTaken(others: readonly WayOption[]): string[] {
    const { chosen, choice, goal } = this
    const { districts, length } = chosen.way
    const about = `about ${this.metersOf(length)} m`
    if (districts.length === 1) {
      const heading = goal.floor === choice.start.floor ? ` to the ${this.compassOf(choice.start, goal)}` : ''
      return [
        length === 0 ? 'It is there already.' : `It stays in ${districts[0].description}, and goes ${about}${heading}.`,
      ]
    }
    const rival = others.find((other) => !this.isByOtherRegions(other)) ?? others[0]
    const mark = this.markOf(chosen, rival)
    this.told.add(mark)
    const parts = chosen.regions.map((group) => choice.regions?.nameOf(group).description as string)
    if (parts.length < 2) {
      const floor = goal.floor === choice.start.floor ? undefined : `floor ${describe(goal.floor)}`
      const end = District.wordsOf(districts[districts.length - 1]).known ?? floor
      return [`It goes by ${mark}${end === undefined || end === mark ? '' : ` to ${end}`}, ${about} in all.`]
    }
    for (const part of parts) this.told.add(part)
    const through = parts.length > 2 ? ` through ${listed(parts.slice(1, -1), 'and')}` : ''
    const overview = `It goes from ${parts[0]}${through} to ${parts.at(-1)}, ${about} in all.`
    return rival === undefined ? [overview] : [overview, `At the first fork it takes ${mark}.`]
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
      const subjects = cases.map(({ subject }, at) => {
        const [ground, before] = [subject, cases[at - 1]?.subject].map((one) => BY_COMPASS.exec(one)?.[1])
        return ground !== undefined && ground === before ? subject.slice(ground.length + 1) : subject
      })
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
      if (reason !== undefined && !isPassed && this.isNew(district.description))
        appendTo(shunned, reason, district.description)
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
    const { perceived, choice, chosen } = this
    const { way, stages, ruledOutBy } = option
    const ownOf = (districts: readonly District[]): District =>
      districts.find((district) => !chosen.way.districts.includes(district)) ?? districts[0]
    if (ruledOutBy === 'avoid' && way.avoided.length > 0) {
      const district = ownOf(way.avoided)
      const reasons = stages.map(
        ({ area }) => perceived.atlas.districtOf(area) === district && perceived.reasonToAvoid(area),
      )
      return [district.description, AVOID + reasons.find(Boolean)]
    }
    if (ruledOutBy === 'known' && way.unknown.length > 0) return [ownOf(way.unknown).description, 'known']
    const region = option.regions.find((group) => !chosen.regions.includes(group))
    if (region !== undefined) return [choice.regions?.nameOf(region).description as string, ruledOutBy as string]
    return [this.markOf(option, chosen), ruledOutBy as string]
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
    const longer = this.metersOf((isOne ? way.sensedLength : least) - this.chosen.way.sensedLength)
    if (longer <= 0) return isOne ? 'it seems too long' : 'they seem too long'
    return isOne ? `it seems ${longer} m longer` : `they seem at least ${longer} m longer`
  }

  /** What tells a way from another: the first district with a name that only it has, or else where it turns off. */
  private markOf({ way }: WayOption, other: WayOption | undefined): string {
    const { districts, passages } = way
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
    // Rooms lie as their middles do, wherever the door is. So does what is behind a passage in which one stands.
    const areRooms = before.kind === 'room' && after.kind === 'room'
    const isInIt = distanceBetween(from, to) * this.world.metersPerUnit < 1
    const compass = areRooms || isInIt ? this.compassOf(before.center, after.center) : this.compassOf(from, to)
    if (before.center.floor !== after.center.floor)
      return known ?? onFloor(ground, this.world.state.floorOf(after.center))
    return known ?? `${ground} to the ${compass}`
  }

  private isByOtherRegions({ regions }: WayOption): boolean {
    return regions.some((group) => !this.chosen.regions.includes(group))
  }

  private isNew(subject: string): boolean {
    return !this.told.has(subject) && Boolean(this.told.add(subject))
  }

  private compassOf(from: Point, to: Point): string {
    return compassOn(this.world.state.floorOf(from), from, to)
  }

  /** Whole meters, but tenths for a mouse's trip. */
  private metersOf(length: number): number {
    const meters = length * this.world.metersPerUnit
    return meters < 2 ? Math.round(10 * meters) / 10 : Math.round(meters)
  }
}

const INCIDENTS: Readonly<Record<string, string>> = {
  rethink: 'It found the way not as it had thought, and chose again',
  'mix-up': 'It took a wrong passage by mistake',
  ask: 'It asked the way',
  guide: 'It was lost, and was shown the way',
}

/** One sentence for each kind, in the order in which they first happened. */
export function explainIncidents(incidents: readonly { kind: string; position: Point }[], world: World): string[] {
  const byKind = new Map<string, Point[]>()
  for (const { kind, position } of incidents) appendTo(byKind, kind, position)
  return [...byKind].map(([kind, { length, 0: first }]) => {
    const times = length === 1 ? '' : `, ${timesOf(length)}, first`
    return `${INCIDENTS[kind] ?? 'It knew no way on, and doubted its memory'}${times} ${whereabouts(world, first)}.`
  })
}
