import { type Archive, transferNumber } from '../../../base/archive.js'
import { log2, pow } from '../../../base/math.js'

/** How many radii get routes of their own. Others share those of the next larger size, a fifth apart. */
const MOST_EXACT_RADII = 6
const SIZES_PER_DOUBLING = 4

/** The radii that a crowd plans for. They are few, so that bodies share fields and what the mesh has learned for a size. */
export class RouteRadii {
  /** How many bodies take the routes of each. */
  private readonly counts = new Map<number, number>()

  /** Returns the radius whose routes a new body takes. */
  add(radius: number): number {
    const { counts } = this
    const isExact = counts.has(radius) || counts.size < MOST_EXACT_RADII
    const size = isExact ? radius : pow(2, Math.ceil(SIZES_PER_DOUBLING * log2(radius)) / SIZES_PER_DOUBLING)
    counts.set(size, (counts.get(size) ?? 0) + 1)
    return size
  }

  /** Takes what `add` returned. */
  remove(size: number): void {
    const count = (this.counts.get(size) as number) - 1
    if (count > 0) this.counts.set(size, count)
    else this.counts.delete(size)
  }

  transfer(archive: Archive): void {
    archive.map(this.counts, transferNumber, transferNumber)
  }
}
