/**
 * A grid map as the flat floor that a navigation mesh is built from: its free cells merged into rectangles, two
 * triangles each. A map's y is the mesh's z, and column 3, row 2 is centered on x = 3, z = 2.
 */
export function floorTriangles(map) {
  const positions = []
  const indices = []
  for (const { left, top, right, bottom } of freeRectangles(map)) {
    const first = positions.length / 3
    for (const [x, z] of [
      [left, top],
      [left, bottom],
      [right, bottom],
      [right, top],
    ]) {
      positions.push(x - 0.5, 0, z - 0.5)
    }
    indices.push(first, first + 1, first + 2, first, first + 2, first + 3)
  }
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices) }
}

function* freeRectangles({ columns, rows, costs }) {
  const uncovered = costs.slice()
  const run = (row, left, right) => uncovered.subarray(row * columns + left, row * columns + right)
  for (let top = 0; top < rows; top++) {
    for (let left = 0; left < columns; left++) {
      if (uncovered[top * columns + left] === 0) continue
      let right = left + 1
      while (right < columns && uncovered[top * columns + right] !== 0) right++
      let bottom = top
      while (bottom < rows && !run(bottom, left, right).includes(0)) run(bottom++, left, right).fill(0)
      yield { left, top, right, bottom }
    }
  }
}
