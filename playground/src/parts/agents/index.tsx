import './agents.css'
import {
  Legend,
  Note,
  type PanelProps,
  type Part,
  Section,
  Segmented,
  Stats,
  Toggle,
  Transport,
  useEnds,
} from '../../kit.js'
import { codeOf } from './code.js'
import { solidWashColor } from './colors.js'
import { Options } from './options.js'
import { engine, type Player, useRun } from './player.js'
import { commanded, currentOrder, dropped, KINDS, round, settings } from './settings.js'
import { Tools } from './tools.js'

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
  const { player, animation } = useRun(order, `${map.version} ${dropped.value.length} ${commanded.value.length}`)
  const { shown } = player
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
        <Figures player={player} />
      </Section>
      <Section title="On the map">
        <Tools map={map} shown={shown} />
        <Toggle label="Heat map" {...settings.bind('heat')} />
        {kind === 'explorers' && <Toggle label="Fog" {...settings.bind('fog')} />}
      </Section>
      <Options />
    </>
  )
}

/** Apart from the panel, since it changes with every frame. */
function Figures({ player: { shown, frameTime, tickTime } }: { player: Player }) {
  if (shown.value === undefined) return null
  const { stats, legend, note } = shown.value
  const { kind, heat, fog, team } = settings.value
  const colors = { ...legend }
  if (kind === 'explorers' && fog) colors[team ? 'Unseen' : 'Unseen by the first'] = solidWashColor('fog', 255)
  if (heat) colors['Time spent'] = HEAT_RAMP
  return (
    <>
      <Stats values={stats} />
      <Stats values={{ 'Frame time': inMilliseconds(frameTime), 'Engine, a tick': inMilliseconds(tickTime) }} />
      <Legend colors={colors} />
      {note !== undefined && <Note tone={note.tone}>{note.text}</Note>}
    </>
  )
}

function inMilliseconds({ milliseconds: { value } }: Player['frameTime']): string {
  return value === undefined ? '–' : `${value.toFixed(1)} ms`
}

export const agents: Part = {
  id: 'agents',
  title: 'Agents',
  Panel,
  code: () => codeOf(currentOrder()),
  drawing: () => engine.drawing(currentOrder()),
}
