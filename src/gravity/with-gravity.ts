import { WayfolkError } from '../base/errors.js'
import type { Point, Where } from '../geometry/point.js'
import { type Query, readQuery, TRAVEL_OPTIONS, type TravelOptions } from '../route/options.js'
import type { Link, LinkDefinition } from '../world/links.js'
import { checkWorld, World } from '../world/world.js'
import { derivedAt, FIRST_DERIVED_ID } from './gravity-links.js'
import { GravityQuery } from './gravity-query.js'
import { type GravityOptions, type Mobility, readMobility } from './mobility.js'

/**
 * A level as a body that must stand on something finds it: routes walk, jump, drop and climb. Down is down the rows of a
 * flat world, and toward layer 0 in voxels. The two worlds share all that they hold, so an edit of either shows in both.
 */
export function withGravity(level: World, options: GravityOptions = {}): World {
  const { floors, terrains } = checkWorld(level, 'withGravity').state
  if (floors.some(({ frame }) => frame.lattice.kind === 'hex'))
    throw new WayfolkError(
      'unsupported',
      'withGravity needs squares or voxels: hexagons have no level rows to stand on.',
    )
  const cells = floors.reduce((sum, { grid }) => sum + grid.length, 0)
  if (!Number.isSafeInteger(FIRST_DERIVED_ID + cells * cells))
    throw new WayfolkError('too-large', 'The level has too many cells for withGravity to number its links. Crop it.')
  return new GravityWorld(levelOf(level), readMobility(options, terrains))
}

/**
 * The arc of a jump or a drop that `withGravity` found, by the link's id, as a walker or a flow field gives it.
 * `options` are those with which it was found. `undefined` for any other link, or once an edit has taken it away.
 */
export function arcOf(world: World, link: number, options: TravelOptions = {}): Point[] | undefined {
  const query = readQuery(options, TRAVEL_OPTIONS, 'arcOf')
  return hasGravity(checkWorld(world, 'arcOf') as World)
    ? (world as GravityWorld).queryOf(query).arcOf(link)
    : undefined
}

export class GravityWorld extends World {
  constructor(
    readonly level: World,
    readonly mobility: Mobility,
  ) {
    super(level.state, undefined)
    level.state.links.kinds.add('drop')
    for (const note of level.notes) this.notes.push(note)
    this.projection = level.projection
    // Only a join of floors reads this, since the scale is the level's. A test there would weigh on every small bundle.
    Object.defineProperty(this, 'meters', { get: refuseJoin, enumerable: false })
  }

  override queryOf(query: object): GravityQuery {
    return new GravityQuery(this.state, this.mobility, query as Query)
  }

  override get metersPerUnit(): number {
    return this.level.metersPerUnit
  }

  override set metersPerUnit(meters: number) {
    this.level.metersPerUnit = meters
  }

  /** The level's own, and then all that are derived. */
  override get links(): Link[] {
    const { graph } = this.queryOf(readQuery({}, TRAVEL_OPTIONS, 'links'))
    const { links } = this.level
    graph.forEachFoothold((node) => {
      for (const { link } of derivedAt(graph, node, true)) links.push(link as Link)
    })
    return links
  }

  override addLink(definition: LinkDefinition): number {
    return this.level.addLink(definition)
  }

  override updateLink(id: number, changes: Partial<LinkDefinition>): void {
    this.level.updateLink(checkPlaced(id), changes)
  }

  override removeLink(id: number): void {
    this.level.removeLink(checkPlaced(id))
  }

  override inCells(): this {
    return new GravityWorld(this.level.inCells(), this.mobility) as this
  }

  override extractFloor(floor?: string): this {
    return new GravityWorld(this.level.extractFloor(floor), this.mobility) as this
  }
}

export function hasGravity(map: object): map is GravityWorld {
  return 'mobility' in map
}

/** A checked point. Under gravity, a place stands for the foothold under it. */
export function locateOnFoot(world: World, where: Where, name: string): Point {
  if (!hasGravity(world) || typeof where !== 'string') return world.state.locate(where, name)
  return world.queryOf(readQuery({}, TRAVEL_OPTIONS, name)).locate(where, name).point
}

/** The world without its gravity, if it has any. */
export function levelOf(world: World): World {
  return hasGravity(world) ? world.level : world
}

/** For what would take no notice of gravity, and lead through the air. */
export function refuseGravity(map: object, owner: string, advice = 'Use findRoute, flowField or Walkers there.'): void {
  if (hasGravity(map)) throw new WayfolkError('unsupported', `${owner} does not work under gravity. ${advice}`)
}

function refuseJoin(this: GravityWorld): void {
  refuseGravity(this, 'World.fromFloors', 'Join the levels themselves, and call withGravity on the result.')
}

function checkPlaced(id: number): number {
  if (!(id >= FIRST_DERIVED_ID)) return id
  const advice = "Edit the level's cells, or give a query forbid or blocked."
  throw new WayfolkError('unsupported', `Link ${id} follows from the level, and cannot be changed by itself. ${advice}`)
}
