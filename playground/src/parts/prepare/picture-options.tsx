import type { ReadOptions } from 'wayfolk/formats'
import type { FloorSource } from '../../engine/floor-source.js'
import { NumberField, Section, Select, Slider, Toggle } from '../../kit.js'
import { ColorChoice, type ColorProps, ColorTerrains } from './colors.js'

const MODES = [
  ['auto', 'Automatic level'],
  ['level', 'A level I set'],
  ['local', 'Local, for photos'],
  ['alpha', 'Opacity'],
  ['wallColor', 'Wall color'],
  ['floorColor', 'Floor color'],
] as const
type Mode = (typeof MODES)[number][0]

const MARGINS = [
  ['auto', 'Automatic'],
  ['open', 'Open'],
  ['closed', 'Closed'],
] as const

/** In levels of 255. The tolerance is the reader's default. */
const MIDDLE_LEVEL = 128
const TOLERANCE = 40
/** In pixels. */
const LARGEST_CELL = 16
const WIDEST_WALL = 40
/** Below 1, each step of the slider halves the cells of an SVG. This one is 1/64 pixel. */
const FINEST_SVG_STEP = -5

export function PictureOptions(props: ColorProps & { source: FloorSource }) {
  const { source, options, onChange } = props
  const { threshold, wallColor, floorColor, colors, plan = false, cellSize = 1 } = options
  const mode = modeOf(options)
  const tolerance = (
    <Slider
      label="Tolerance"
      min={0}
      max={255}
      value={options.colorTolerance ?? TOLERANCE}
      onChange={(level) => onChange({ colorTolerance: level })}
    />
  )
  const planToggle = (
    <Toggle
      label="Floor plan: doors and labels do not block"
      value={plan}
      onChange={(on) => onChange({ plan: on || undefined })}
    />
  )
  const margin = (
    <Select
      label="Margin"
      options={MARGINS}
      value={options.outside ?? 'auto'}
      onChange={(outside) => onChange({ outside })}
    />
  )
  if (source.reading?.kind === 'drawing') {
    const hasPages = options.page !== undefined || source.notes.some((note) => note.includes('The PDF has'))
    return (
      <Section title="Drawing">
        {hasPages && (
          <NumberField
            label="Page"
            min={1}
            step={1}
            value={options.page ?? 1}
            onChange={(page) => onChange({ page })}
          />
        )}
        {planToggle}
        {margin}
      </Section>
    )
  }
  const isByColor = (wallColor ?? floorColor) !== undefined
  return (
    <>
      <Section title="Threshold">
        <Select
          label="Find walls by"
          options={MODES}
          value={mode}
          onChange={(next) => onChange(optionsFor(next, source))}
        />
        {typeof threshold === 'number' && (
          <Slider
            label="Level"
            min={0}
            max={255}
            value={threshold}
            onChange={(level) => onChange({ threshold: level })}
          />
        )}
        {wallColor !== undefined && <ColorChoice {...props} name="wallColor" label="Wall color" />}
        {floorColor !== undefined && <ColorChoice {...props} name="floorColor" label="Floor color" />}
        {isByColor && tolerance}
        <Toggle
          label="Swap wall and floor"
          value={options.invert ?? false}
          onChange={(on) => onChange({ invert: on || undefined })}
        />
      </Section>
      <Section title="Cleaning">
        {planToggle}
        {plan && (
          <Slider
            label="Thinnest wall"
            min={0}
            max={WIDEST_WALL}
            value={options.wallWidth ?? 0}
            format={(pixels) => (pixels === 0 ? 'Auto' : `${pixels} px`)}
            onChange={(pixels) => onChange({ wallWidth: pixels || undefined })}
          />
        )}
        {margin}
        <Slider
          label="Cell size"
          min={/\.svg$/i.test(source.reading?.files[0].name ?? '') || cellSize < 1 ? FINEST_SVG_STEP : 1}
          max={LARGEST_CELL}
          value={cellSize < 1 ? 1 + Math.log2(cellSize) : cellSize}
          format={(step) => (step < 1 ? `1/${Math.round(2 ** (1 - step))} px` : `${step} px`)}
          onChange={(step) => onChange({ cellSize: step < 1 ? 2 ** (step - 1) : step })}
        />
      </Section>
      <Section title="Colors as terrains">
        <ColorTerrains {...props} />
        {colors !== undefined && !isByColor && tolerance}
      </Section>
    </>
  )
}

function modeOf({ threshold = 'auto', wallColor, floorColor }: ReadOptions): Mode {
  if (wallColor !== undefined) return 'wallColor'
  if (floorColor !== undefined) return 'floorColor'
  return typeof threshold === 'number' ? 'level' : threshold
}

function optionsFor(mode: Mode, { notes }: FloorSource): ReadOptions {
  const none = { threshold: undefined, wallColor: undefined, floorColor: undefined }
  if (mode === 'wallColor') return { ...none, wallColor: '#000000' }
  if (mode === 'floorColor') return { ...none, floorColor: '#ffffff' }
  if (mode !== 'level') return { ...none, threshold: mode === 'auto' ? undefined : mode }
  // The slider starts at the level that the reader found, so the map does not jump.
  return { ...none, threshold: Number(/(\d+) of 255/.exec(notes.join())?.[1] ?? MIDDLE_LEVEL) }
}
