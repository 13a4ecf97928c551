import { computed, signal } from '@preact/signals'
import type { Formation, Point, SensorKind } from 'wayfolk'
import { defineSettings, ends, map, oneOf, restarts } from '../../kit.js'
import type { Cast, Errand, GivenCommand, Kind, Order } from './protocol.js'

export const KINDS = [
  ['crowd', 'Crowd'],
  ['walkers', 'Walkers'],
  ['explorers', 'Explorers'],
  ['gatherers', 'Gatherers'],
] as const
export const ERRANDS = [
  ['roam', 'Roam about'],
  ['meet', 'Meet at the goal'],
  ['leave', 'Leave'],
  ['stand', 'Await orders'],
] as const
export const FORMATIONS = [
  ['block', 'A block'],
  ['line', 'A line'],
  ['keep', 'As they stand'],
] as const
export const SENSORS = [
  ['laser', 'Laser'],
  ['camera', 'Camera'],
  ['sonar', 'Sonar'],
  ['touch', 'Touch'],
] as const
/** 0 suits the count to the map. */
export const COUNTS = [0, 10, 50, 200, 500, 1000, 2000, 5000, 10_000].map(
  (count) => [count, count === 0 ? 'To suit the map' : count.toLocaleString('en-US')] as const,
)
export const RANGES = {
  size: { min: 0.5, max: 3, step: 0.1 },
  explorers: { min: 1, max: 12, step: 1 },
  range: { min: 0.02, max: 0.5, step: 0.01 },
  gatherers: { min: 1, max: 60, step: 1 },
  items: { min: 0, max: 300, step: 10 },
  seed: { min: 0, max: 2 ** 31, step: 1 },
}

const inRange =
  ({ min, max, step }: typeof RANGES.size) =>
  (value: unknown) =>
    typeof value === 'number' && value >= min && value <= max && (step < 1 || Number.isInteger(value))

export const settings = defineSettings(
  'agents',
  {
    kind: 'crowd' as Kind,
    errand: 'roam' as Errand,
    count: 0,
    size: 1,
    people: false,
    explorers: 3,
    sensor: 'laser' as SensorKind,
    range: 0.12,
    team: true,
    gatherers: 12,
    items: 80,
    picky: true,
    seed: 1,
    formation: 'block' as Formation,
    heat: false,
    fog: true,
  },
  {
    kind: oneOf(KINDS),
    errand: oneOf(ERRANDS),
    formation: oneOf(FORMATIONS),
    count: oneOf(COUNTS),
    sensor: oneOf(SENSORS),
    ...Object.fromEntries(Object.entries(RANGES).map(([name, range]) => [name, inRange(range)])),
  },
)

/** Counts the restarts. */
export const round = signal(0)
/** The items that the user has added to this run, the commands given in it, and the ids of the selected agents. */
export const dropped = signal<{ kind: string; position: Point }[]>([])
export const commanded = signal<GivenCommand[]>([])
export const selected = signal<ReadonlySet<number>>(new Set())

computed(() => JSON.stringify([currentCast(), round.value, map.value?.id, restarts.value])).subscribe(() => {
  dropped.value = []
  commanded.value = []
  selected.value = new Set()
})

export function currentOrder(): Order {
  const { heat, fog } = settings.value
  return { cast: currentCast(), goals: ends.value.goals, showsHeat: heat, showsFog: fog, round: round.value }
}

function currentCast(): Cast {
  const { kind, errand, count, size, people, explorers, sensor, range, team, gatherers, items, picky, seed } =
    settings.value
  const { start } = ends.value
  if (kind === 'explorers') return { kind, explorers, sensor, range, team, seed, start }
  if (kind === 'gatherers') return { kind, gatherers, items, picky, seed, start }
  return { kind, errand, count, size, people, seed, start }
}
