import { useSignal } from '@preact/signals'
import { useState } from 'preact/hooks'
import type { Point } from 'wayfolk'
import type { Stroke } from '../../engine/floor-source.js'
import {
  Button,
  type MapInfo,
  Note,
  NumberField,
  type PanelProps,
  Row,
  Section,
  Segmented,
  Slider,
  TextField,
  usePainter,
  useTool,
  type View,
} from '../../kit.js'
import { change } from './history.js'
import { SHAPES, settings, WIDEST_BRUSH } from './settings.js'

/** The first brush is this share of the map's longer side, so that it shows when the map is fitted. */
const FIRST_BRUSH = 1 / 100

export function Paint({ map }: PanelProps) {
  const { shape } = settings.value
  const terrain = map.terrains.some(({ name }) => name === settings.value.terrain) ? settings.value.terrain : 'wall'
  const side = Math.max(map.size.columns, map.size.rows)
  const widest = Math.max(1, Math.min(WIDEST_BRUSH, Math.ceil(side / 4)))
  const brush = Math.min(widest, settings.value.brush || Math.max(1, Math.round(FIRST_BRUSH * side)))
  useStrokes(map, { shape, terrain, radius: (brush * map.cellSize) / 2 })
  return (
    <>
      <Section title="Tool">
        <Segmented label="Tool" options={SHAPES} {...settings.bind('shape')} />
        {shape !== 'box' && (
          <Slider
            label="Width"
            min={1}
            max={widest}
            value={brush}
            format={(cells) => `${cells} ${cells === 1 ? 'cell' : 'cells'}`}
            onChange={(cells) => settings.set({ brush: cells })}
          />
        )}
        {map.isPolygons && <Note>Paint goes on cells. The polygons' own walls cannot be erased.</Note>}
      </Section>
      <Section title="Paint with">
        <div class="prepare-palette">
          {map.terrains.map(({ name }) => (
            <Button key={name} pressed={name === terrain} onClick={() => settings.set({ terrain: name })}>
              <span class="prepare-swatch" style={{ background: colorOf(map, name) }} />
              <span class="prepare-name">{name === 'ground' ? 'Eraser' : name === 'wall' ? 'Wall' : name}</span>
            </Button>
          ))}
        </div>
        <Cost map={map} name={terrain} />
      </Section>
      <NewTerrain map={map} />
    </>
  )
}

/** A stroke is shown by the page at once, and stays there until the engine's map has it. */
function useStrokes(map: MapInfo, pen: Omit<Stroke, 'points'>): void {
  const drawn = useSignal<Stroke | undefined>(undefined)
  const waiting = useSignal<readonly Stroke[]>([])
  useTool({
    hint: `Drag to ${pen.terrain === 'ground' ? 'erase' : 'paint'}. Shift or two fingers pan`,
    radius: pen.shape === 'box' ? undefined : pen.radius,
    onDown(point) {
      drawn.value = { ...pen, points: [point] }
    },
    onDrag(point) {
      const stroke = drawn.value
      if (stroke === undefined || point.floor !== stroke.points[0].floor) return
      drawn.value = { ...stroke, points: [...(stroke.shape === 'brush' ? stroke.points : [stroke.points[0]]), point] }
    },
    async onUp() {
      const stroke = drawn.value
      if (stroke === undefined) return
      drawn.value = undefined
      waiting.value = [...waiting.value, stroke]
      await change(['paint', stroke])
      waiting.value = waiting.value.filter((other) => other !== stroke)
    },
    onCancel() {
      drawn.value = undefined
    },
  })
  usePainter((context, view) => {
    for (const stroke of [...waiting.value, drawn.value]) {
      if (stroke !== undefined) sketch(context, view, stroke, colorOf(map, stroke.terrain))
    }
  })
}

function sketch(context: CanvasRenderingContext2D, view: View, { shape, points, radius }: Stroke, color: string): void {
  const pixels = points.map(view.toScreen)
  const [first, last]: Point[] = [pixels[0], pixels[pixels.length - 1]]
  Object.assign(context, {
    fillStyle: color,
    strokeStyle: color,
    globalAlpha: 0.8,
    lineCap: 'round',
    lineJoin: 'round',
  })
  if (shape === 'box') {
    context.fillRect(first.x, first.y, last.x - first.x, last.y - first.y)
    return
  }
  context.lineWidth = 2 * radius * view.scale
  context.beginPath()
  // A canvas may drop a stroke of no length.
  context.moveTo(first.x + 0.01, first.y)
  for (const { x, y } of pixels) context.lineTo(x, y)
  context.stroke()
}

function colorOf({ drawing }: MapInfo, terrain: string): string {
  const palette = drawing.shapes.find((shape) => 'palette' in shape)?.palette
  return palette?.findLast(({ label }) => label === terrain)?.color ?? '#808080'
}

function Cost({ map, name }: PanelProps & { name: string }) {
  const terrain = map.terrains.find((one) => one.name === name)
  if (terrain === undefined || name === 'wall' || name === 'ground') return null
  if (terrain.cost === Infinity) return <Note>No route crosses it.</Note>
  return (
    <NumberField
      label="Cost"
      unit="× ground"
      min={0}
      value={terrain.cost}
      onChange={(cost) => change(['defineTerrain', { name, cost, height: terrain.height }], { group: `cost ${name}` })}
    />
  )
}

function NewTerrain({ map }: PanelProps) {
  const [typed, setTyped] = useState('')
  const [cost, setCost] = useState(3)
  const name = typed.trim()
  const add = async (): Promise<void> => {
    if (map.terrains.some((other) => other.name === name)) throw new Error(`There is a terrain "${name}" already.`)
    if (!(await change(['defineTerrain', { name, cost }]))) return
    settings.set({ terrain: name })
    setTyped('')
  }
  return (
    <Section title="New terrain">
      <TextField label="Name" placeholder="mud" value={typed} onChange={setTyped} />
      <NumberField label="Cost" unit="× ground" min={0} value={cost} onChange={setCost} />
      <Row>
        <Button icon="plus" disabled={name === ''} onClick={add}>
          Add terrain
        </Button>
      </Row>
    </Section>
  )
}
