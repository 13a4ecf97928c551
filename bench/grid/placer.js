import { isFree } from '../any-angle/judge.js'
import { UsageError } from '../usage-error.js'

const TRIES_A_CELL = 20

/** Draws random spots on a map. */
export function placerOn(map, random) {
  const below = (count) => Math.floor(random() * count)
  function cellWhere(isFit) {
    for (let tries = 0; tries < TRIES_A_CELL * map.costs.length; tries++) {
      const cell = { x: below(map.columns), y: below(map.rows) }
      if (isFit(cell)) return cell
    }
    throw new UsageError('A map has too few free cells or walls for this suite.')
  }
  const isOpen = ({ x, y }) => isFree(map, x, y)
  const freeCell = () => cellWhere(isOpen)
  return {
    cellWhere,
    freeCell,
    wallCell: () => cellWhere((cell) => !isOpen(cell)),
    /** Two free cells that share a side. */
    freeSide() {
      const dx = below(2)
      const beside = ({ x, y }) => ({ x: x + dx, y: y + 1 - dx })
      const from = cellWhere((cell) => isOpen(cell) && isOpen(beside(cell)))
      return { from, to: beside(from) }
    },
    /** The free cells within a radius of a free cell. */
    freeDisc(radius) {
      const { x, y } = freeCell()
      const offsets = Array.from({ length: 2 * radius + 1 }, (_, at) => at - radius)
      return offsets
        .flatMap((dy) => offsets.filter((dx) => Math.hypot(dx, dy) <= radius).map((dx) => ({ x: x + dx, y: y + dy })))
        .filter(isOpen)
    },
  }
}
