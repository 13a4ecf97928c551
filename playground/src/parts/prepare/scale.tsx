import { useMemo, useState } from 'preact/hooks'
import type { Point } from 'wayfolk'
import {
  Button,
  formatNumber,
  latestOnly,
  NumberField,
  type PanelProps,
  Row,
  Section,
  Stats,
  showError,
  usePainter,
} from '../../kit.js'
import { engine } from './engine.js'
import { change } from './history.js'
import { paintSpan, useTwoPoints } from './two-points.js'

/** In meters. A number field has no way to say "above 0". */
const LEAST_LENGTH = 1e-6
const DIGITS = 4

export function Scale({ map }: PanelProps) {
  const [ruler, setRuler] = useState<[Point, Point] | undefined>(undefined)
  const setScale = useMemo(() => latestOnly((meters: number) => change(() => engine.setScale(meters), 'scale')), [])
  const measuring = useTwoPoints(['Click one end of a length that you know', 'Click its other end'], (from, to) => {
    if (from.floor === to.floor && (from.x !== to.x || from.y !== to.y)) setRuler([from, to])
    else showError('Pick two different points on one floor.')
  })
  usePainter((context, { toScreen }) => ruler && paintSpan(context, toScreen(ruler[0]), toScreen(ruler[1])))
  const { metersPerUnit, drawing, kind } = map
  const units = ruler && Math.hypot(ruler[1].x - ruler[0].x, ruler[1].y - ruler[0].y)
  const bounds = drawing.panels?.[0].bounds
  const rounded = (meters: number): number => Number(meters.toPrecision(DIGITS))
  return (
    <Section title="Scale">
      <NumberField label="One unit is" unit="m" min={LEAST_LENGTH} value={rounded(metersPerUnit)} onChange={setScale} />
      {units !== undefined && (
        <NumberField
          label="The line is"
          unit="m"
          min={LEAST_LENGTH}
          value={rounded(units * metersPerUnit)}
          onChange={(meters) => setScale(meters / units)}
        />
      )}
      {kind !== 'voxel' && (
        <Row>
          <Button pressed={measuring.isOn} onClick={measuring.toggle}>
            Measure a known length
          </Button>
        </Row>
      )}
      {bounds !== undefined && (
        <Stats
          values={{
            Width: `${formatNumber(bounds.width * metersPerUnit)} m`,
            Height: `${formatNumber(bounds.height * metersPerUnit)} m`,
          }}
        />
      )}
    </Section>
  )
}
