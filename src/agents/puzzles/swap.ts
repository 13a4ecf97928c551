/**
 * Two pebbles side by side change places, and all others end where they were. The two go to the nearest junction that has room, and
 * pass each other there. Then every slide that took them there is made backward.
 */
import type { Pebbles, Slide } from './pebbles.js'

/** The cells of the two, and the slides that have brought them there. */
interface Pair {
  readonly ends: readonly [number, number]
  readonly slides: readonly Slide[]
}

/** Changes nothing if it finds no junction before the pebbles' `work` has come to `mostWork`. */
export function swap(pebbles: Pebbles, one: number, other: number, mostWork: number): boolean {
  const { neighbors, slides } = pebbles
  const first = slides.length
  const keyOf = (a: number, b: number): number => Math.min(a, b) * neighbors.length + Math.max(a, b)
  const seen = new Set([keyOf(one, other)])
  const pairs: Pair[] = [{ ends: [one, other], slides: [] }]
  for (const { ends, slides: before } of pairs) {
    if (pebbles.work > mostWork) break
    for (const { from, to } of before) pebbles.slide(from, to)
    for (const [head, tail] of [ends, [ends[1], ends[0]]]) {
      if (passAt(pebbles, head, [head, tail], first)) return true
      for (const next of neighbors[head]) {
        if (next === tail) continue
        if (passAt(pebbles, next, [head, tail], first)) return true
        const isOpen = (cell: number): boolean => cell !== head && cell !== tail
        if (seen.has(keyOf(next, head)) || !pebbles.clear(next, isOpen, isOpen)) continue
        seen.add(keyOf(next, head))
        pebbles.slide(head, next)
        pebbles.slide(tail, head)
        pairs.push({ ends: [next, head], slides: [...before, ...pebbles.rewind(first + before.length)] })
      }
    }
    pebbles.rewind(first)
  }
  return false
}

/** The head is on the junction or before it. From before it, others can still be pushed across it. */
function passAt(pebbles: Pebbles, junction: number, [head, tail]: Pair['ends'], first: number): boolean {
  const { neighbors, slides } = pebbles
  const isOpen = (cell: number): boolean => cell !== head && cell !== tail
  const sides = neighbors[junction].filter(isOpen)
  const count = slides.length
  for (const [at, left] of sides.entries())
    for (const right of sides.slice(at + 1)) {
      const room = junction === head ? [left, right] : [left, right, junction]
      if (!room.every((cell) => pebbles.clear(cell, (hole) => !room.includes(hole), isOpen))) {
        pebbles.rewind(count)
        continue
      }
      if (junction !== head) {
        pebbles.slide(head, junction)
        pebbles.slide(tail, head)
      }
      const wayThere = slides.slice(first)
      const behind = junction === head ? tail : head
      for (const way of [
        [junction, left],
        [behind, junction, right],
        [left, junction, behind],
        [right, junction],
      ])
        for (let step = 1; step < way.length; step++) pebbles.slide(way[step - 1], way[step])
      for (const { from, to } of wayThere.reverse()) pebbles.slide(to, from)
      return true
    }
  return false
}
