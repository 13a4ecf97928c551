import type { Corners } from '../../geometry/mesh/corners.js'
import type { Point } from '../../geometry/point.js'
import { type Arc, angleOn, type Intervals, type Rim, stretchBetween } from '../../geometry/rim.js'

/** The arc on which a disc goes round a corner, from beside its first wall to beside its last. */
export class CornerArc implements Arc {
  readonly x: number
  readonly y: number
  readonly dx: number
  readonly dy: number
  /** The unit direction in which it ends. */
  readonly endX: number
  readonly endY: number
  readonly span: number
  /** `free`, once it is known. */
  freeParts: Intervals | undefined = undefined

  constructor(
    { coords, wallEnds }: Corners,
    corner: number,
    private readonly room: { readonly radius: number; readonly rim: Rim; readonly angleTolerance: number },
  ) {
    this.x = coords[2 * corner]
    this.y = coords[2 * corner + 1]
    const first = stretchBetween(this.x, this.y, wallEnds[4 * corner], wallEnds[4 * corner + 1])
    const last = stretchBetween(this.x, this.y, wallEnds[4 * corner + 2], wallEnds[4 * corner + 3])
    this.dx = -first.dy
    this.dy = first.dx
    this.endX = last.dy
    this.endY = -last.dx
    this.span = Math.max(0, angleOn(this, this.endX, this.endY))
  }

  /** The angles that other walls leave free. */
  get free(): Intervals {
    this.freeParts ??= this.room.radius === 0 ? [0, this.span] : this.room.rim.freeOnArc(this)
    return this.freeParts
  }

  /** Whether moving along (dx, dy) keeps both walls on one side, but for `slack` times the vector's unit. */
  hasWallsOn(side: number, dx: number, dy: number, slack: number): boolean {
    return side * (this.dx * dx + this.dy * dy) <= slack && side * (this.endX * dx + this.endY * dy) >= -slack
  }

  /** `false` proves that no tangent leads to the circle round a point. Tangents pass within a diameter of its center. */
  mayFace({ x, y }: Point): boolean {
    const dx = x - this.x
    const dy = y - this.y
    const slack = 2 * this.room.radius + this.room.angleTolerance * (Math.abs(dx) + Math.abs(dy))
    return this.hasWallsOn(1, dx, dy, slack) || this.hasWallsOn(-1, dx, dy, slack)
  }
}
