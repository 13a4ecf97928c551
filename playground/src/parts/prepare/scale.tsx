import { useMemo, useState } from 'preact/hooks'
import type { Point } from 'wayfolk'
import { scaled } from '../../engine/floor-source.js'
import {
  Button,
  ends,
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
import { chosenFloorOf, chosenName, FloorChoice } from './chosen-floor.js'
import { change } from './history.js'
import { paintSpan, useTwoPoints } from './two-points.js'

/** In meters. A number field has no way to say "above 0". */
const LEAST_LENGTH = 1e-6
const DIGITS = 4

/** Each floor has its own. A unit is that of the floor's file, such as a pixel. */
export function Scale({ map }: PanelProps) {
  const { name, index, source } = chosenFloorOf(map)
  /** In the units of its floor's file, so that it is stretched with the floor. */
  const [measured, setMeasured] = useState<Point[] | undefined>(undefined)
  const ruler = measured?.[0].floor === name ? measured : undefined
  const setOn = useMemo(
    () =>
      latestOnly((meters: number, floor?: number) =>
        change(['setScale', meters, floor, ends.value], { group: `scale ${floor}` }),
      ),
    [],
  )
  const setScale = (meters: number): void => setOn(meters, index)
  const measuring = useTwoPoints(['Click one end of a length that you know', 'Click its other end'], (from, to) => {
    if (from.floor !== to.floor || (from.x === to.x && from.y === to.y))
      return showError('Pick two different points on one floor.')
    chosenName.value = from.floor
    setMeasured([from, to].map((end) => scaled(end, 1 / chosenFloorOf(map).source.stretch)))
  })
  usePainter((context, { toScreen }) => {
    const [from, to] = ruler?.map((end) => toScreen(scaled(end, source.stretch))) ?? []
    if (from !== undefined) paintSpan(context, from, to)
  })
  const { drawing, kind } = map
  const metersPerUnit = map.metersPerUnit * source.stretch
  const units = ruler && Math.hypot(ruler[1].x - ruler[0].x, ruler[1].y - ruler[0].y)
  const bounds = drawing.panels?.[index].bounds
  const rounded = (meters: number): number => Number(meters.toPrecision(DIGITS))
  const differs = map.source.floors.some(({ stretch }) => rounded(stretch / source.stretch) !== 1)
  return (
    <Section title="Scale">
      <FloorChoice map={map} />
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
          {differs && <Button onClick={() => setOn(metersPerUnit)}>Give all floors this scale</Button>}
        </Row>
      )}
      {bounds !== undefined && (
        <Stats
          values={{
            Width: `${formatNumber(bounds.width * map.metersPerUnit)} m`,
            Height: `${formatNumber(bounds.height * map.metersPerUnit)} m`,
          }}
        />
      )}
    </Section>
  )
}
