// Dragging, pinching, the wheel and the keys, as moves of a map.
import { exp } from '../../base/math.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import { between } from '../../geometry/vectors.js'

/** In pixels from the element's top left corner. */
export interface Moves {
  pan(dx: number, dy: number): void
  zoom(factor: number, at?: Point): void
  tap(at: Point): void
  reset(): void
}

export const ZOOM_STEP = 1.5
/** In pixels: how far a finger slips in a tap, how far an arrow key moves, and the turn of a wheel that zooms by e. */
const TAP_SLIP = 8
const KEY_STEP = 60
const WHEEL_TURN = 300
/** In pixels, for a wheel that counts in lines. */
const WHEEL_LINE = 30

/** Unless `ownsWheel`, the wheel scrolls the page until the map has the focus. */
export function followGestures(element: HTMLElement, moves: Moves, ownsWheel: () => boolean): void {
  const pointers = new Map<number, Point>()
  let travel = 0
  const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = element.getBoundingClientRect()
    return { x: clientX - left, y: clientY - top }
  }
  element.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return
    element.setPointerCapture(event.pointerId)
    travel = pointers.size === 0 ? 0 : Infinity
    pointers.set(event.pointerId, pointOf(event))
  })
  element.addEventListener('pointermove', (event) => {
    const [before, now] = [pointers.get(event.pointerId), pointOf(event)]
    if (before === undefined) return
    pointers.set(event.pointerId, now)
    travel += distanceBetween(before, now)
    moves.pan((now.x - before.x) / pointers.size, (now.y - before.y) / pointers.size)
    const other = [...pointers.values()].find((point) => point !== now)
    const gap = other === undefined ? 0 : distanceBetween(before, other)
    if (other !== undefined && gap > 0) moves.zoom(distanceBetween(now, other) / gap, between(now, other, 0.5))
  })
  element.addEventListener('pointerup', (event) => {
    if (pointers.delete(event.pointerId) && travel < TAP_SLIP) moves.tap(pointOf(event))
  })
  element.addEventListener('pointercancel', (event) => pointers.delete(event.pointerId))
  const onWheel = (event: WheelEvent): void => {
    if (!event.ctrlKey && !ownsWheel() && !element.matches(':focus')) return
    event.preventDefault()
    moves.zoom(exp((-event.deltaY * (event.deltaMode === 0 ? 1 : WHEEL_LINE)) / WHEEL_TURN), pointOf(event))
  }
  element.addEventListener('wheel', onWheel, { passive: false })
  const keys = new Map([
    ['ArrowLeft', () => moves.pan(KEY_STEP, 0)],
    ['ArrowRight', () => moves.pan(-KEY_STEP, 0)],
    ['ArrowUp', () => moves.pan(0, KEY_STEP)],
    ['ArrowDown', () => moves.pan(0, -KEY_STEP)],
    ['+', () => moves.zoom(ZOOM_STEP)],
    ['=', () => moves.zoom(ZOOM_STEP)],
    ['-', () => moves.zoom(1 / ZOOM_STEP)],
    ['0', () => moves.reset()],
  ])
  element.addEventListener('keydown', (event) => {
    const move = keys.get(event.key)
    if (move === undefined || event.ctrlKey || event.metaKey || event.altKey) return
    event.preventDefault()
    move()
  })
}
