import { distanceBetween, type Point } from '../../geometry/point.js'
import { between } from '../../geometry/vectors.js'
import type { GridLink, GridLinks } from '../../nav/grid-links.js'

/** An explorer's way through a doorway. Each move takes it to the next bend, or a cell farther. */
export class ExplorerCrossing {
  /** Where it stands, and then where it will after each move. */
  readonly spots: Point[]

  constructor(
    private readonly link: GridLink,
    cellSize: number,
  ) {
    const points = link.doorway?.points ?? []
    this.spots = points.flatMap((to, at) => {
      const from = points[Math.max(0, at - 1)]
      const length = Math.max(1, Math.ceil(distanceBetween(from, to) / cellSize))
      return Array.from({ length }, (_, move) => ({ ...to, ...between(to, from, 1 - (move + 1) / length) }))
    })
  }

  /** The end to fall back to, if the doorway is not among some links as it was. */
  refugeAmong({ leaving }: GridLinks): number | undefined {
    const { from, to, doorway } = this.link
    const points = doorway?.points ?? []
    if (leaving.get(from)?.some((link) => JSON.stringify(link.doorway?.points) === JSON.stringify(points)))
      return undefined
    const [behind, ahead] = [points[0], points[points.length - 1]].map((end) => distanceBetween(end, this.spots[0]))
    return behind <= ahead ? from : to
  }
}
