// What a search has reached so far, and how that is painted.
import { type View, worldToPage } from '../../kit.js'
import type { Progress } from './watch.js'

export const SEARCH_COLORS = { 'Expanded early': '#ffe9a0', 'Expanded late': '#f59e42', Frontier: '#b197fc' }

const SHADES = 12
const [EARLY, LATE, FRONTIER] = Object.values(SEARCH_COLORS).map((color) =>
  [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16)),
)
/** Out of 255, so that terrains show through. */
const OPACITY = 200
const PALETTE = [
  ...Array.from({ length: SHADES }, (_, shade) =>
    EARLY.map((from, at) => Math.round(from + ((LATE[at] - from) * shade) / (SHADES - 1))),
  ),
  FRONTIER,
]
const STYLES = PALETTE.map((rgb) => `rgb(${rgb.join(' ')} / ${OPACITY / 255})`)
const PIXELS = new Uint32Array(Uint8Array.from(PALETTE.flatMap((rgb) => [...rgb, OPACITY])).buffer)

/** In pixels: smaller cells are too many to fill one by one, and smaller digits cannot be read. */
const LEAST_FILLED_CELL = 5
const LEAST_FONT = 8
const MOST_FONT = 15
const DOT_RADIUS = 4
/** As a share of the font's size. */
const DIGIT_WIDTH = 0.7

export class Explored {
  expanded = 0
  isDone = false
  /** By a node's number: its point on the page, and whether it was expanded. */
  private readonly xs: number[] = []
  private readonly ys: number[] = []
  private readonly isExpanded: boolean[] = []

  /** `cellSize` is the room of a node on the page, or 0 where nodes are corners of walls. */
  constructor(
    private readonly cellSize: number,
    private readonly isSquare: boolean,
  ) {}

  add({ events, expanded, isDone }: Progress): void {
    Object.assign(this, { expanded, isDone })
    for (const { type, number, position } of events) {
      if (number >= this.xs.length) {
        const { x, y } = worldToPage(position)
        this.xs[number] = x
        this.ys[number] = y
      }
      this.isExpanded[number] = type === 'expanded'
    }
  }

  paint(context: CanvasRenderingContext2D, view: View): void {
    const side = this.cellSize * view.scale
    if (side > 0 && side < LEAST_FILLED_CELL) {
      this.paintPixels(context, view, Math.ceil(side))
      return
    }
    this.eachInView(view, side, (x, y, _, shade) => {
      context.fillStyle = STYLES[shade]
      if (this.isSquare && side > 0) {
        const [left, top] = [Math.round(x - side / 2), Math.round(y - side / 2)]
        context.fillRect(left, top, Math.round(x + side / 2) - left, Math.round(y + side / 2) - top)
      } else {
        context.beginPath()
        context.arc(x, y, side > 0 ? side / 2 : DOT_RADIUS, 0, 2 * Math.PI)
        context.fill()
      }
    })
  }

  /** The order in which the nodes were reached, if there is room to read it. */
  paintNumbers(context: CanvasRenderingContext2D, view: View): void {
    const side = this.cellSize * view.scale
    const size = Math.min(MOST_FONT, side / (DIGIT_WIDTH * Math.max(3, String(this.xs.length).length)))
    if (size < LEAST_FONT) return
    Object.assign(context, {
      font: `${size}px sans-serif`,
      textAlign: 'center',
      textBaseline: 'middle',
      fillStyle: '#1f2430',
    })
    this.eachInView(view, side, (x, y, number) => context.fillText(String(number), x, y))
  }

  private paintPixels(context: CanvasRenderingContext2D, view: View, side: number): void {
    const image = new ImageData(Math.ceil(view.width), Math.ceil(view.height))
    const { width, height } = image
    const pixels = new Uint32Array(image.data.buffer)
    this.eachInView(view, side, (x, y, _, shade) => {
      const left = Math.round(x - side / 2)
      const top = Math.round(y - side / 2)
      for (let row = Math.max(0, top); row < Math.min(height, top + side); row++) {
        for (let column = Math.max(0, left); column < Math.min(width, left + side); column++)
          pixels[row * width + column] = PIXELS[shade]
      }
    })
    const canvas = new OffscreenCanvas(width, height)
    canvas.getContext('2d')?.putImageData(image, 0, 0)
    context.drawImage(canvas, 0, 0)
  }

  private eachInView(
    { center, scale, scaleY, width, height }: View,
    reach: number,
    visit: (x: number, y: number, number: number, shade: number) => void,
  ): void {
    const { xs, ys, isExpanded } = this
    for (let number = 0; number < xs.length; number++) {
      const x = width / 2 + (xs[number] - center.x) * scale
      const y = height / 2 + (ys[number] - center.y) * scaleY
      if (x > -reach && y > -reach && x < width + reach && y < height + reach) {
        visit(x, y, number, isExpanded[number] ? Math.floor((SHADES * number) / xs.length) : SHADES)
      }
    }
  }
}
