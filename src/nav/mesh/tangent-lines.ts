/** The lines of all corners, each corner's in one block. Blocks are reused and never packed, since that would drop a frame. */
import { grown } from '../../base/arrays.js'

/** The flags of a line: its head lies to the right, and it is known to be free. */
export const HEAD_RIGHT = 1
export const SWEPT = 2

export class TangentLines {
  /** Where each corner's lines start and end. Those with the corner to the left come first, each kind by falling progress. */
  bounds = new Int32Array(0)
  /** Where those start that have it to the right. */
  middles = new Int32Array(0)
  /** The corner at the far end of each line, and its length, which is `Infinity` once it has proved blocked. */
  heads = new Int32Array(256)
  lengths = new Float64Array(256)
  flags = new Uint8Array(256)
  /** Two numbers for each line: the progress at which it leaves, and at which it arrives. */
  turns = new Float32Array(512)
  /** The blocks end here, and the lines that are being drafted follow, up to `end`. */
  top = 0
  end = 0
  /** The size of each corner's block. */
  private sizes = new Int32Array(0)
  /** By size: where the blocks start that no corner has. */
  private readonly spares = new Map<number, number[]>()

  /** Begins a draft of at most `count` lines, among so many corners. */
  begin(count: number, corners: number): void {
    if (this.sizes.length < corners) {
      this.sizes = grown(this.sizes, corners)
      this.middles = grown(this.middles, corners)
      this.bounds = grown(this.bounds, 2 * corners)
    }
    this.end = this.top
    const length = this.top + blockSizeFor(count)
    if (length <= this.heads.length) return
    this.heads = grown(this.heads, length)
    this.lengths = grown(this.lengths, length)
    this.flags = grown(this.flags, length)
    this.turns = grown(this.turns, 2 * length)
  }

  /** Adds a line that there is already to the draft. */
  keep(line: number): void {
    this.move(line, this.end++)
  }

  /** Makes a place in the draft, from `first` on, for a line that leaves at some progress. They come nearly in order. */
  insert(first: number, exit: number): number {
    let line = this.end++
    for (; line > first && this.turns[2 * line - 2] < Math.fround(exit); line--) this.move(line - 1, line)
    this.turns[2 * line] = exit
    return line
  }

  /** Gives the draft to a corner. From `middle` on, it has the corner to the right. */
  commit(corner: number, middle: number): void {
    const { bounds, sizes, spares, top } = this
    const count = this.end - top
    if (count > sizes[corner]) {
      const [old, size] = [sizes[corner], blockSizeFor(count)]
      if (old > 0) (spares.get(old) ?? spares.set(old, []).get(old))?.push(bounds[2 * corner])
      sizes[corner] = size
      bounds[2 * corner] = spares.get(size)?.pop() ?? top
      if (bounds[2 * corner] === top) this.top += size
    }
    const first = bounds[2 * corner]
    for (let at = 0; first !== top && at < count; at++) this.move(top + at, first + at)
    this.middles[corner] = first + middle - top
    bounds[2 * corner + 1] = first + count
  }

  private move(from: number, to: number): void {
    const { heads, lengths, flags, turns } = this
    heads[to] = heads[from]
    lengths[to] = lengths[from]
    flags[to] = flags[from]
    turns[2 * to] = turns[2 * from]
    turns[2 * to + 1] = turns[2 * from + 1]
  }
}

/** Rounds up to three leading bits, so that blocks come in few sizes and most have room to spare. */
function blockSizeFor(count: number): number {
  const shift = Math.max(0, 29 - Math.clz32(count))
  return ((count >> shift) + 1) << shift
}
