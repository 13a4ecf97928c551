// A binary heap in a plain list, for the reference searches, which share no code with the library.

export function push(heap, entry, precedes) {
  let hole = heap.length
  for (; hole > 0 && precedes(entry, heap[(hole - 1) >> 1]); hole = (hole - 1) >> 1) heap[hole] = heap[(hole - 1) >> 1]
  heap[hole] = entry
}

export function pop(heap, precedes) {
  const [top] = heap
  const last = heap.pop()
  let hole = 0
  for (let child = 1; child < heap.length; child = 2 * hole + 1) {
    if (child + 1 < heap.length && precedes(heap[child + 1], heap[child])) child++
    if (!precedes(heap[child], last)) break
    heap[hole] = heap[child]
    hole = child
  }
  if (heap.length > 0) heap[hole] = last
  return top
}
