// Draws small floor plans with soft edges, at any scale and angle. A stroke is [x0, y0, x1, y1, width].

/** A door hinged at a point: shut along the angle `shut` and drawn open along `open`, in degrees. */
export function door(x, y, radius, shut, open, pen) {
  const tip = [x + radius * Math.cos((open * Math.PI) / 180), y + radius * Math.sin((open * Math.PI) / 180)]
  return [...arc(x, y, radius, shut, open, pen), [x, y, ...tip, pen]]
}

export function arc(x, y, radius, from, to, pen) {
  const angles = Array.from({ length: 25 }, (_, i) => ((from + ((to - from) * i) / 24) * Math.PI) / 180)
  return line(pen, ...angles.map((angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)]))
}

export function line(pen, ...points) {
  return points.slice(1).map((point, i) => [...points[i], ...point, pen])
}

export function box(left, top, right, bottom, pen) {
  return line(pen, [left, top], [right, top], [right, bottom], [left, bottom], [left, top])
}

/** The plan lies within 240 by 160 units. `pixelOf` gives the pixel of a point of it. */
export function drawPlan(strokes, scale, degrees) {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)]
  const width = Math.ceil(scale * (240 * Math.abs(cos) + 160 * Math.abs(sin)))
  const height = Math.ceil(scale * (240 * Math.abs(sin) + 160 * Math.abs(cos)))
  const place = (x, y) => [
    width / 2 + scale * ((x - 120) * cos - (y - 80) * sin),
    height / 2 + scale * ((x - 120) * sin + (y - 80) * cos),
  ]
  const levels = new Uint8Array(width * height).fill(255)
  for (const [x0, y0, x1, y1, pen] of strokes) {
    const [[ax, ay], [bx, by], half] = [place(x0, y0), place(x1, y1), (pen * scale) / 2]
    const length = Math.hypot(bx - ax, by - ay)
    const [top, bottom] = [Math.floor(Math.min(ay, by) - 2 * half - 1), Math.max(ay, by) + 2 * half + 1]
    const [left, right] = [Math.floor(Math.min(ax, bx) - 2 * half - 1), Math.max(ax, bx) + 2 * half + 1]
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        const along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / length
        const across = Math.abs((x - ax) * (by - ay) - (y - ay) * (bx - ax)) / length
        const cover = Math.min(1, half + 0.5 - Math.max(across, -along, along - length))
        if (cover > 0) levels[y * width + x] = Math.min(levels[y * width + x], 255 * (1 - cover))
      }
    }
  }
  const pixelOf = ([x, y]) => ({ x: Math.round(place(x, y)[0]), y: Math.round(place(x, y)[1]) })
  const data = new Uint8Array(4 * levels.length).map((_, at) => (at % 4 === 3 ? 255 : levels[at >> 2]))
  return { pixels: { width, height, data }, pixelOf }
}
