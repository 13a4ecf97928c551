import { useMemo } from 'preact/hooks'
import type { Point } from 'wayfolk'
import {
  Button,
  Legend,
  Note,
  type PanelProps,
  Section,
  Segmented,
  Stats,
  useAnswer,
  useBackdrop,
  usePainter,
  useTool,
  type View,
} from '../../kit.js'
import { fit } from '../../stage/camera.js'
import { worldToPage } from '../../stage/view.js'
import { chosenFloorOf, chosenName, FloorChoice } from './chosen-floor.js'
import { engine } from './engine.js'
import { change } from './history.js'
import { PlanOffer } from './how-read.js'
import { Items } from './items.js'
import { PictureView } from './picture-view.js'
import { GAP_KINDS, settings } from './settings.js'
import type { Survey } from './worker/rooms.js'

const COLORS = {
  room: '#f5a52440',
  corridor: '#14b8a640',
  door: '#15803d',
  window: '#2563eb',
  wall: '#dc2626',
  doubt: '#b000d0',
}
const DOUBTS: Readonly<Record<string, string>> = {
  sealed: 'A room with no way in',
  'uncertain door': 'Perhaps no door',
  'uncertain gap': 'A gap in the outer wall',
}
/** In pixels. */
const BAR_WIDTH = 5
const DOUBT_RADIUS = 11
/** In meters: the width of the view when it goes to a doubt. */
const CLOSE_UP = 12

/** The rooms, the doors and the reader's doubts over the original picture, and a tool that corrects a gap. */
export function Rooms({ map }: PanelProps) {
  const floor = chosenFloorOf(map)
  const { gap } = settings.value
  const { value: survey, error } = useAnswer(() => engine.survey(floor.name), [map.version, floor.name])
  // The places' names would cover the doors, and a plan has its own.
  const { drawing } = map
  useBackdrop(useMemo(() => ({ ...drawing, shapes: drawing.shapes.filter(({ kind }) => kind !== 'text') }), [drawing]))
  useTool({
    hint: `Press a gap or a wall to make it a ${gap}`,
    onDown(point) {
      chosenName.value = point.floor
      void change(['markGap', point, gap])
    },
  })
  const show = (position: Point): void => {
    const [{ x, y }, side] = [worldToPage(position), CLOSE_UP / map.metersPerUnit]
    fit({ x: x - side / 2, y: y - side / 2, width: side, height: side })
  }
  return (
    <>
      <Section title="Rooms and doors">
        <FloorChoice map={map} />
        <PlanOffer {...floor} />
        <PictureView {...floor} />
        {error !== undefined && <Note tone="warning">{error}</Note>}
        {survey !== undefined && <Findings survey={survey} />}
      </Section>
      <Section title="A press makes a">
        <Segmented label="A press makes a" options={GAP_KINDS} {...settings.bind('gap')} />
        <Note>A window blocks the way, but not the view. Sizes count, so set the scale under Places if it is off.</Note>
      </Section>
      {survey !== undefined && survey.doubts.length > 0 && (
        <Section title="Doubts">
          <Items
            label="Doubts"
            items={survey.doubts.map(({ label, position }, at) => ({
              name: `${at + 1}. ${DOUBTS[label] ?? label}`,
              control: <Button quiet icon="fit" label={`Show doubt ${at + 1}`} onClick={() => show(position)} />,
            }))}
          />
        </Section>
      )}
    </>
  )
}

function Findings({ survey }: { survey: Survey }) {
  usePainter((context, view) => paintSurvey(context, view, survey))
  const { rooms, doors, doubts } = survey
  return (
    <>
      <Stats values={{ Rooms: rooms.length, Doors: doors.length, Doubts: doubts.length }} />
      <Legend colors={COLORS} />
    </>
  )
}

function paintSurvey(
  context: CanvasRenderingContext2D,
  { toScreen }: View,
  { rooms, doors, marks, doubts }: Survey,
): void {
  const trace = (lines: Point[][]): void => {
    context.beginPath()
    for (const line of lines) {
      for (const [at, { x, y }] of line.map(toScreen).entries()) context[at === 0 ? 'moveTo' : 'lineTo'](x, y)
    }
  }
  for (const { rings, isCorridor } of rooms) {
    trace(rings)
    context.fillStyle = isCorridor ? COLORS.corridor : COLORS.room
    context.fill('evenodd')
  }
  context.lineWidth = BAR_WIDTH
  for (const { kind, ends } of [...doors.map((ends) => ({ kind: 'door' as const, ends })), ...marks]) {
    trace([ends])
    context.strokeStyle = COLORS[kind]
    context.stroke()
  }
  Object.assign(context, {
    lineWidth: 2,
    strokeStyle: COLORS.doubt,
    font: 'bold 12px sans-serif',
    textAlign: 'center',
    textBaseline: 'middle',
  })
  for (const [at, { position }] of doubts.entries()) {
    const { x, y } = toScreen(position)
    context.beginPath()
    context.arc(x, y, DOUBT_RADIUS, 0, 2 * Math.PI)
    context.fillStyle = '#ffffffc0'
    context.fill()
    context.stroke()
    context.fillStyle = COLORS.doubt
    context.fillText(String(at + 1), x, y)
  }
}
