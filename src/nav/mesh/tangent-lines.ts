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
  /** The blocks end here. */
  top = 0
  /** The size of each corner's block. */
  private sizes = new Int32Array(0)
  /** By size: where the blocks start that no corner has. */
  private readonly spares: number[][] = []

  clear(corner: number): void {
    if (this.sizes.length <= corner) {
      this.sizes = grown(this.sizes, corner + 1)
      this.middles = grown(this.middles, corner + 1)
      this.bounds = grown(this.bounds, 2 * corner + 2)
    }
    this.middles[corner] = this.bounds[2 * corner + 1] = this.bounds[2 * corner]
  }

  /** Makes room for so many more lines of a corner. */
  reserve(corner: number, more: number): void {
    const { bounds, sizes, spares } = this
    const old = bounds[2 * corner]
    const count = bounds[2 * corner + 1] - old
    if (count + more <= sizes[corner]) return
    spares[sizes[corner]]?.push(old)
    const size = blockSizeFor(count + more)
    spares[size] ??= []
    const first = spares[size].pop() ?? this.#newBlock(size)
    for (let at = 0; at < count; at++) this.#move(old + at, first + at)
    sizes[corner] = size
    bounds[2 * corner] = first
    bounds[2 * corner + 1] = first + count
    this.middles[corner] += first - old
  }

  /** Makes a place for a line that leaves a corner at some progress. That is quick if they come nearly in order. */
  insert(corner: number, side: number, exit: number): number {
    this.reserve(corner, 1)
    const { bounds, middles, turns } = this
    const middle = side > 0 ? middles[corner]++ : middles[corner]
    const first = side > 0 ? bounds[2 * corner] : middle
    let line = bounds[2 * corner + 1]++
    for (; line > first && ((side > 0 && line > middle) || turns[2 * line - 2] < Math.fround(exit)); line--)
      this.#move(line - 1, line)
    turns[2 * line] = exit
    return line
  }

  /** Keeps those of a corner's lines that pass a test. */
  filter(corner: number, test: (line: number) => boolean): void {
    const { bounds, middles } = this
    let end = bounds[2 * corner]
    let middle = end
    for (let line = end; line < bounds[2 * corner + 1]; line++) {
      if (!test(line)) continue
      if (end < line) this.#move(line, end)
      end++
      if (line < middles[corner]) middle = end
    }
    middles[corner] = middle
    bounds[2 * corner + 1] = end
  }

  #newBlock(size: number): number {
    this.top += size
    if (this.top > this.heads.length) {
      this.heads = grown(this.heads, this.top)
      this.lengths = grown(this.lengths, this.top)
      this.flags = grown(this.flags, this.top)
      this.turns = grown(this.turns, 2 * this.top)
    }
    return this.top - size
  }

  #move(from: number, to: number): void {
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
