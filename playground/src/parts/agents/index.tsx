import './agents.css'
import type { ReadonlySignal } from '@preact/signals'
import { useMemo, useState } from 'preact/hooks'
import type { Point } from 'wayfolk'
import {
  attempt,
  Button,
  Legend,
  Note,
  type PanelProps,
  type Part,
  Row,
  Section,
  Segmented,
  Stats,
  Toggle,
  type Tool,
  Transport,
  tidy,
  useAnswer,
  useEnds,
  useTool,
} from '../../kit.js'
import { codeOf } from './code.js'
import { solidWashColor } from './colors.js'
import { Options } from './options.js'
import { engine, useRun } from './player.js'
import type { Frame } from './protocol.js'
import { currentOrder, dropped, droppedIn, KINDS, round, settings } from './settings.js'
import { useWallTool } from './wall-tool.js'

const HEAT_RAMP = `linear-gradient(90deg, ${[64, 128, 255].map((level) => solidWashColor('heat', level)).join()})`

function Panel({ map }: PanelProps) {
  if (map.kind !== 'voxel') return <FlatPanel map={map} />
  return (
    <Section title="Agents">
      <Note tone="warning">Agents are shown on flat maps only, and this one is made of voxels.</Note>
    </Section>
  )
}

function FlatPanel({ map }: PanelProps) {
  const { kind, errand } = settings.value
  const order = currentOrder()
  const { shown, animation } = useRun(order, `${map.version} ${droppedIn(order).items.length}`)
  const hasExits = map.places.some((place) => place.kind === 'exit')
  const isTraffic = kind === 'crowd' || kind === 'walkers'
  const usesGoals = isTraffic ? errand === 'meet' || (errand === 'leave' && !hasExits) : kind === 'explorers'
  useEnds({ start: !isTraffic, goals: usesGoals ? Infinity : 0 })
  const restart = (): void => {
    round.value++
  }
  const play = (): void => (shown.peek()?.isDone ? restart() : animation.play())
  return (
    <>
      <Section title="Agents">
        <div class="agent-kinds">
          <Segmented label="Kind of agents" options={KINDS} {...settings.bind('kind')} />
        </div>
        <Transport animation={{ ...animation, play }} onRestart={restart} />
        <Figures shown={shown} />
      </Section>
      <Section title="On the map">
        <Tools map={map} />
        <Toggle label="Heat map" {...settings.bind('heat')} />
        {kind === 'explorers' && <Toggle label="Fog" {...settings.bind('fog')} />}
      </Section>
      <Options />
    </>
  )
}

/** Apart from the panel, since it changes with every frame. */
function Figures({ shown }: { shown: ReadonlySignal<Frame | undefined> }) {
  if (shown.value === undefined) return null
  const { stats, legend, note } = shown.value
  const { kind, heat, fog, team } = settings.value
  const colors = { ...legend }
  if (kind === 'explorers' && fog) colors[team ? 'Unseen' : 'Unseen by the first'] = solidWashColor('fog', 255)
  if (heat) colors['Time spent'] = HEAT_RAMP
  return (
    <>
      <Stats values={stats} />
      <Legend colors={colors} />
      {note !== undefined && <Note tone={note.tone}>{note.text}</Note>}
    </>
  )
}

function Tools({ map }: PanelProps) {
  const [chosen, choose] = useState<'wall' | 'item' | undefined>(undefined)
  const putAway = (): void => choose(undefined)
  const gathers = settings.value.kind === 'gatherers'
  const walls = useAnswer(() => engine.countWalls(), [map.version]).value
  const wall = useWallTool(map, putAway)
  const item = useMemo(
    (): Tool => ({
      hint: 'Click to drop an item. Escape ends.',
      onDown: (point) => attempt(() => drop(tidy(point))),
      onCancel: putAway,
    }),
    [],
  )
  useTool(chosen && { wall, item: gathers ? item : undefined }[chosen])
  const button = (name: 'wall' | 'item', text: string) => (
    <Button pressed={chosen === name} onClick={() => choose(chosen === name ? undefined : name)}>
      {text}
    </Button>
  )
  return (
    <Row>
      {button('wall', 'Draw a wall')}
      {gathers && button('item', 'Drop items')}
      <Button icon="undo" label="Take back the last wall" disabled={!walls} onClick={() => engine.removeWall()} />
    </Row>
  )
}

async function drop(position: Point): Promise<void> {
  const order = currentOrder()
  const kind = await engine.drop(order, position)
  const { run, items } = droppedIn(order)
  if (kind !== undefined) dropped.value = { run, items: [...items, { kind, position }] }
}

export const agents: Part = {
  id: 'agents',
  title: 'Agents',
  Panel,
  code: () => codeOf(currentOrder()),
  drawing: () => engine.drawing(currentOrder()),
}
