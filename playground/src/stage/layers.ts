// What a panel puts on the stage. Each hook holds while its component is mounted; `undefined` puts nothing.
import { computed, type Signal, signal } from '@preact/signals'
import { useLayoutEffect, useMemo } from 'preact/hooks'
import type { Point } from 'wayfolk'
import type { Drawing, Shape } from 'wayfolk/draw'
import { map } from '../shell/state.js'
import type { View } from './view.js'

/** Paints in CSS pixels. It is called again when the view moves, when a signal that it read changes, and on `repaint`. */
export type Painter = (context: CanvasRenderingContext2D, view: View) => void

/** A point of the world that can be dragged, or moved with the arrow keys. */
export interface Handle {
  label: string
  position: Point
  look: 'start' | 'goal' | 'point'
  /** A character or two to show beside it. */
  badge?: string
  /** Whether a drag that comes near a named place ends on it. */
  snaps?: boolean
  onMove(position: Point): void
  /** Called on the Delete key. */
  onRemove?(): void
}

/** What the main button or one finger does in place of panning. Points are the world's, with their floor. */
export interface Tool {
  /** Says what a press does. */
  hint: string
  /** In world units: the circle that follows the pointer. */
  radius?: number
  /** Without `onDrag` and `onUp`, it is called when a press is let go, and a drag pans. */
  onDown(point: Point): void
  onDrag?(point: Point, previous: Point): void
  onUp?(point: Point): void
  /** Called on the Escape key, and when a second finger ends a drag. */
  onCancel?(): void
}

type Slot<Item> = Signal<ReadonlyMap<object, Item | undefined>>

const slot = <Item>(): Slot<Item> => signal(new Map())
const itemsOf = <Item>(items: Slot<Item>): Item[] => [...items.value.values()].filter((item) => item !== undefined)

const backdropSlot = slot<Drawing>()
const painterSlot = slot<Painter>()
const handleSlot = slot<readonly Handle[]>()
const toolSlot = slot<Tool>()
const paneSlot = slot<readonly string[]>()

export const base = computed(() => itemsOf(backdropSlot).at(-1) ?? map.value?.drawing)
export const painters = computed(() => itemsOf(painterSlot))
export const handles = computed(() => itemsOf(handleSlot).flat())
export const tool = computed(() => itemsOf(toolSlot).at(-1))
export const panes = computed(() => itemsOf(paneSlot).at(-1))
export const repaints = signal(0)

/** Shows another drawing in place of the map's. It is painted only when it or the view changes. */
export const useBackdrop = (drawing: Drawing | undefined): void => useSlot(backdropSlot, drawing)
export const usePainter = (painter: Painter | undefined): void => useSlot(painterSlot, painter)
export const useHandles = (list: readonly Handle[] | undefined): void => useSlot(handleSlot, list)
export const useTool = (chosen: Tool | undefined): void => useSlot(toolSlot, chosen)
/** Splits the stage into views that move together, one for each title. A painter tells them apart by `view.pane`. */
export const usePanes = (titles: readonly string[] | undefined): void => useSlot(paneSlot, titles)

/** Shapes over the map, in the page's units, such as those of a drawing made with `ground: false`. */
export function useOverlay(shapes: readonly Shape[] | undefined): void {
  usePainter(useMemo((): Painter | undefined => shapes && ((_, view) => view.draw(shapes)), [shapes]))
}

/** Runs the painters again at the next frame. */
export function repaint(): void {
  repaints.value = repaints.peek() + 1
}

function useSlot<Item>(items: Slot<Item>, item: Item | undefined): void {
  const key = useMemo(() => ({}), [])
  useLayoutEffect(() => {
    items.value = new Map(items.peek()).set(key, item)
  }, [item])
  useLayoutEffect(
    () => () => {
      items.value = new Map([...items.peek()].filter(([other]) => other !== key))
    },
    [],
  )
}
