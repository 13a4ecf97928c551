/** The last pass: Dijkstra's algorithm from the goal, over the stretches that agents have walked between markers. */
import { MinHeap } from '../../base/min-heap.js'
import { lengthOf, type Point } from '../../geometry/point.js'
import type { Arrival } from './agent/explorer.js'
import type { Marker } from './agent/marker.js'

/** The way on from a marker. */
export interface Onward {
  readonly arrow: number
  readonly to: number | 'goal'
  readonly trail: readonly Point[]
}

/** Leaves each marker one yellow arrow, on the shortest known way to the goal, and returns where each of those leads. */
export function settle(markers: readonly Marker[], arrivals: readonly Arrival[]): Onward[] {
  const into = markers.map((): { from: number; onward: Onward }[] => [])
  for (const { id, walks } of markers) {
    for (const { from, by, trail } of walks) {
      into[id].push({ from: from.marker, onward: { arrow: from.arrow, to: id, trail } })
      if (by >= 0)
        into[from.marker].push({ from: id, onward: { arrow: by, to: from.marker, trail: trail.toReversed() } })
    }
  }
  const onwards: Onward[] = []
  const distances = new Float64Array(markers.length).fill(Infinity)
  const open = new MinHeap()
  const offer = (marker: number, onward: Onward, rest: number): void => {
    const distance = rest + lengthOf(onward.trail)
    if (distance >= distances[marker]) return
    distances[marker] = distance
    onwards[marker] = onward
    open.push(marker, distance)
  }
  for (const { from, trail } of arrivals) if (from) offer(from.marker, { arrow: from.arrow, to: 'goal', trail }, 0)
  while (open.size > 0) {
    const distance = open.topKey
    const marker = open.pop()
    if (distance === distances[marker]) for (const { from, onward } of into[marker]) offer(from, onward, distance)
  }
  for (const { id, arrows } of markers) {
    arrows.forEach((arrow, at) => {
      if (at === onwards[id].arrow) arrow.color = 'yellow'
      else if (arrow.color === 'yellow') arrow.color = 'red'
    })
  }
  return onwards
}
