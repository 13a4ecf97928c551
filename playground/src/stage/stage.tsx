import { useComputed } from '@preact/signals'
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks'
import { Button } from '../controls/button.js'
import { map } from '../shell/state.js'
import { camera, fit, pageToScreen, paneSize, screenToPage, zoom } from './camera.js'
import { CanvasLayer } from './canvas-layer.js'
import { gestures, hover, onWheel, ZOOM_STEP } from './gestures.js'
import { Handles, tidy } from './handles.js'
import { base, handles, type Painter, painters, panes, repaints, tool } from './layers.js'
import { screenToWorld } from './view.js'

/** In pixels: names on the map are this high at any zoom, and smaller in a pane that is narrower than `NARROW_PANE`. */
const NAME_HEIGHT = 9
const SMALL_NAME_HEIGHT = 7
const NARROW_PANE = 500
/** In pixels, from a handle's center. */
const HANDLE_ROOM = 14

const paintBase: Painter = (_, view) => view.draw(base.value?.shapes.filter(({ kind }) => kind !== 'text') ?? [])

/** A name that a handle would cover goes above it. */
const paintNames: Painter = (_, view) => {
  const textHeight = view.width < NARROW_PANE ? SMALL_NAME_HEIGHT : NAME_HEIGHT
  const names = base.value?.shapes.filter((shape) => shape.kind === 'text') ?? []
  if (names.length === 0) return
  const spots = handles.value.map(({ position }) => view.toScreen(position))
  const room = HANDLE_ROOM + textHeight / 2
  const shown = names.map((name) => {
    const { x, y } = pageToScreen(view, name.center)
    const reach = (textHeight * name.text.length) / 2
    const cover = spots.find((spot) => Math.abs(spot.x - x) < reach && Math.abs(spot.y - y) < room)
    return cover === undefined ? name : { ...name, center: screenToPage(view, { x, y: cover.y - room }) }
  })
  view.draw(shown, { textHeight })
}

const paintOverlays: Painter = (context, view) => {
  void repaints.value
  for (const paint of painters.value) {
    context.save()
    paint(context, view)
    context.restore()
  }
}

export function Stage() {
  useEffect(() => {
    const onKeyDown = ({ key }: KeyboardEvent): unknown => key === 'Escape' && tool.peek()?.onCancel?.()
    addEventListener('keydown', onKeyDown)
    return () => removeEventListener('keydown', onKeyDown)
  }, [])
  const hint = useComputed(() => tool.value?.hint).value
  return (
    <div class={hint === undefined ? 'stage' : 'stage has-tool'}>
      <div class="panes">
        {(panes.value ?? [undefined]).map((title, index) => (
          <Pane key={index} index={index} title={title} />
        ))}
      </div>
      <div class="stage-bar">
        <p class="stage-hint">{hint ?? <Position />}</p>
        <Floors />
        <Button quiet icon="minus" label="Zoom out" onClick={() => zoom(1 / ZOOM_STEP)} />
        <Button quiet icon="plus" label="Zoom in" onClick={() => zoom(ZOOM_STEP)} />
        <Button quiet icon="fit" label="Fit the map" onClick={() => fit()} />
      </div>
    </div>
  )
}

function Pane({ index, title }: { index: number; title: string | undefined }) {
  const element = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => {
    if (index > 0 || element.current === null) return
    const observer = new ResizeObserver(([{ contentRect }]) => {
      paneSize.value = { width: Math.max(1, contentRect.width), height: Math.max(1, contentRect.height) }
    })
    observer.observe(element.current)
    return () => observer.disconnect()
  }, [index])
  return (
    <div class="pane" ref={element} onWheel={onWheel}>
      <CanvasLayer name="base" pane={index} paint={paintBase} />
      <CanvasLayer name="overlay" pane={index} paint={paintOverlays} />
      <CanvasLayer name="names" pane={index} paint={paintNames} />
      <div
        class="surface"
        role="application"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the map takes keys, as its role says
        tabIndex={0}
        aria-label={title === undefined ? 'Map' : `Map: ${title}`}
        aria-description="Arrow keys pan, plus and minus zoom, 0 fits the map, and Enter uses the tool in the middle."
        {...gestures}
      />
      <Brush />
      <Handles />
      {title !== undefined && <p class="pane-title">{title}</p>}
    </div>
  )
}

function Brush() {
  const radius = tool.value?.radius
  if (radius === undefined || hover.value === undefined) return null
  const side = 2 * radius * camera.value.scale
  return (
    <div
      class="brush"
      style={{ left: `${hover.value.x}px`, top: `${hover.value.y}px`, width: `${side}px`, height: `${side}px` }}
    />
  )
}

function Position() {
  if (hover.value === undefined || map.value?.kind === 'voxel')
    return <span class="idle">Drag to pan, scroll or pinch to zoom</span>
  const { x, y, floor } = tidy(screenToWorld(hover.value))
  return <>{`x ${x}, y ${y}${floor === undefined ? '' : ` on ${floor}`}`}</>
}

function Floors() {
  const panels = map.value?.drawing.panels ?? []
  if (panels.length < 2) return null
  return (
    <select
      aria-label="Go to a floor"
      value=""
      onChange={({ currentTarget }) => {
        fit(panels[currentTarget.selectedIndex - 1]?.bounds)
        currentTarget.value = ''
      }}
    >
      <option value="" disabled>
        Go to floor
      </option>
      {panels.map(({ floor }) => (
        <option key={floor}>{floor}</option>
      ))}
    </select>
  )
}
