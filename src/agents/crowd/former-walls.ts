/** Where a floor's walls were before its latest edits, so that a body that was built on is set down on its own side of them. */

import type { Archive } from '../../base/archive.js'
import { IntList } from '../../base/arrays.js'
import { type Bounds, boundsHold } from '../../geometry/bounds.js'
import { orient } from '../../geometry/orient.js'
import type { WallLine } from '../../geometry/outline.js'
import type { Point } from '../../geometry/point.js'
import type { FloorWalls } from '../../nav/walls/floor-walls.js'

/** How many repairs of the walls are remembered. */
const KEPT_REPAIRS = 256

/** The edges that met a dirty box before it was repaired. */
interface FormerBox {
  readonly bounds: Bounds
  readonly lines: readonly WallLine[]
}

const histories = new WeakMap<FloorWalls, WallHistory>()

export function historyOf(walls: FloorWalls): WallHistory {
  if (!histories.has(walls)) histories.set(walls, new WallHistory(walls))
  return histories.get(walls) as WallHistory
}

export class WallHistory {
  /** The number of repairs so far. */
  version = 0
  private readonly repairs: FormerBox[][] = []

  constructor(walls: FloorWalls) {
    walls.beforeRepair = (dirty) => {
      this.repairs[this.version++ % KEPT_REPAIRS] = dirty.map((bounds) => ({ bounds, lines: walls.filedIn(bounds) }))
    }
  }

  /** The dirty boxes since a version, as far back as it knows. */
  boxesSince(version: number): FormerBox[] {
    const first = Math.max(version, this.version - KEPT_REPAIRS)
    return Array.from({ length: this.version - first }, (_, at) => this.repairs[(first + at) % KEPT_REPAIRS]).flat()
  }
}

/** Some walls as they were at one version of their history. */
export class FormerWalls {
  /** In the order of their edits, so the first that holds a point knows how things were there. */
  private boxes: FormerBox[] = []
  private readonly edges = new IntList()

  constructor(
    private readonly walls: FloorWalls,
    private version: number = historyOf(walls).version,
  ) {}

  /** When it reads, it must be of the walls as they are now. Of other walls than `present`, only those in `near` are kept. */
  transfer(archive: Archive, present: FloorWalls, near: Bounds): void {
    this.catchUp()
    const ofOthers = this.walls === present ? [] : [{ bounds: near, lines: this.walls.linesIn(near) }]
    const boxes = archive.value([...this.boxes, ...ofOthers])
    if (archive.isReading) this.boxes = boxes
  }

  wasBetween(a: Point, b: Point): boolean {
    const { walls, boxes, edges } = this
    this.catchUp()
    const crosses = (line: WallLine, box: number): boolean => {
      const point = crossingOf(a, b, line)
      return point !== undefined && boxes.findIndex(({ bounds }) => boundsHold(bounds, point.x, point.y)) === box
    }
    walls.edgesNear(a.x, a.y, b.x, b.y, 0, edges)
    return (
      edges.view().some((edge) => crosses(walls.lineOf(edge), -1)) ||
      boxes.some(({ lines }, box) => lines.some((line) => crosses(line, box)))
    )
  }

  private catchUp(): void {
    const history = historyOf(this.walls.catchUp())
    if (this.boxes.length < KEPT_REPAIRS) for (const box of history.boxesSince(this.version)) this.boxes.push(box)
    this.version = history.version
  }
}

function crossingOf(a: Point, b: Point, [px, py, qx, qy]: WallLine): Point | undefined {
  const [before, after] = [orient(px, py, qx, qy, a.x, a.y), orient(px, py, qx, qy, b.x, b.y)]
  if (before > 0 === after > 0 || orient(a.x, a.y, b.x, b.y, px, py) * orient(a.x, a.y, b.x, b.y, qx, qy) > 0)
    return undefined
  const share = before / (before - after)
  return { x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) }
}
