/**
 * A cross product without rounding, as a sum of doubles whose bits do not overlap (Shewchuk, "Adaptive Precision
 * Floating-Point Arithmetic and Fast Robust Geometric Predicates", 1997). Only the last step rounds, which keeps the sign.
 */

/** 2^27 + 1. It cuts a double into two halves whose products are exact. */
const SPLITTER = 134217729

/** The sum so far, the smallest part first. Each of six products adds at most two. */
const parts = /* @__PURE__ */ new Float64Array(12)

/** The cross product of b − a and c − a. */
export function exactCross(ax: number, ay: number, bx: number, by: number, cx: number, cy: number): number {
  let count = addProduct(0, ax, by)
  count = addProduct(count, -ay, bx)
  count = addProduct(count, bx, cy)
  count = addProduct(count, -by, cx)
  count = addProduct(count, cx, ay)
  count = addProduct(count, -cy, ax)
  let sum = 0
  for (let at = 0; at < count; at++) sum += parts[at]
  return sum
}

/** Takes how many parts there are, and returns how many there are then. */
function addProduct(count: number, a: number, b: number): number {
  const aHigh = SPLITTER * a - (SPLITTER * a - a)
  const bHigh = SPLITTER * b - (SPLITTER * b - b)
  const lost = (a - aHigh) * (b - bHigh) - (a * b - aHigh * bHigh - (a - aHigh) * bHigh - aHigh * (b - bHigh))
  return add(lost === 0 ? count : add(count, lost), a * b)
}

function add(count: number, term: number): number {
  let kept = 0
  for (let at = 0; at < count; at++) {
    const sum = term + parts[at]
    const lost = term - (sum - (sum - term)) + (parts[at] - (sum - term))
    if (lost !== 0) parts[kept++] = lost
    term = sum
  }
  parts[kept] = term
  return kept + 1
}
