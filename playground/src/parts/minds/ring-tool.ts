import { useSignal } from '@preact/signals'
import type { Point } from 'wayfolk'
import { attempt, map, tidy, usePainter, useTool } from '../../kit.js'
import { traceRing } from './scenery.js'

interface RingTool {
  hint: string
  /** The ring that a drag from one point to another makes. Both are on one floor. Without it, a drag is a press. */
  ringOf?(from: Point, to: Point): Point[]
  onRing(ring: Point[]): unknown
  /** Called for a press that hardly moves. */
  onPress?(point: Point): unknown
}

/** As a share of the map's longer side: a shorter drag is a press. */
const LEAST_DRAG = 0.015

/** A tool that drags out a shape, which shows as it grows. */
export function useRingTool(tool: RingTool | undefined): void {
  const drag = useSignal<{ from: Point; to: Point } | undefined>(undefined)
  const ringNow = (): Point[] | undefined => {
    if (drag.value === undefined || map.value === undefined) return undefined
    const [{ from, to }, { size, cellSize }] = [drag.value, map.value]
    const isPress = Math.hypot(to.x - from.x, to.y - from.y) < LEAST_DRAG * cellSize * Math.max(size.columns, size.rows)
    return isPress ? undefined : tool?.ringOf?.(from, to).map(tidy)
  }
  const moveTo = (to: Point): void => {
    if (drag.value !== undefined && to.floor === drag.value.from.floor) drag.value = { ...drag.value, to }
  }
  useTool(
    tool && {
      hint: tool.hint,
      onDown: (point) => (drag.value = { from: point, to: point }),
      onDrag: moveTo,
      onUp(point) {
        moveTo(point)
        const [ring, from] = [ringNow(), drag.value?.from]
        drag.value = undefined
        void attempt(() => (ring === undefined ? from && tool.onPress?.(tidy(from)) : tool.onRing(ring)))
      },
      onCancel: () => (drag.value = undefined),
    },
  )
  usePainter((context, view) => {
    const ring = ringNow()
    if (ring !== undefined) traceRing(context, view, ring)
  })
}

export function boxBetween(from: Point, to: Point): Point[] {
  return [from, { ...from, x: to.x }, to, { ...from, y: to.y }]
}

export function barBetween(from: Point, to: Point, width: number): Point[] {
  const scale = width / 2 / Math.hypot(to.x - from.x, to.y - from.y)
  const beside = (point: Point, side: number): Point => ({
    ...point,
    x: point.x - side * scale * (to.y - from.y),
    y: point.y + side * scale * (to.x - from.x),
  })
  return [beside(from, 1), beside(to, 1), beside(to, -1), beside(from, -1)]
}
