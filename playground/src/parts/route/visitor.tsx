// What `guide` tells a visitor who is going to a named place.
import { useMemo } from 'preact/hooks'
import type { Guide } from 'wayfolk'
import {
  ends,
  formatNumber,
  hasScale,
  Note,
  type PanelProps,
  Section,
  Stats,
  Toggle,
  usePainter,
  type View,
} from '../../kit.js'
import type { Finding } from './commands.js'
import { placeAt } from './end-lists.js'
import { engine } from './engine.js'
import { Steps } from './results.js'
import { visitor } from './settings.js'
import { useAtRest } from './use-at-rest.js'

/** The names that mark the ends of a maze, where no visitor goes. */
const MARKER = /^(goal|start|opening \d+)$/i
const COLOR = '#1d4ed8'
/** In pixels. A number stands beside its spot, so that a door or a handle there still shows. */
const BADGE = { radius: 8, shift: 14 }

interface VisitorProps extends PanelProps {
  /** Tells which of several goals is meant. */
  finding: Finding | undefined
  /** Whether there is room for it on the map. */
  isDrawn: boolean
}

export function Visitor({ map, finding, isDrawn }: VisitorProps) {
  const { start, goals } = ends.value
  const { stepFree } = visitor.value
  const steps = visitor.value.steps ?? hasScale(map)
  const goal = placeAt(goals[finding?.route.goalIndex ?? 0] ?? goals[0], map)
  const isWanted = goal !== undefined && !MARKER.test(goal.name)
  const key = useMemo(() => ({}), [start, goal, steps, stepFree, map.version])
  const way = useAtRest(
    key,
    isWanted && steps ? () => engine.guide(placeAt(start, map) ?? start, goal, stepFree) : undefined,
  )
  if (!isWanted) return null
  return (
    <Section title="For a visitor">
      <Toggle label="Show the steps, and their way in blue" {...visitor.bind('steps')} value={steps} />
      {steps && <Toggle label="Step-free" {...visitor.bind('stepFree')} />}
      {way !== undefined && <Way way={way} isDrawn={isDrawn} />}
    </Section>
  )
}

function Way({ way, isDrawn }: { way: Guide; isDrawn: boolean }) {
  const { route, steps, meters, seconds } = way
  usePainter(isDrawn ? (context, view) => paintWay(context, view, way) : undefined)
  if (meters === null || seconds === null) return <Note tone="warning">{`No way for a visitor. ${route.message}`}</Note>
  const takes = seconds < 90 ? `${Math.round(seconds)} s` : `${Math.round(seconds / 60)} min`
  return (
    <>
      <Stats values={{ Walk: `${formatNumber(meters)} m`, Takes: takes }} />
      <Steps label="Steps for a visitor" texts={steps.map(({ text }) => text)} count={steps.length} />
    </>
  )
}

function paintWay(context: CanvasRenderingContext2D, view: View, { route, steps }: Guide): void {
  context.beginPath()
  for (const { start, end, link } of route.legs) {
    if (link !== undefined) continue
    const [first, ...rest] = route.points.slice(start, end + 1).map(view.toScreen)
    context.moveTo(first.x, first.y)
    for (const { x, y } of rest) context.lineTo(x, y)
  }
  Object.assign(context, { strokeStyle: COLOR, lineWidth: 2, lineJoin: 'round' }).stroke()
  Object.assign(context, { font: 'bold 10px sans-serif', textAlign: 'center', textBaseline: 'middle' })
  for (const [at, { position }] of steps.entries()) {
    const { x, y } = view.toScreen(position)
    context.beginPath()
    context.arc(x + BADGE.shift, y + BADGE.shift, BADGE.radius, 0, 2 * Math.PI)
    Object.assign(context, { fillStyle: COLOR }).fill()
    Object.assign(context, { fillStyle: '#ffffff' }).fillText(String(at + 1), x + BADGE.shift, y + BADGE.shift + 0.5)
  }
}
