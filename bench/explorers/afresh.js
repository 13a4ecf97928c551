// What an explorer would do without D* Lite: A* from its cell to the goal, with all unknown cells open. It has the exact
// octile estimate, whole-number costs, and ties that go to the node nearest the goal, which is A* at its best.
import { pop, push } from '../harness/heap.js'

const BLOCKED = 2
const STRAIGHT = 4096
const DIAGONAL = Math.round(Math.SQRT2 * STRAIGHT)
const MOVES = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => ({ dx, dy }))).filter(({ dx, dy }) => dx || dy)

const octile = (dx, dy) =>
  STRAIGHT * Math.abs(Math.abs(dx) - Math.abs(dy)) + DIAGONAL * Math.min(Math.abs(dx), Math.abs(dy))

export const priceOf = (plan) =>
  plan.slice(1).reduce((sum, { x, y }, at) => sum + octile(x - plan[at].x, y - plan[at].y), 0)

function allows({ columns, rows, cells }, x, y, dx, dy) {
  if (x + dx < 0 || y + dy < 0 || x + dx >= columns || y + dy >= rows) return false
  const cell = y * columns + x
  return (
    cells[cell + dy * columns + dx] !== BLOCKED &&
    cells[cell + dx] !== BLOCKED &&
    cells[cell + dy * columns] !== BLOCKED
  )
}

export const isBlocked = (known, plan) =>
  plan.slice(1).some(({ x, y }, at) => !allows(known, plan[at].x, plan[at].y, x - plan[at].x, y - plan[at].y))

export function planAfresh(known, from, to) {
  const { columns, cells } = known
  const prices = new Map([[from.y * columns + from.x, 0]])
  const isClosed = new Uint8Array(cells.length)
  const open = [{ ...from, total: 0, price: 0 }]
  let expanded = 0
  while (open.length > 0) {
    const { x, y, price } = pop(open, precedes)
    if (isClosed[y * columns + x]) continue
    isClosed[y * columns + x] = 1
    expanded++
    if (x === to.x && y === to.y) return { expanded, price }
    for (const { dx, dy } of MOVES) {
      const next = { x: x + dx, y: y + dy, total: 0, price: price + (dx && dy ? DIAGONAL : STRAIGHT) }
      const cell = next.y * columns + next.x
      if (!allows(known, x, y, dx, dy) || prices.get(cell) <= next.price) continue
      prices.set(cell, next.price)
      next.total = next.price + octile(to.x - next.x, to.y - next.y)
      push(open, next, precedes)
    }
  }
  return { expanded, price: Infinity }
}

const precedes = (a, b) => a.total < b.total || (a.total === b.total && a.price > b.price)
