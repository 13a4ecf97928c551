import { describe } from '../../base/describe.js'
import { getOrAdd } from '../../base/maps.js'
import type { Point } from '../../geometry/point.js'
import type { TileArea } from './area.js'
import type { Fields } from './fields.js'
import type { LdtkLevel } from './ldtk-levels.js'
import { layerMarks, type Marks, withoutBlanks } from './marks.js'
import { checkMapSize } from './tile-grid.js'

/** One layer of one level. Positions are in the pixels of the floor. */
export interface LdtkLayer {
  gridSize: number
  /** The path of its tiles' picture. */
  image: string
  corner: Point
  /** Calls back with the upper left corner of each IntGrid cell or tile that is not empty. */
  forEachSquare(visit: (marks: Marks, x: number, y: number, tile?: Fields) => void): void
  /** The marks of those squares. */
  used: Set<Marks>
  entities: { name: string; marks: Marks; area: TileArea }[]
}

/** Reads layers by the project's definitions. All levels share the marks of a value or a tile. */
export class LayerReader {
  /** The terrain's name for each IntGrid value. */
  readonly terrainNames = new Map<Marks, string>()
  private readonly shared = new Map<string, Marks>()
  private readonly entityMarks: Marks[] = []
  /** By tileset and tile id. */
  private readonly enumTags = new Map<string, string[]>()

  constructor(definitions: Fields) {
    for (const layer of definitions.children('layers', 'layer')) this.defineValues(layer)
    for (const tileset of definitions.children('tilesets', 'tileset')) {
      for (const tag of tileset.children('enumTags', 'enum tag')) {
        for (const id of tag.list('tileIds')) {
          const key = `${tileset.text('uid')} ${describe(id)}`
          this.enumTags.set(key, withoutBlanks([...(this.enumTags.get(key) ?? []), tag.text('enumValueId')]))
        }
      }
    }
  }

  get marks(): Marks[] {
    return [...this.shared.values(), ...this.entityMarks]
  }

  read(layer: Fields, level: LdtkLevel): LdtkLayer {
    const name = layer.text('__identifier')
    getOrAdd(this.shared, `layer ${name}`, () => layerMarks([name]))
    const gridSize = layer.whole('__gridSize', 1)
    const corner = {
      x: level.x + layer.number('__pxTotalOffsetX', 0),
      y: level.y + layer.number('__pxTotalOffsetY', 0),
    }
    const entities = layer.children('entityInstances', 'entity').map((entity) => this.readEntity(entity, name, corner))
    const isIntGrid = layer.text('__type') === 'IntGrid'
    const parts = [
      ...(isIntGrid ? [this.readIntGrid(layer, gridSize, corner)] : []),
      this.readTiles(layer, corner, isIntGrid),
    ]
    return {
      gridSize,
      image: layer.text('__tilesetRelPath'),
      corner,
      entities,
      used: new Set(parts.flatMap(({ used }) => [...used])),
      forEachSquare(visit) {
        for (const part of parts) part.forEachSquare(visit)
      },
    }
  }

  private defineValues(layer: Fields): void {
    if ((layer.text('__type') || layer.text('type')) !== 'IntGrid') return
    const groups = layer.children('intGridValuesGroups', 'group')
    const groupNames = new Map(groups.map((group) => [group.text('uid'), group.text('identifier')]))
    for (const [at, value] of layer.children('intGridValues', 'IntGrid value').entries()) {
      const group = groupNames.get(value.text('groupUid'))
      this.valueMarks(layer.text('identifier'), value.whole('value', 0, at + 1), value.text('identifier'), group)
    }
  }

  private valueMarks(layer: string, value: number, name = '', group = ''): Marks {
    return getOrAdd(this.shared, `value ${value} ${layer}`, () => {
      const marks = { ...layerMarks([layer]), values: withoutBlanks([String(value), name, group]), isIntGrid: true }
      this.terrainNames.set(marks, name || `${layer} ${value}`)
      return marks
    })
  }

  private readIntGrid(layer: Fields, size: number, corner: Point): Pick<LdtkLayer, 'used' | 'forEachSquare'> {
    const [columns, rows] = [layer.whole('__cWid', 1), layer.whole('__cHei', 1)]
    checkMapSize(columns, rows, layer.input)
    const cells = cellsOf(layer, columns * rows)
    const byValue = new Map<unknown, Marks>()
    for (const value of cells.values()) {
      if (value === 0 || byValue.has(value)) continue
      if (!Number.isInteger(value)) throw layer.broken(`holds ${describe(value)}, which is no IntGrid value`)
      byValue.set(value, this.valueMarks(layer.text('__identifier'), value as number))
    }
    return {
      used: new Set(byValue.values()),
      forEachSquare(visit) {
        cells.forEach((value: unknown, at: number) => {
          const marks = byValue.get(value)
          if (marks !== undefined)
            visit(marks, corner.x + (at % columns) * size, corner.y + Math.floor(at / columns) * size)
        })
      },
    }
  }

  /** The tiles that an IntGrid's rules draw count by their tags alone: in a layer named for walls, they are floors and shadows too. */
  private readTiles(layer: Fields, corner: Point, isIntGrid: boolean): Pick<LdtkLayer, 'used' | 'forEachSquare'> {
    const names = isIntGrid ? [] : [layer.text('__identifier')]
    const tiles = [...layer.children('autoLayerTiles', 'tile'), ...layer.children('gridTiles', 'tile')].map((tile) => {
      const values = this.enumTags.get(`${layer.text('__tilesetDefUid')} ${tile.text('t')}`) ?? []
      const marks = getOrAdd(this.shared, `tile ${values} ${names}`, () => ({ ...layerMarks(names), values }))
      return { marks, tile, ...tile.pair('px') }
    })
    return {
      used: new Set(tiles.map(({ marks }) => marks)),
      forEachSquare(visit) {
        for (const { marks, tile, x, y } of tiles) visit(marks, corner.x + x, corner.y + y, tile)
      },
    }
  }

  private readEntity(entity: Fields, layer: string, corner: Point): LdtkLayer['entities'][number] {
    const name = entity.text('__identifier')
    const [width, height] = [entity.number('width', 0), entity.number('height', 0)]
    const [position, pivot] = [entity.pair('px'), entity.pair('__pivot', [0, 0])]
    const properties = new Map<string, string>()
    for (const field of entity.children('fieldInstances', 'field')) {
      const value = field.values.__value ?? null
      if (typeof value !== 'object') properties.set(field.text('__identifier'), String(value))
    }
    const tags = entity.list('__tags').filter((tag) => typeof tag === 'string')
    const marks = { ...layerMarks([layer], properties), objects: withoutBlanks([name, ...tags]) }
    this.entityMarks.push(marks)
    const [x, y] = [corner.x + position.x - pivot.x * width, corner.y + position.y - pivot.y * height]
    return { name, marks, area: { x, y, width, height } }
  }
}

/** The values by the index of their cell. Before LDtk 0.8, only filled cells were listed, and values counted from 0. */
function cellsOf(layer: Fields, count: number): readonly unknown[] | Map<number, unknown> {
  if (!layer.has('intGridCsv') && layer.has('intGrid')) {
    return new Map(layer.children('intGrid', 'cell').map((cell) => [cell.whole('coordId', 0), cell.whole('v', -1) + 1]))
  }
  const cells = layer.list('intGridCsv')
  if (cells.length !== count) throw layer.broken(`holds ${cells.length} values where its size calls for ${count}`)
  return cells
}
