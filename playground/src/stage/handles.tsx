import { useRef } from 'preact/hooks'
import type { Point } from 'wayfolk'
import { ends, map } from '../shell/state.js'
import { camera, pageToScreen } from './camera.js'
import { ARROWS } from './gestures.js'
import { type Handle, handles, useHandles } from './layers.js'
import { pixelOf, screenToWorld, worldToPage } from './view.js'

/** In pixels: an arrow key moves a handle by whole cells, and at least this far. Shift makes it `LONG_STEP` times that. */
const LEAST_STEP = 4
const LONG_STEP = 5
/** In pixels: an end that is dragged this near to a place goes onto it. */
const SNAP = 12

/** Shows the shared start and goals, and lets the user move them. `goals` is how many of those the part uses. */
export function useEnds({ start = true, goals = Infinity } = {}): void {
  const all = ends.value.goals
  const shown = all.slice(0, goals)
  const goalHandles = shown.map(
    (position, at): Handle => ({
      label: shown.length > 1 ? `Goal ${at + 1}` : 'Goal',
      badge: shown.length > 1 ? String(at + 1) : undefined,
      look: 'goal',
      snaps: true,
      position,
      onMove: (moved) => ends.set({ goals: ends.value.goals.with(at, moved) }),
      onRemove: all.length > 1 ? () => ends.set({ goals: all.toSpliced(at, 1) }) : undefined,
    }),
  )
  const startHandle: Handle = {
    label: 'Start',
    look: 'start',
    snaps: true,
    position: ends.value.start,
    onMove: (moved) => ends.set({ start: moved }),
  }
  useHandles(start ? [startHandle, ...goalHandles] : goalHandles)
}

export function Handles() {
  // A point in one view of voxels is a whole line of them.
  if (map.value?.kind === 'voxel') return null
  return (
    <>
      {handles.value.map((handle) => (
        <HandleButton key={handle.label} handle={handle} />
      ))}
    </>
  )
}

function HandleButton({ handle }: { handle: Handle }) {
  const { x, y } = pageToScreen(camera.value, worldToPage(handle.position))
  const grip = useRef<Point | undefined>(undefined)
  const moveTo = (pixel: Point): void => handle.onMove(tidy(screenToWorld(pixel)))
  const onKeyDown = (event: KeyboardEvent): void => {
    const arrow = ARROWS[event.key]
    if (event.key === 'Delete' || event.key === 'Backspace') handle.onRemove?.()
    if (arrow === undefined) return
    event.preventDefault()
    const cell = (map.peek()?.cellSize ?? 1) * camera.peek().scale
    const step = cell * Math.ceil(LEAST_STEP / cell) * (event.shiftKey ? LONG_STEP : 1)
    moveTo({ x: x + step * arrow.x, y: y + step * arrow.y })
  }
  return (
    <button
      type="button"
      class={`handle ${handle.look}`}
      style={{ transform: `translate(${x}px, ${y}px)` }}
      aria-label={handle.label}
      aria-description="Drag it, or move it with the arrow keys."
      title={handle.label}
      onKeyDown={onKeyDown}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId)
        grip.current = { x: pixelOf(event).x - x, y: pixelOf(event).y - y }
      }}
      onPointerMove={(event) => {
        if (grip.current === undefined) return
        const point = screenToWorld({ x: pixelOf(event).x - grip.current.x, y: pixelOf(event).y - grip.current.y })
        handle.onMove(handle.snaps ? snapped(point) : tidy(point))
      }}
      onLostPointerCapture={() => (grip.current = undefined)}
    >
      {handle.badge !== undefined && <span>{handle.badge}</span>}
    </button>
  )
}

/** The position of the nearest place, if that is close by on screen, and else the point made tidy. */
export function snapped(point: Point): Point {
  const distanceTo = ({ x, y }: Point): number => Math.hypot(x - point.x, y - point.y) * camera.peek().scale
  const near = (map.peek()?.places ?? [])
    .map(({ position }) => position)
    .filter((position) => position.floor === point.floor && distanceTo(position) <= SNAP)
  return near.sort((a, b) => distanceTo(a) - distanceTo(b))[0] ?? tidy(point)
}

/** Rounded to about a hundredth of a cell, which keeps messages, links and code short. */
export function tidy(point: Point): Point {
  const digits = Math.max(0, 2 - Math.floor(Math.log10(map.peek()?.cellSize ?? 1)))
  return { ...point, x: Number(point.x.toFixed(digits)), y: Number(point.y.toFixed(digits)) }
}
