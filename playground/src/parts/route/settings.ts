import type { Algorithm, GravityOptions, Movement, RouteOptions } from 'wayfolk'
import { defineSettings, type MapInfo } from '../../kit.js'
import type { RouteQuery } from './route-query.js'

export const ALGORITHMS: Readonly<Record<Algorithm, string>> = {
  auto: 'Automatic',
  'a-star': 'A*',
  dijkstra: 'Dijkstra',
  'jump-point': 'Jump point',
  bidirectional: 'Bidirectional',
  wavefront: 'Wavefront',
  'breadth-first': 'Breadth first',
  'depth-first': 'Depth first',
  'depth-limited': 'Depth limited',
}

const isAlgorithm = (value: unknown): boolean => typeof value === 'string' && Object.hasOwn(ALGORITHMS, value)

/** Distances are in cells, so that they suit the next map too. A limit of 0 is none. */
export const settings = defineSettings(
  'route',
  {
    algorithm: 'auto' as Algorithm,
    rival: 'none' as Algorithm | 'none',
    movement: 'default' as Movement | 'default',
    heuristic: 'default' as 'default' | 'manhattan' | 'octile' | 'euclidean',
    maxDepth: 0,
    radius: 0,
    columns: 1,
    rows: 1,
    cutCorners: false,
    smooth: false,
    fewestTurns: false,
    closest: false,
    within: 0,
    budget: 0,
    gravity: 'default' as 'default' | 'on' | 'off',
    bodyHeight: 1,
    jumpDistance: 4,
    jumpHeight: 2,
    drop: 6,
    costs: {} as Record<string, number>,
    forbid: [] as string[],
  },
  { algorithm: isAlgorithm, rival: (value) => value === 'none' || isAlgorithm(value) },
)

/** Until the user has chosen, the steps are shown on maps with a scale, by which `guide` tells doors from corridors. */
export const visitor = defineSettings(
  'visitor',
  { steps: null as boolean | null, stepFree: false },
  { steps: (value) => typeof value === 'boolean' },
)

/** The terrains and kinds of link whose cost a query can change. */
export function pricedKinds({ terrains, links }: MapInfo): Map<string, number> {
  const own = terrains.filter(({ name }) => name !== 'wall' && name !== 'ground')
  return new Map([
    ...own.map(({ name, cost }) => [name, cost] as const),
    ...links.map(({ kind, cost }) => [kind, cost] as const),
  ])
}

/** By default, only the example that is seen from the side is under gravity. */
export function gravityOn({ source, terrains }: MapInfo): GravityOptions | undefined {
  const { gravity, bodyHeight, jumpDistance, jumpHeight, drop } = settings.value
  if (gravity === 'default' ? source.example !== 'platforms' : gravity !== 'on') return undefined
  const ifKnown = (terrain: string): string[] => (terrains.some(({ name }) => name === terrain) ? [terrain] : [])
  const jump = { distance: jumpDistance, height: jumpHeight }
  return { height: bodyHeight, jump, drop, climb: ifKnown('ladder'), platforms: ifKnown('platform') }
}

/** `findRoute`'s options for each algorithm on screen, without those that have their default. */
export function queriesOn(map: MapInfo): RouteQuery[] {
  const { algorithm, rival, movement, heuristic, maxDepth, radius, columns, rows, within, ...rest } = settings.value
  const kinds = pricedKinds(map)
  const gravity = gravityOn(map)
  const costs = Object.entries(rest.costs).filter(([name]) => kinds.has(name))
  const forbid = rest.forbid.filter((name) => kinds.has(name))
  const inUnits = (cells: number): number => Number((cells * map.cellSize).toPrecision(6))
  return (rival === 'none' ? [algorithm] : [algorithm, rival]).map((chosen) => {
    const options = {
      algorithm: chosen !== 'auto' && chosen,
      movement: movement !== 'default' && movement,
      heuristic: chosen === 'a-star' && heuristic !== 'default' && heuristic,
      maxDepth: chosen === 'depth-limited' && maxDepth,
      radius: inUnits(radius),
      footprint: columns * rows > 1 && { columns, rows },
      cutCorners: rest.cutCorners,
      smooth: rest.smooth,
      fewestTurns: rest.fewestTurns,
      // An end that is dragged is mostly in the air.
      closest: rest.closest || gravity !== undefined,
      within: inUnits(within),
      budget: rest.budget,
      costs: costs.length > 0 && Object.fromEntries(costs),
      forbid: forbid.length > 0 && forbid,
      gravity,
    }
    return Object.fromEntries(Object.entries(options).filter(([, value]) => value))
  })
}

export function titleOf({ algorithm = 'auto' }: RouteOptions): string {
  return ALGORITHMS[algorithm]
}
