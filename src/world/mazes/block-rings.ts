import type { Point } from '../../geometry/point.js'
import type { Blocks } from './carve.js'

/** The outline of the open blocks, counted in blocks. None touch at a corner alone, so each corner has one way on. */
export function blockRings({ across, isOpen }: Blocks): Point[][] {
  // A corner has the index of the block to its lower right.
  const onward = new Int32Array(isOpen.length)
  isOpen.forEach((open, block) => {
    if (!open) return
    if (!isOpen[block - across]) onward[block] = 1
    if (!isOpen[block + 1]) onward[block + 1] = across
    if (!isOpen[block + across]) onward[block + across + 1] = -1
    if (!isOpen[block - 1]) onward[block + across] = -across
  })
  const rings: Point[][] = []
  for (let first = 0; first < onward.length; first++) {
    if (onward[first] === 0) continue
    const ring: Point[] = []
    for (let corner = first, step = 0; onward[corner] !== 0; corner += step) {
      if (onward[corner] !== step) ring.push({ x: corner % across, y: Math.floor(corner / across) })
      step = onward[corner]
      onward[corner] = 0
    }
    rings.push(ring)
  }
  return rings
}
