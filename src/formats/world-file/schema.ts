// The shape of a *.wayfolk.json file. The reader checks files by it, and schema/world.schema.json is made from it.
import * as z from 'zod/mini'
import { ARTWORK_TYPES } from '../../world/artwork.js'
import { BOUNDARY_KINDS } from '../../world/boundaries.js'
import { HEX_LAYOUTS } from '../../world/lattice.js'
import { PROJECTION_KINDS } from '../globe/projections.js'
import { FORMAT_NAME, FORMAT_VERSIONS } from './version.js'

function optional<Schema extends z.ZodMiniType>(schema: Schema, description: string): z.ZodMiniOptional<Schema> {
  return z.optional(schema).check(z.describe(description))
}

const name = z.string().check(z.minLength(1))
const positive = z.number().check(z.positive())
const cost = z.number().check(z.nonnegative())
const side = z.int().check(z.positive())
const id = z.int().check(z.nonnegative())
const rows = z.array(z.string())
const vector = z.strictObject({ x: z.number(), y: z.number() })
const point = z.extend(vector, { z: z.optional(z.number()), floor: z.optional(z.string()) })
const where = z.union([point, name])
const rings = z.array(z.array(vector)).check(z.minLength(1))
const height = optional(positive, 'The room overhead, in meters. Default: no limit.')
const seeThrough = optional(z.boolean(), 'Even while it blocks, it hides nothing, like a river.')
const terrain = z.strictObject({ name, cost: z.optional(cost), blocked: z.optional(z.boolean()), height, seeThrough })
const packedCells = z.strictObject({ columns: side, rows: side, layers: z.optional(side), deflated: z.string() })

const link = z.strictObject({
  id: optional(id, 'Ids rise along the list. Default: the one after the last.'),
  kind: name,
  from: where,
  to: where,
  cost: optional(z.union([cost, z.literal('Infinity')]), 'Default: the distance between the ends.'),
  meters: optional(cost, 'In place of cost: as much as a walk of so many meters.'),
  seconds: optional(cost, 'In place of cost: as much as a walk of so many seconds.'),
  oneWay: z.optional(z.boolean()),
  open: z.optional(z.boolean()),
  height,
  rise: optional(z.number(), 'How many meters "to" lies above "from", for a jump or a climb.'),
})

const district = z.strictObject({
  name,
  ring: optional(z.array(vector), 'A polygon drawn round the district.'),
  at: optional(where, 'In place of a ring: a point of the automatic district that gets the name.'),
  floor: optional(z.string(), 'Default: the floor of "at", or else the first.'),
  tags: optional(z.array(name), 'Words that minds may shun or like, such as "dark".'),
})

const obstacle = z.strictObject({
  id: optional(id, 'Ids rise along the list. Default: the one after the last.'),
  floor: optional(z.string(), 'Default: the first floor.'),
  rings,
})

const artwork = z.strictObject({
  mediaType: z.enum(ARTWORK_TYPES),
  corners: optional(
    z.strictObject({ topLeft: vector, topRight: vector, bottomLeft: vector }),
    'Where the picture lies. Default: over all the cells.',
  ),
  source: optional(
    z.strictObject({ file: z.string(), options: z.record(z.string(), z.unknown()) }),
    'The file that the map was read from, and the options of loadWorld. It is not read again.',
  ),
  data: name.check(z.describe('The picture file, in base64.')),
})

const linkTimes = z.strictObject({
  stairsSeconds: optional(cost, 'On the stairs, for each floor. Default: 20.'),
  liftSeconds: optional(cost, 'In a lift, for each floor. Default: 5.'),
  waitSeconds: optional(cost, 'Waiting for a lift. Default: 30.'),
})

const map = z.strictObject({
  rings: optional(rings, 'Polygons: the ground is what lies inside an odd number of these. Cells give its terrains.'),
  rows: optional(rows, 'One character a cell: "." and space are ground, "#" is wall, others by the legend.'),
  layers: optional(z.array(rows), 'Voxels: the rows of each layer.'),
  cells: optional(packedCells, 'Base64 of a zlib stream of one byte a cell: 0 wall, 1 ground, 2 and on the terrains.'),
  file: optional(name, 'A picture or any other map file, by its path from this one.'),
  options: optional(z.record(z.string(), z.unknown()), 'How to read that file: the options of loadWorld.'),
  cellSize: optional(positive, 'The distance between the centers of neighboring cells, in world units.'),
  axes: optional(z.strictObject({ column: vector, row: vector }), 'In place of cellSize, for stretched cells.'),
  origin: optional(z.extend(vector, { z: z.optional(z.number()) }), 'The outer corner of the first cell.'),
  yAxis: optional(z.enum(['down', 'up']), 'With "up", the origin is the lower left corner.'),
  hex: optional(z.enum(HEX_LAYOUTS), 'Makes the cells hexagons, and says which lines are shifted.'),
  doors: optional(z.array(vector), 'The middle of each door. Default: doors are told by the walls alone.'),
  artwork: optional(artwork, 'The original drawing of this map.'),
})

const floor = z.extend(map, {
  name: z.string(),
  metersPerUnit: optional(positive, "Meters in one unit of this floor, and of this file's points on it."),
})

export const worldFile = z.strictObject({
  $schema: z.optional(z.string()),
  format: z.optional(z.literal(FORMAT_NAME)),
  version: z.optional(z.literal(FORMAT_VERSIONS)),
  metersPerUnit: optional(positive, 'Meters in one world unit.'),
  projection: optional(
    z.strictObject({ kind: z.enum(PROJECTION_KINDS), center: z.tuple([z.number(), z.number()]) }),
    'For a map in meters on the globe: the longitude and latitude of its point (0, 0).',
  ),
  terrains: optional(z.array(terrain), 'The terrains beside wall and ground, and ground if it was changed.'),
  legend: optional(z.record(z.string(), z.union([name, z.partial(terrain)])), 'Terrains by their symbol in rows.'),
  ...map.shape,
  floors: optional(z.array(floor).check(z.minLength(1)), 'Flat maps, in place of one.'),
  boundaries: optional(
    z.array(z.strictObject({ from: where, to: where, kind: z.enum(BOUNDARY_KINDS) })),
    'Thin walls and one-way steps, between cells that share a side.',
  ),
  obstacles: optional(z.array(obstacle), 'Polygons that are wall, each by the even-odd rule.'),
  nextObstacleId: optional(id, 'The id that the next obstacle will get.'),
  places: optional(z.array(z.strictObject({ name, position: point, kind: z.optional(name) })), 'Named points.'),
  districts: optional(z.array(district), 'Named and tagged parts of floors, for minds.'),
  links: optional(z.array(link), 'Stairs, lifts, doors and other ways between two points or places.'),
  linkFloors: optional(
    z.union([z.boolean(), linkTimes]),
    'Joins the stairs and lifts that have one name on several floors.',
  ),
  linkKinds: optional(z.array(name), 'Kinds of your own that a query may name, even if no link has them.'),
  nextLinkId: optional(id, 'The id that the next link will get.'),
  notes: optional(z.array(z.string()), 'What a loader decided or doubted.'),
  wallRule: optional(z.string(), 'How walls were told from floor in a picture.'),
  playground: optional(z.unknown(), 'What the playground needs to go on with the map. It changes no world.'),
})

export type WorldFile = z.infer<typeof worldFile>
export type MapEntry = z.infer<typeof map>
export type StoredArtwork = z.infer<typeof artwork>
export type PackedCells = z.infer<typeof packedCells>

export const MAP_FIELDS = Object.keys(map.shape) as (keyof MapEntry)[]
