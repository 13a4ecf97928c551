/**
 * Finds the pairs of discs that overlap, in time linear in discs and pairs. Discs of like size share a grid whose cells
 * are hashed into a table, so empty space costs nothing, and each disc looks into its own grid and those of larger discs.
 */
import { grown, type IntList } from '../../../base/arrays.js'

/** Numbers for each disc: x, y, radius, and floor, which is negative for one that meets nobody. */
export const DISC_WIDTH = 4
/** As shares of the table: how far apart rows and floors lie. No simple fractions, so that they seldom coincide. */
const ROW_SHIFT = 0.381966
const FLOOR_SHIFT = 0.414214
/** A pile would cost the square of its size. So a disc stops looking when it has met this many in its core, or in all. */
const MOST_PILED = 4
const MOST_MET = 256

export class PairFinder {
  private levels = new Int32Array(0)
  private buckets = new Int32Array(0)
  /** The discs of one level by bucket: bucket b holds the places from `firsts[b]` up to `firsts[b + 1]`. */
  private firsts = new Int32Array(0)
  private members = new Int32Array(0)
  private sorted = new Float64Array(0)
  private cores: Float64Array = new Float64Array(0)
  private mask = 0
  private rowShift = 0
  private floorShift = 0
  private cellsPerUnit = 0.5

  /** Fills `pairs` with the two indices of each pair. `cores` are the radii within which other centers make a pile. */
  find(discs: Float64Array, count: number, pairs: IntList, cores: Float64Array): void {
    this.cores = cores
    pairs.length = 0
    for (const level of this.sortIntoLevels(discs, count)) {
      const size = this.fillGrid(discs, count, level)
      for (let place = 0; place < size; place++) this.meet(this.sorted, place, this.members[place], place, pairs)
      for (let disc = 0; disc < count; disc++) if (this.levels[disc] > level) this.meet(discs, disc, disc, -1, pairs)
    }
  }

  /** Each level has discs half as large as the one before. Gives those in use. */
  private sortIntoLevels(discs: Float64Array, count: number): Set<number> {
    if (this.levels.length < count) {
      this.levels = grown(this.levels, count)
      this.buckets = grown(this.buckets, count)
      this.members = grown(this.members, count)
      this.sorted = grown(this.sorted, DISC_WIDTH * count)
    }
    let largest = 0
    for (let disc = 0; disc < count; disc++) largest = Math.max(largest, discs[DISC_WIDTH * disc + 2])
    const used = new Set([0])
    for (let disc = 0; disc < count; disc++) {
      const level =
        discs[DISC_WIDTH * disc + 3] < 0
          ? -1
          : 31 - Math.clz32(Math.min(1 << 30, largest / discs[DISC_WIDTH * disc + 2]))
      this.levels[disc] = level
      if (level > 0) used.add(level)
    }
    return used
  }

  /** Gives the number of discs in the level. */
  private fillGrid(discs: Float64Array, count: number, level: number): number {
    const { levels, buckets, members, sorted } = this
    let size = 0
    let largest = 0
    for (let disc = 0; disc < count; disc++) {
      if (levels[disc] !== level) continue
      size++
      largest = Math.max(largest, discs[DISC_WIDTH * disc + 2])
    }
    const length = Math.max(64, 1 << (33 - Math.clz32(size)))
    if (this.firsts.length <= length) this.firsts = new Int32Array(length + 1)
    const firsts = this.firsts.fill(0, 0, length + 1)
    this.mask = length - 1
    this.rowShift = (ROW_SHIFT * length) | 1
    this.floorShift = (FLOOR_SHIFT * length) | 1
    this.cellsPerUnit = 1 / (2 * largest)
    for (let disc = 0; disc < count; disc++) {
      if (levels[disc] !== level) continue
      buckets[disc] = this.bucketOf(discs, DISC_WIDTH * disc)
      firsts[buckets[disc]]++
    }
    for (let bucket = 0; bucket < length; bucket++) firsts[bucket + 1] += firsts[bucket]
    for (let disc = count - 1; disc >= 0; disc--) {
      if (levels[disc] !== level) continue
      const place = --firsts[buckets[disc]]
      members[place] = disc
      for (let part = 0; part < DISC_WIDTH; part++) sorted[DISC_WIDTH * place + part] = discs[DISC_WIDTH * disc + part]
    }
    return size
  }

  private bucketOf(discs: Float64Array, at: number): number {
    const column = Math.floor(discs[at] * this.cellsPerUnit) | 0
    const row = Math.floor(discs[at + 1] * this.cellsPerUnit) | 0
    return (column + Math.imul(row, this.rowShift) + Math.imul(discs[at + 3], this.floorShift)) & this.mask
  }

  /** Pairs a disc with those of the grid. One that has a `place` in the grid looks only forward, so each pair comes once. */
  private meet(discs: Float64Array, index: number, disc: number, place: number, pairs: IntList): void {
    const { firsts, sorted, members, mask, rowShift } = this
    const x = discs[DISC_WIDTH * index]
    const y = discs[DISC_WIDTH * index + 1]
    const radius = discs[DISC_WIDTH * index + 2]
    const floor = discs[DISC_WIDTH * index + 3]
    const home = this.bucketOf(discs, DISC_WIDTH * index)
    const core = this.cores[disc]
    const full = pairs.length + 2 * MOST_MET
    let piled = 0
    for (let cell = 0, cells = place < 0 ? 9 : 5; cell < cells; cell++) {
      const bucket = (home + COLUMNS[cell] + ROWS[cell] * rowShift) & mask
      for (let at = cell === 0 && place >= 0 ? place + 1 : firsts[bucket], end = firsts[bucket + 1]; at < end; at++) {
        const dx = sorted[DISC_WIDTH * at] - x
        const dy = sorted[DISC_WIDTH * at + 1] - y
        const reach = sorted[DISC_WIDTH * at + 2] + radius
        const squared = dx * dx + dy * dy
        if (squared >= reach * reach || sorted[DISC_WIDTH * at + 3] !== floor) continue
        pairs.push(disc)
        pairs.push(members[at])
        if (pairs.length === full || (squared < core * core && ++piled === MOST_PILED)) return
      }
    }
  }
}

/** A cell, the four neighbors after it, and the four before. */
const COLUMNS = Int8Array.of(0, 1, -1, 0, 1, -1, -1, 0, 1)
const ROWS = Int8Array.of(0, 0, 1, 1, 1, 0, -1, -1, -1)
