import { useSignal } from '@preact/signals'
import { useState } from 'preact/hooks'
import type { Point } from 'wayfolk'
import { tidy, usePainter, useTool, type View } from '../../kit.js'
import { hover } from '../../stage/gestures.js'

/** In pixels. */
const DOT_RADIUS = 4
const MARK_COLOR = '#4f46e5'

/** A tool that asks for two points, with a hint for each. Two presses, unlike a drag, leave time to pan in between. */
export function useTwoPoints(
  hints: readonly [string, string],
  onDone: (from: Point, to: Point) => unknown,
): { isOn: boolean; toggle(): void } {
  const [isOn, setOn] = useState(false)
  const first = useSignal<Point | undefined>(undefined)
  const toggle = (): void => {
    first.value = undefined
    setOn(!isOn)
  }
  const onDown = (point: Point): void => {
    const from = first.value
    first.value = tidy(point)
    if (from === undefined) return
    toggle()
    onDone(from, tidy(point))
  }
  useTool(isOn ? { hint: hints[first.value === undefined ? 0 : 1], onDown, onCancel: toggle } : undefined)
  usePainter((context, view: View) => {
    if (first.value !== undefined) paintSpan(context, view.toScreen(first.value), hover.value)
  })
  return { isOn, toggle }
}

/** A line with dots at its ends, between two pixels. */
export function paintSpan(context: CanvasRenderingContext2D, from: Point, to = from): void {
  Object.assign(context, { strokeStyle: MARK_COLOR, fillStyle: MARK_COLOR, lineWidth: 2 })
  context.beginPath()
  context.moveTo(from.x, from.y)
  context.lineTo(to.x, to.y)
  context.stroke()
  for (const { x, y } of [from, to]) {
    context.beginPath()
    context.arc(x, y, DOT_RADIUS, 0, 2 * Math.PI)
    context.fill()
  }
}
