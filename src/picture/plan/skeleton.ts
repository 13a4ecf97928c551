// Thins ink to its center lines, by Guo and Hall's "Parallel thinning with two-subiteration algorithms" (1989).
// Only cells beside a change are looked at again, so the cost is linear in the ink however thick it is.
import type { InkSheet } from './sheet.js'

/** The center lines of the ink: one pixel wide, and joined wherever the ink is. */
export function thin(sheet: InkSheet, ink: Int32Array): InkSheet {
  const skeleton = { ...sheet, data: sheet.data.slice() }
  const { data, around } = skeleton
  const isPeeled = [0, 1].map((pass) => Uint8Array.from({ length: 256 }, (_, bits) => Number(canPeel(bits, pass))))
  // A cell stays in the queue until both passes have seen its present neighbors.
  const passesLeft = new Uint8Array(data.length)
  let queue = Array.from(ink.filter((cell) => neighborBits(skeleton, cell) !== 255))
  for (const cell of queue) passesLeft[cell] = 2
  for (let pass = 0; queue.length > 0; pass ^= 1) {
    const peeled = queue.filter((cell) => isPeeled[pass][neighborBits(skeleton, cell)])
    for (const cell of peeled) data[cell] = 0
    queue = queue.filter((cell) => --passesLeft[cell] > 0 && data[cell])
    for (const cell of peeled) {
      for (let side = 0; side < 8; side++) {
        const neighbor = cell + around[side]
        if (!data[neighbor]) continue
        if (passesLeft[neighbor] === 0) queue.push(neighbor)
        passesLeft[neighbor] = 2
      }
    }
  }
  return skeleton
}

function neighborBits({ data, around }: InkSheet, cell: number): number {
  let bits = 0
  for (let side = 0; side < 8; side++) bits |= data[cell + around[side]] << side
  return bits
}

function canPeel(bits: number, pass: number): boolean {
  const has = (side: number): number => (bits >> ((side + 4 * pass) & 7)) & 1
  let [crossings, pairsBefore, pairsAfter] = [0, 0, 0]
  for (let side = 0; side < 8; side += 2) {
    crossings += (1 - has(side)) & (has(side + 1) | has(side + 2))
    pairsBefore += has(side + 7) | has(side)
    pairsAfter += has(side) | has(side + 1)
  }
  const pairs = Math.min(pairsBefore, pairsAfter)
  return crossings === 1 && pairs >= 2 && pairs <= 3 && !((has(4) | has(5) | (1 - has(7))) & has(6))
}

/** The skeleton's runs from one end or fork to the next, and its rings. Forks belong to none. */
export function traceBranches(skeleton: InkSheet, cells: Int32Array): number[][] {
  const { data, around } = skeleton
  // A diagonal neighbor that is also reached round the corner is no link of its own.
  const linksOf = (cell: number): number[] => {
    const links: number[] = []
    for (let side = 0; side < 8; side++) {
      const isShortCut = side & 1 && (data[cell + around[side - 1]] || data[cell + around[(side + 1) & 7]])
      if (data[cell + around[side]] && !isShortCut) links.push(cell + around[side])
    }
    return links
  }
  const isFree = new Uint8Array(data.length)
  for (const cell of cells) isFree[cell] = Number(linksOf(cell).length <= 2)
  const walk = (from: number): number[] => {
    const run: number[] = []
    for (let cell: number | undefined = from; ; run.push(cell)) {
      isFree[cell] = 0
      cell = linksOf(cell).find((link) => isFree[link])
      if (cell === undefined) return run
    }
  }
  const branches: number[][] = []
  for (const cell of cells) if (isFree[cell]) branches.push([...walk(cell).reverse(), cell, ...walk(cell)])
  return branches
}
