const BOXES = 8

/** A diagram as its editor sees it: free paper with a few boxes, and a connector from the side of one to that of another. */
export function diagram([columns, rows], movement, random) {
  const below = (count) => Math.floor(random() * count)
  const boxes = Array.from({ length: BOXES }, () => {
    const [width, height] = [2 + below(columns / 6), 2 + below(rows / 8)]
    return { left: 1 + below(columns - width - 1), top: 1 + below(rows - height - 1), width, height }
  })
  const costs = new Uint8Array(columns * rows).fill(1)
  for (const { left, top, width, height } of boxes) {
    for (let y = top; y < top + height; y++) costs.fill(0, y * columns + left, y * columns + left + width)
  }
  const [source, target] = boxes
  const from = { x: source.left + source.width, y: source.top + (source.height >> 1) }
  const to = { x: target.left - 1, y: target.top + (target.height >> 1) }
  return { map: { columns, rows, costs, movement, boxes }, from, to }
}
