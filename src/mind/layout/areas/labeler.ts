/** Finds the connected parts of a box of nodes in two passes, as Rosenfeld and Pfaltz label the parts of a picture. */
import { rootOf, unite } from '../../../base/disjoint-sets.js'
import type { CellBox } from '../../../world/edit-log.js'
import { NO_ZONE, type RadarLattice, WAYS } from '../radar/lattice.js'

export class Labeler {
  private parents = new Int32Array(0)

  constructor(private readonly lattice: RadarLattice) {}

  /** Gives each node one more than its part's place, or 0, and returns each part's nodes. No link may leave the box. */
  label(box: CellBox, links: Uint8Array, labels: Uint16Array): Int32Array[] {
    const sizes = this.labelRoughly(box, links, labels)
    const { shape } = this.lattice
    const places = sizes.map(() => 0)
    const counts: number[] = []
    for (let label = 1; label < sizes.length; label++) {
      const root = rootOf(this.parents, label)
      places[label] = root === label ? counts.push(0) - 1 : places[root]
      counts[places[label]] += sizes[label]
    }
    const parts = counts.map((count) => new Int32Array(count))
    for (let row = box.bottom; row >= box.top; row--) {
      for (let node = shape.indexOf(box.right, row), first = shape.indexOf(box.left, row); node >= first; node--) {
        if (labels[node] === 0) continue
        const place = places[labels[node]]
        parts[place][--counts[place]] = node
        labels[node] = place + 1
      }
    }
    return parts
  }

  /** Each node takes the label of an earlier one linked to it, and labels that meet are united. Returns their sizes. */
  private labelRoughly({ left, top, right, bottom }: CellBox, links: Uint8Array, labels: Uint16Array): number[] {
    const { shape, zones, offsets } = this.lattice
    const { stride } = shape
    const most = (right - left + 1) * (bottom - top + 1) + 1
    if (this.parents.length < most) this.parents = new Int32Array(most)
    const { parents } = this
    const sizes = [0]
    for (let row = top; row <= bottom; row++) {
      for (let node = shape.indexOf(left, row), last = shape.indexOf(right, row); node <= last; node++) {
        const incoming =
          (links[node - 1] & 1) |
          (links[node - stride] & 2) |
          (links[node - stride - 1] & 4) |
          (links[node - stride + 1] & 8)
        let label = incoming & 1 ? labels[node - 1] : 0
        const isSettled = incoming === 3 && labels[node - stride] === label
        for (let way = 1; way < WAYS && !isSettled && incoming >> way !== 0; way++) {
          if (((incoming >> way) & 1) === 0) continue
          const other = labels[node - offsets[way]]
          if (label === 0) label = other
          else if (other !== label) unite(parents, label, other)
        }
        if (label === 0 && zones[node] !== NO_ZONE) {
          label = sizes.push(0) - 1
          parents[label] = label
        }
        labels[node] = label
        sizes[label]++
      }
    }
    return sizes
  }
}
