import { checkCost, checkDistance, checkFlag, checkHeadroom, checkOptionNames, invalidOption } from '../base/check.js'
import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import type { Point, Where } from '../geometry/point.js'
import { type ChangeLog, LINKS } from './change-log.js'

/** The kinds that every world knows, so that a query may forbid stairs where there happen to be none. */
export const LINK_KINDS = ['stairs', 'lift', 'door', 'jump', 'climb', 'teleport'] as const satisfies readonly LinkKind[]

/** One of the usual kinds, or a name of your own. */
export type LinkKind = 'stairs' | 'lift' | 'door' | 'jump' | 'climb' | 'teleport' | (string & {})

/** What a link is to be. */
export interface LinkDefinition {
  /** What a leg's `mode`, `costs` and `forbid` call it. */
  kind: LinkKind
  /** One end, on the map. */
  from: Where
  /** The other end, on any floor. */
  to: Where
  /** The cost of taking it. Default: the straight distance between its ends, and at least one cell. */
  cost?: number
  /** In place of `cost`: it costs as much as a walk of so many meters, at the world's present scale. Default: none. */
  meters?: number
  /** In place of `cost`: it costs as much as a walk of so many seconds, at 1.3 m/s. Default: none. */
  seconds?: number
  /** Whether it leads only from `from` to `to`. Default `false`. */
  oneWay?: boolean
  /** No route takes a link that is not open. Default `true`. */
  open?: boolean
  /** The room overhead, in meters: taller minds cannot take it. Default `Infinity`. */
  height?: number
  /** How many meters `to` lies above `from`, for a jump or a climb. Below 0 for a drop. Default 0. */
  rise?: number
}

/** A way between two cells that need not be neighbors, or on one floor. */
export interface Link {
  /** What `addLink` returned. */
  readonly id: number
  /** What a leg's `mode`, `costs` and `forbid` call it. */
  readonly kind: LinkKind
  /** One end, on the map. */
  readonly from: Readonly<Point>
  /** The other end, on any floor. */
  readonly to: Readonly<Point>
  /** Of taking it, like a length in world units. */
  readonly cost: number
  /** Whether it leads only from `from` to `to`. */
  readonly oneWay: boolean
  /** No route takes a link that is not open. */
  readonly open: boolean
  /** In meters. Only if it is limited. */
  readonly height?: number
  /** In meters. Only if it is not 0. */
  readonly rise?: number
}

/** What the table needs to know of its world. */
export interface LinkSurroundings {
  /** Throws if the point is off the map. */
  locateOnMap(where: Where, name: string): Point
  standardLinkCost(from: Point, to: Point): number
}

const LINK_FIELDS: ReadonlySet<string> = new Set([
  'kind',
  'from',
  'to',
  'cost',
  'meters',
  'seconds',
  'oneWay',
  'open',
  'height',
  'rise',
])

/** In meters a second: an adult's usual pace indoors. */
export const WALKING_SPEED = 1.3

/** With its `meters` or `seconds` as a `cost`. */
export function withCost<Fields extends Partial<LinkDefinition>>(link: Fields, metersPerUnit: number): Fields {
  checkOptionNames(link, LINK_FIELDS, 'A link')
  const [unit, other] = (['meters', 'seconds', 'cost'] as const).filter((name) => link[name] !== undefined)
  if (other) throw new WayfolkError('invalid-option', `A link takes ${unit} or ${other}, not both.`)
  if (!unit || unit === 'cost') return link
  return { ...link, cost: (checkDistance(link[unit], unit) * (unit === 'seconds' ? WALKING_SPEED : 1)) / metersPerUnit }
}

export class LinkTable {
  readonly byId = new Map<number, Link>()
  /** Every kind that a link has had, so that removing the last one does not make a query's `forbid` an error. */
  readonly kinds = new Set<string>(LINK_KINDS)
  /** The links whose cost was given, and so does not follow their ends. */
  readonly priced = new Set<number>()
  /** It only rises, so that the id of a removed link is never given again. */
  nextId = 0

  constructor(
    private readonly world: LinkSurroundings,
    private readonly changes: ChangeLog,
  ) {}

  add(definition: LinkDefinition): number {
    this.#store(this.nextId, definition)
    return this.nextId++
  }

  update(id: number, changes: Partial<LinkDefinition>): void {
    const stated = Object.entries(changes).filter(([, value]) => value !== undefined)
    this.#store(id, { ...this.definitionOf(id), ...Object.fromEntries(stated) })
  }

  remove(id: number): void {
    this.definitionOf(id)
    this.byId.delete(id)
    this.priced.delete(id)
    this.changes.add(LINKS)
  }

  definitionOf(id: number): Omit<LinkDefinition, 'from' | 'to'> & { from: Point; to: Point } {
    const link = this.byId.get(id)
    if (link === undefined) {
      throw new WayfolkError('unknown-link', `This world has no link ${describe(id)}. Use an id that addLink returned.`)
    }
    const { kind, from, to, cost, oneWay, open, height, rise } = link
    return { kind, from, to, cost: this.priced.has(id) ? cost : undefined, oneWay, open, height, rise }
  }

  #store(id: number, definition: LinkDefinition): void {
    const { kind, cost, open = true, height = Infinity, rise = 0 } = definition
    if (typeof kind !== 'string' || kind === '' || kind === 'walk') {
      throw invalidOption("A link's kind", 'a name such as "stairs", "lift" or "door"', kind)
    }
    if (!Number.isFinite(rise)) throw invalidOption("A link's rise", 'a number of meters', rise)
    const from = Object.freeze(this.world.locateOnMap(definition.from, "The link's from"))
    const to = Object.freeze(this.world.locateOnMap(definition.to, "The link's to"))
    const link: Link = {
      id,
      kind,
      from,
      to,
      cost: cost === undefined ? this.world.standardLinkCost(from, to) : checkCost(cost, 'the link'),
      oneWay: checkFlag(definition.oneWay, 'oneWay'),
      open: checkFlag(open, 'open'),
      ...(checkHeadroom(height, 'the link') < Infinity && { height }),
      ...(rise !== 0 && { rise }),
    }
    this.byId.set(id, Object.freeze(link))
    this.kinds.add(kind)
    if (cost !== undefined) this.priced.add(id)
    this.changes.add(LINKS)
  }
}
