// The model space of an ASCII DXF, with its blocks put in place.
import { describe } from '../../../base/describe.js'
import { MAX_NESTING } from '../../../base/limits.js'
import { getOrAdd } from '../../../base/maps.js'
import type { Figure, Lettering, Role } from '../../../picture/linework/linework.js'
import type { Input } from '../../input.js'
import { type Affine, applied, composed, shiftBy, turnBy, UNMOVED, zoomOf } from '../affine.js'
import { type DrawingFile, PATTERN_GRAY } from '../drawing-file.js'
import { holdsNotes, roleOf } from '../layer-roles.js'
import { colorOf } from './colors.js'
import { DEGREE, linesOf } from './curves.js'
import { type DxfRecord, sectionsOf } from './records.js'
import { letteringsOf, plainText } from './texts.js'

/** From Release 10 to AutoCAD 2018, whose format is still the latest. */
const VERSIONS = [1006, 1009, 1012, 1014, 1015, 1018, 1021, 1024, 1027, 1032].map((number) => `AC${number}`)
/** By `$INSUNITS`. */
const METERS: Readonly<Record<number, number>> = {
  1: 0.0254,
  2: 0.3048,
  4: 0.001,
  5: 0.01,
  6: 1,
  7: 1000,
  10: 0.9144,
  14: 0.1,
  21: 1200 / 3937,
}
/** Blocks within blocks multiply, so a small file can ask for any number of points. */
const MOST_POINTS = 4_000_000
const TEXTS = ['TEXT', 'MTEXT', 'ATTRIB']
const FILLS = ['HATCH', 'SOLID', 'TRACE']
/** These are in the coordinates of the drawing, and the others in those of their own plane. */
const IN_WORLD = ['LINE', 'ELLIPSE', 'SPLINE', 'MLINE', 'MTEXT', '3DFACE']
/** Nobody misses these in a plan. */
const NEVER_WALLS = /^(?:POINT|SEQEND|ATTDEF|VIEWPORT|WIPEOUT|X?LINE|RAY|TOLERANCE|.*DIMENSION|.*LEADER)$/
const MIRRORED: Affine = [-1, 0, 0, 1, 0, 0]
const [FROZEN, INVISIBLE_ATTRIBUTE] = [1, 1]

/** What a block's entities take from its insertion. */
interface Insertion {
  readonly toSheet: Affine
  readonly layer: string
  readonly color: number
  readonly role: Role | undefined
  readonly depth: number
}

export async function readDxf(input: Input): Promise<DrawingFile> {
  const sections = await sectionsOf(input)
  const header = sections.get('HEADER')?.[0].groups(9) ?? []
  const variable = (name: string): DxfRecord | undefined => header.find(({ type }) => type === name)
  const version = variable('$ACADVER')?.text(1)?.trim()
  if (version !== undefined && !VERSIONS.includes(version)) {
    const advice = 'Save it as a DXF of AutoCAD R12 to 2018.'
    throw input.error('unsupported', `The DXF is of the unknown version ${describe(version)}. ${advice}`)
  }
  const space = new ModelSpace(input, sections)
  const entities = sections.get('ENTITIES')?.slice(1) ?? []
  const model = entities.filter((entity) => entity.number(67) === 0)
  const first = { toSheet: UNMOVED, layer: '0', color: 0, role: undefined, depth: 0 }
  for (const entity of model.length > 0 ? model : entities) space.add(entity, first)
  const { figures, letterings, skipped } = space
  const notes =
    skipped.size > 0 ? [`These parts of the DXF were not read: ${[...skipped].slice(0, 8).join(', ')}.`] : []
  if (figures.length === 0) {
    const advice = notes[0] ?? 'Export the plan with its walls.'
    throw input.error('empty-map', `The DXF holds no drawing: no layer that is shown has any lines. ${advice}`)
  }
  return { figures, letterings, notes, yAxis: 'up', metersPerUnit: METERS[variable('$INSUNITS')?.number(70) ?? 0] }
}

class ModelSpace {
  readonly figures: Figure[] = []
  readonly letterings: Lettering[] = []
  readonly skipped = new Set<string>()
  /** By their names in capitals. A block's first record is its own. */
  private readonly layers = new Map<string, DxfRecord>()
  private readonly blocks = new Map<string, DxfRecord[]>()
  private readonly roles = new Map<string, Role | undefined>()
  private pointCount = 0

  constructor(
    private readonly input: Input,
    sections: ReadonlyMap<string, DxfRecord[]>,
  ) {
    for (const entry of sections.get('TABLES') ?? []) if (entry.type === 'LAYER') this.layers.set(keyOf(entry), entry)
    let block: DxfRecord[] = []
    for (const record of sections.get('BLOCKS') ?? []) {
      if (record.type === 'BLOCK') {
        block = []
        this.blocks.set(keyOf(record), block)
      }
      if (record.type !== 'ENDBLK') block.push(record)
    }
  }

  add(entity: DxfRecord, within: Insertion): void {
    this.count(1)
    const { type } = entity
    const own = entity.text(8) ?? '0'
    const layer = own === '0' ? within.layer : own
    const entry = this.layers.get(layer.toUpperCase())
    const isOff = entry !== undefined && (entry.number(62) < 0 || entry.number(70) & FROZEN)
    if (isOff || entity.number(60) === 1 || (type === 'ATTRIB' && entity.number(70) & INVISIBLE_ATTRIBUTE)) return
    const isMirrored = entity.number(230, 1) < 0 && !IN_WORLD.includes(type)
    const toSheet = isMirrored ? composed(within.toSheet, MIRRORED) : within.toSheet
    const color = colorOf(entity, entry ? colorOf(entry, 0, 0) : 0, within.color)
    const role = (own === '0' ? undefined : this.roleOf(own)) ?? within.role
    if (type === 'INSERT') {
      this.insert(entity, { toSheet, layer, color, role, depth: within.depth + 1 })
      for (const attribute of entity.parts)
        this.add(attribute, { ...within, layer, role: this.roleOfBlock(entity, role) })
    } else if (TEXTS.includes(type)) {
      // The tags of doors and windows name no rooms.
      if (!holdsNotes(layer) && role !== 'door' && role !== 'window')
        this.letterings.push(...letteringsOf(entity, toSheet))
    } else {
      const lines = linesOf(entity)?.map((line) => line.map(({ x, y }) => applied(toSheet, x, y)))
      if (lines === undefined && !NEVER_WALLS.test(type)) this.skipped.add(type)
      const drawn = lines?.filter((line) => line.length > 1 && line.every(({ x, y }) => Number.isFinite(x + y))) ?? []
      if (drawn.length === 0) return
      for (const line of drawn) this.count(line.length)
      const pen = type.endsWith('POLYLINE') ? entity.number(43, entity.number(40)) : 0
      const lineType = /^(?:bylayer)?$/i.test(entity.text(6) ?? '') ? entry?.text(6) : entity.text(6)
      const isDashed = /dash|hidden|cent(?:er|re)|dot|phantom|divide|iso\d/i.test(lineType ?? '')
      this.figures.push({
        lines: drawn,
        isFilled: FILLS.includes(type),
        width: pen * zoomOf(toSheet),
        color: type === 'HATCH' && entity.number(70) === 0 ? PATTERN_GRAY : color,
        isDashed,
        role,
      })
    }
  }

  private insert(entity: DxfRecord, at: Insertion): void {
    const [block, ...entities] = this.blocks.get(keyOf(entity)) ?? []
    if (entities.length === 0) {
      if (block === undefined || block.text(1))
        this.skipped.add(`the block ${describe(entity.text(2))}, which is in another file`)
      return
    }
    if (at.depth > MAX_NESTING) {
      throw this.input.error('broken-file', `The block ${describe(entity.text(2))} holds itself. Export the DXF again.`)
    }
    const [base, point] = [block.point(10), entity.point(10)]
    const placed = composed(at.toSheet, composed(shiftBy(point.x, point.y), turnBy(entity.number(50) * DEGREE)))
    const scaled = composed([entity.number(41, 1), 0, 0, entity.number(42, 1), 0, 0], shiftBy(-base.x, -base.y))
    const role = this.roleOfBlock(entity, at.role)
    for (let row = 0; row < Math.max(1, entity.number(71)); row++)
      for (let column = 0; column < Math.max(1, entity.number(70)); column++) {
        const toSheet = composed(placed, composed(shiftBy(column * entity.number(44), row * entity.number(45)), scaled))
        for (const part of entities) this.add(part, { ...at, toSheet, role })
      }
  }

  /** A door's block is a door on any layer. Other names count only where the layer's says nothing. */
  private roleOfBlock(insertion: DxfRecord, ofLayer: Role | undefined): Role | undefined {
    const name = insertion.text(2) ?? ''
    // A block that is called a room or an area may hold its walls.
    const role = /room|area|space|zone|raum/i.test(name) ? undefined : this.roleOf(name)
    return role === 'door' ? role : (ofLayer ?? role)
  }

  private roleOf(name: string): Role | undefined {
    return getOrAdd(this.roles, name, () => roleOf(plainText(name)))
  }

  private count(points: number): void {
    this.pointCount += points
    if (this.pointCount <= MOST_POINTS) return
    throw this.input.error(
      'too-large',
      `With its blocks the DXF has more than ${MOST_POINTS} points. Export fewer layers.`,
    )
  }
}

const keyOf = (record: DxfRecord): string => (record.text(2) ?? '').toUpperCase()
