import type { GridExtent } from './coordinates.js'

/**
 * Which cells of a grid are blocked, copied on write row by row. A row that two copies share is never written again, so
 * they can differ only in rows that are not the same object.
 */
export class Walls implements GridExtent {
  /** The rows as of the last copy. None of them, nor this list, may be written. */
  private shared: readonly Uint8Array[]

  private constructor(
    readonly width: number,
    readonly height: number,
    private lines: Uint8Array[],
    /** The same object for all copies, under which they keep what they derive. */
    readonly family: object,
  ) {
    this.shared = lines
  }

  /** Any true value in `matrix[y][x]` blocks. */
  static from(width: number, height: number, matrix?: ArrayLike<ArrayLike<unknown>>): Walls {
    const lines = new Array<Uint8Array>(height).fill(new Uint8Array(width))
    for (let y = 0; matrix !== undefined && y < height; y++) {
      const values = matrix[y]
      const line = new Uint8Array(width)
      for (let x = 0; x < width; x++) line[x] = Number(Boolean(values[x]))
      lines[y] = line
    }
    return new Walls(width, height, lines, {})
  }

  /** 1 where a cell is blocked, and else 0. */
  get rows(): readonly Uint8Array[] {
    return this.lines
  }

  isBlocked(x: number, y: number): boolean {
    return this.lines[y][x] === 1
  }

  setBlocked(x: number, y: number, blocked: boolean): void {
    if (this.isBlocked(x, y) === blocked) return
    if (this.lines === this.shared) this.lines = this.lines.slice()
    if (this.lines[y] === this.shared[y]) this.lines[y] = this.lines[y].slice()
    this.lines[y][x] = blocked ? 1 : 0
  }

  copy(): Walls {
    this.shared = this.lines
    return new Walls(this.width, this.height, this.lines, this.family)
  }

  /** The cells that differ in another of the family, as `y * width + x`, or `undefined` if there are more than `most`. */
  differences(other: Walls, most: number): number[] | undefined {
    const cells: number[] = []
    if (this.lines === other.lines) return cells
    const { width, height } = this
    for (let y = 0; y < height; y++) {
      const ours = this.lines[y]
      const theirs = other.lines[y]
      if (ours === theirs) continue
      for (let x = 0; x < width; x++) if (ours[x] !== theirs[x]) cells.push(y * width + x)
      if (cells.length > most) return undefined
    }
    return cells
  }
}
