// Selecting happens on the page, among the bodies as they are shown. Only orders go to the engine.
import { type ReadonlySignal, type Signal, useSignal } from '@preact/signals'
import { useCallback, useMemo, useRef } from 'preact/hooks'
import type { Point } from 'wayfolk'
import { attempt, type Painter, type Tool, usePainter, worldToPage } from '../../kit.js'
import { SELECTION_COLOR } from './colors.js'
import type { Frame } from './protocol.js'

/** In pixels: a press that moves less is a click, and one that is this near to a body picks it. */
const SLACK = 6

interface Selecting {
  shown: ReadonlySignal<Frame | undefined>
  selected: Signal<ReadonlySet<number>>
  onOrder(goal: Point): Promise<void>
  onCancel(): void
}

export function useSelectTool({ shown, selected, onOrder, onCancel }: Selecting): Tool {
  const box = useSignal<[Point, Point] | undefined>(undefined)
  const pixelsPerUnit = useRef(1)
  const paint = useCallback<Painter>((context, view) => {
    pixelsPerUnit.current = view.scale
    if (box.value === undefined) return
    const [a, b] = box.value.map(view.toScreen)
    Object.assign(context, { fillStyle: `${SELECTION_COLOR}20`, strokeStyle: SELECTION_COLOR, lineWidth: 1.5 })
    context.fillRect(a.x, a.y, b.x - a.x, b.y - a.y)
    context.strokeRect(a.x, a.y, b.x - a.x, b.y - a.y)
  }, [])
  usePainter(paint)
  const hasSelection = selected.value.size > 0
  return useMemo(
    () => ({
      hint: hasSelection
        ? 'Press where they should go, or drag a new box.'
        : 'Press an agent, or drag a box round some.',
      onDown: (point) => (box.value = [point, point]),
      onDrag: (point) => (box.value = box.value && [box.value[0], point]),
      onUp(point) {
        const [corners, frame] = [box.value?.map(worldToPage), shown.peek()]
        box.value = undefined
        if (corners === undefined || frame === undefined) return
        const [a, b] = corners
        const slack = SLACK / pixelsPerUnit.current
        const isClick = Math.hypot(b.x - a.x, b.y - a.y) < slack
        const ids = isClick ? bodyAt(frame, b, Math.max(slack, frame.radius)) : bodiesIn(frame, a, b)
        // In a throng every spot is near somebody, so with a selection a click picks only a body that it hits.
        if (isClick && hasSelection && bodyAt(frame, b, frame.radius).length === 0) attempt(() => onOrder(point))
        else selected.value = new Set(ids)
      },
      onCancel() {
        if (box.value !== undefined) box.value = undefined
        else if (hasSelection) selected.value = new Set()
        else onCancel()
      },
    }),
    [hasSelection],
  )
}

function bodiesIn({ ids, to }: Frame, a: Point, b: Point): number[] {
  const isBetween = (value: number, one: number, other: number): boolean => (value - one) * (value - other) <= 0
  return [...ids].filter((_, at) => isBetween(to[2 * at], a.x, b.x) && isBetween(to[2 * at + 1], a.y, b.y))
}

/** The nearest within reach, or none. */
function bodyAt({ ids, to }: Frame, { x, y }: Point, reach: number): number[] {
  const distances = Array.from(ids, (_, at) => Math.hypot(to[2 * at] - x, to[2 * at + 1] - y))
  const least = Math.min(reach, ...distances)
  return distances.includes(least) ? [ids[distances.indexOf(least)]] : []
}
