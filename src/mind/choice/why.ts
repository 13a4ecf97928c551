/** A choice, told as data and as sentences. */
import { describe } from '../../base/describe.js'
import { formatPoint, type Point } from '../../geometry/point.js'
import type { District } from '../districts.js'
import type { Choice } from './choose.js'
import { applies } from './filters.js'
import type { PerceivedCosts } from './perceived-costs.js'
import { areasOnLine, DETOUR, FEWER_DISTRICTS, STRAIGHT_LINE, type WayOption } from './sift.js'

/** A way that a mind considered. */
export interface ConsideredWay {
  /** The names of its districts, in order. */
  districts: string[]
  /** In world units. */
  length: number
  /** How long it seemed to the character, in world units. */
  sensedLength: number
  /** The name of a filter, or the tie-break `'detour'`, `'fewer-districts'` or `'straight-line'`. The way taken has `null`. */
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

const YIELDING: Readonly<Record<string, string>> = {
  avoid: 'Every way passes a district to avoid, so it takes one with the fewest.',
  known: 'It knows no way all through, so it goes through unknown districts.',
  direction: 'Each way that it still considers starts by leading away from the goal.',
}

export function explainPlainly(sentence: string): Why {
  return { ways: [], filters: [], relaxed: [], sentences: [sentence] }
}

export function explainChoice(
  { chosen, options, filters, relaxed }: Choice,
  perceived: PerceivedCosts,
  metersPerUnit: number,
): Why {
  const others = options.filter((option) => option !== chosen)
  const meters = (length: number): string => `${Math.round(length * metersPerUnit)} m`
  const reasonAgainst = ({ way, stages, strays, ruledOutBy }: WayOption): string => {
    if (ruledOutBy === 'direction')
      return `it ${strays ? 'turns' : 'sets out'} ${Math.round(way.bearing)}° away from the goal`
    if (ruledOutBy === 'known') return `${nameOf(way.unknown[0])} is not known`
    if (ruledOutBy === 'length')
      return `it seems ${meters(way.sensedLength)} long, against ${meters(chosen.way.sensedLength)}`
    if (ruledOutBy === DETOUR) return 'it is plainly a detour'
    if (ruledOutBy === FEWER_DISTRICTS)
      return `it has ${way.districts.length} districts, against ${chosen.way.districts.length}`
    if (ruledOutBy === STRAIGHT_LINE) return 'it keeps less to the straight line'
    const shunned = stages.find(
      ({ area }) => perceived.atlas.districtOf(area) === way.avoided[0] && perceived.reasonToAvoid(area),
    )
    if (ruledOutBy !== 'avoid' || shunned === undefined) return `the filter ${describe(ruledOutBy)} rules it out`
    return `${nameOf(way.avoided[0])} is ${perceived.reasonToAvoid(shunned.area)}`
  }
  const { districts, length } = chosen.way
  const taken =
    districts.length === 1
      ? `It stays in ${nameOf(districts[0])}, for about ${meters(length)}.`
      : `It goes by ${nameOf(markOf(chosen, others[0]))}, through ${districts.length} districts and about ${meters(length)}.`
  return {
    ways: [chosen, ...others].map(({ way, ruledOutBy }) => ({
      districts: way.districts.map(({ name }) => name),
      length: way.length,
      sensedLength: way.sensedLength,
      ruledOutBy: ruledOutBy ?? null,
    })),
    filters: filters.map(({ name }) => name),
    relaxed: relaxed.map(({ name }) => name),
    sentences: [
      taken,
      ...(others.length === 0 ? ['No other way comes to mind.'] : []),
      ...new Set(others.map((other) => `Not by ${nameOf(markOf(other, chosen))}: ${reasonAgainst(other)}.`)),
      ...relaxed.map(({ name }) => YIELDING[name] ?? `The filter ${describe(name)} left no way, so it was set aside.`),
    ],
  }
}

/** Tells of districts that lie in none of the ways, as one drawn in an open hall does: those cut across, and those gone round. */
export function explainLine(
  { start, chosen, options, filters }: Choice,
  crossed: readonly District[],
  perceived: PerceivedCosts,
): string[] {
  if (!perceived.mayAvoid) return []
  const told = new Set([...crossed, ...options.flatMap(({ way }) => way.districts)])
  const sentences = [...new Set(crossed)]
    .filter((district) => !chosen.way.districts.includes(district) && !isNameless(district))
    .map((district) => `It cuts across ${nameOf(district)}.`)
  if (!applies(filters, 'avoid')) return sentences
  for (const area of areasOnLine(perceived.atlas, start, chosen.stages[chosen.stages.length - 1].point)) {
    const [district, reason] = [perceived.atlas.districtOf(area), perceived.reasonToAvoid(area)]
    if (reason === undefined || told.has(district)) continue
    told.add(district)
    sentences.push(`It keeps out of ${nameOf(district)}, which is ${reason}.`)
  }
  return sentences
}

/** The first district that tells a way from another. */
function markOf({ way }: WayOption, other: WayOption | undefined): District {
  const own = way.districts.find((district, at) => at > 0 && district !== other?.way.districts[at])
  return own ?? way.districts[way.districts.length - 1]
}

function isNameless({ name, kind }: District): boolean {
  return name.startsWith(`${kind} at `)
}

function nameOf(district: District): string {
  return isNameless(district) ? `the ${district.name}` : describe(district.name)
}

/** How many of a walk's incidents are told one by one. */
const MOST_TOLD = 8

export function explainIncidents(incidents: readonly { kind: string; position: Point }[]): string[] {
  const told = incidents.slice(0, MOST_TOLD).map(({ kind, position }) => {
    const at = formatPoint({
      ...position,
      x: Math.round(position.x * 100) / 100,
      y: Math.round(position.y * 100) / 100,
    })
    if (kind === 'rethink') return `At ${at} it found the way not as it had thought, and chose again.`
    if (kind === 'mix-up') return `It took the passage at ${at} by mistake.`
    if (kind === 'ask') return `At ${at} it asked the way.`
    return kind === 'guide'
      ? `At ${at} it was lost, and was shown the way.`
      : `At ${at} it knew no way on, and doubted its memory.`
  })
  return incidents.length > MOST_TOLD ? [...told, `It thought again ${incidents.length - MOST_TOLD} more times.`] : told
}
