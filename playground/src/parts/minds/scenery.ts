// What the part paints over the map.
import { useMemo } from 'preact/hooks'
import { type Point, pointAlong } from 'wayfolk'
import type { Shape } from 'wayfolk/draw'
import { useBackdrop, usePainter, usePanes, type View } from '../../kit.js'
import { EMOTIONS, layers, type Outing, type Portrait, story } from './settings.js'

/** The map is light in both themes, so these are too. */
const [ACCENT, WASH, HALO, VEIL] = ['#4f46e5', '#4f46e52e', '#ffffff', '#0f111580']
const PANES = ['What is there', 'What it believes']
/** In pixels. Names are smaller in a pane that is narrower than `NARROW_PANE`. */
const [NAME_HEIGHT, SMALL_NAME_HEIGHT, NARROW_PANE] = [8, 6, 600]
const [LEAST_BODY_RADIUS, LEAST_ROUTE_WIDTH, LEAST_SHORTEST_WIDTH] = [6, 2.5, 1.25]
/** The opacity of the part of the route that still lies ahead. */
const AHEAD = 0.25

/** `walked` gives how far along the route the character is shown, or `undefined` to show the whole route. */
export function useScenery(
  portrait: Portrait | undefined,
  outing: Outing | undefined,
  walked: () => number | undefined,
) {
  const { beliefs, shortest, split } = layers.value
  const parts = useMemo(() => {
    if (portrait === undefined) return undefined
    const { drawing } = portrait
    const ground = drawing.shapes.filter((shape) => !isText(shape))
    // A backdrop lies in every pane, so two that differ must be painted.
    return { ground, names: drawing.shapes.filter(isText), backdrop: { ...drawing, shapes: split ? [] : ground } }
  }, [portrait, split])
  useBackdrop(parts?.backdrop)
  usePanes(split ? PANES : undefined)
  usePainter((context, view) => {
    if (portrait === undefined || parts === undefined) return
    const distance = walked()
    const now = outing?.glimpses.find(({ until }) => distance !== undefined && distance < until) ?? portrait
    if (split) view.draw(view.pane === 0 ? parts.ground : (now.believed ?? []))
    else if (beliefs) view.draw(now.mistakes)
    if (outing !== undefined) {
      if (shortest && view.pane === 0) view.draw(widened(outing.shortestShapes, LEAST_SHORTEST_WIDTH / view.scale))
      const shapes = widened(outing.shapes, LEAST_ROUTE_WIDTH / view.scale)
      if (distance === undefined) view.draw(shapes)
      else paintWalker(context, view, { ...outing, shapes }, distance, portrait.radius)
    }
    view.draw(parts.names, { textHeight: view.width < NARROW_PANE ? SMALL_NAME_HEIGHT : NAME_HEIGHT })
    for (const episode of story.value) {
      if (episode.kind === 'feel') paintBadge(context, view.toScreen(episode.at), EMOTIONS[episode.emotion])
    }
  })
}

/** Washes and outlines a ring of the world's points. */
export function traceRing(context: CanvasRenderingContext2D, view: View, ring: readonly Point[]): void {
  const path = pathOf(view, [ring])
  Object.assign(context, { fillStyle: WASH, strokeStyle: ACCENT, lineWidth: 1.5, lineJoin: 'round' })
  context.fill(path)
  context.stroke(path)
}

/** Dims all that lies outside the rings. */
export function spotlight(context: CanvasRenderingContext2D, view: View, rings: readonly Point[][]): void {
  const path = pathOf(view, rings)
  path.rect(0, 0, view.width, view.height)
  context.fillStyle = VEIL
  context.fill(path, 'evenodd')
}

function pathOf(view: View, rings: readonly (readonly Point[])[]): Path2D {
  const path = new Path2D()
  for (const ring of rings) {
    for (const [at, { x, y }] of ring.map(view.toScreen).entries()) path[at === 0 ? 'moveTo' : 'lineTo'](x, y)
    path.closePath()
  }
  return path
}

function paintWalker(context: CanvasRenderingContext2D, view: View, outing: Outing, distance: number, radius: number) {
  const position = pointAlong(outing.route, distance)
  if (position === undefined) return
  context.globalAlpha = AHEAD
  view.draw(outing.shapes)
  context.globalAlpha = 1
  view.draw(upTo(outing.shapes, distance))
  const { x, y } = view.toScreen(position)
  context.beginPath()
  context.arc(x, y, Math.max(LEAST_BODY_RADIUS, radius * view.scale), 0, 2 * Math.PI)
  Object.assign(context, { fillStyle: ACCENT, strokeStyle: HALO, lineWidth: 2 })
  context.fill()
  context.stroke()
}

/** The first part of a route's shapes. The dashes of a link take no distance. */
function upTo(shapes: readonly Shape[], distance: number): Shape[] {
  let left = distance
  return shapes.flatMap((shape): Shape[] => {
    if (left <= 0) return []
    if (shape.kind !== 'line') return [shape]
    const points = [shape.points[0]]
    for (let at = 1; at < shape.points.length && left > 0; at++) {
      const [from, to] = [shape.points[at - 1], shape.points[at]]
      const length = Math.hypot(to.x - from.x, to.y - from.y)
      const share = Math.min(1, left / length)
      points.push({ x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) })
      left -= length
    }
    return [{ ...shape, points }]
  })
}

function paintBadge(context: CanvasRenderingContext2D, { x, y }: Point, text: string): void {
  Object.assign(context, { font: '600 11px system-ui, sans-serif', textAlign: 'center', textBaseline: 'middle' })
  const [width, height] = [context.measureText(text).width + 12, 18]
  context.beginPath()
  context.roundRect(x - width / 2, y - height / 2, width, height, height / 2)
  context.fillStyle = ACCENT
  context.fill()
  context.fillStyle = HALO
  context.fillText(text, x, y + 0.5)
}

function widened(shapes: readonly Shape[], least: number): Shape[] {
  return shapes.map((shape) => (shape.kind === 'line' ? { ...shape, width: Math.max(shape.width, least) } : shape))
}

function isText({ kind }: Shape): boolean {
  return kind === 'text'
}
