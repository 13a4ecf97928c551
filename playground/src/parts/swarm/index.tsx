import './swarm.css'
import { signal } from '@preact/signals'
import { useEffect, useMemo, useRef, useState } from 'preact/hooks'
import {
  Button,
  Canceled,
  commandsOf,
  defineSettings,
  ends,
  formatLength,
  formatNumber,
  latestOnly,
  messageOf,
  Note,
  NumberField,
  type PanelProps,
  type Part,
  Section,
  Slider,
  Stats,
  Toggle,
  Transport,
  useAnimation,
  useEnds,
  useOverlay,
} from '../../kit.js'
import { ArrowKey } from './arrow-key.js'
import type { commands, Frame, Order } from './commands.js'

/** At the usual speed, an agent then passes about five corridor widths in a second. */
const STEPS_A_SECOND = 70
/** In seconds: on a map that is large for its agents, they hurry so as to cross it in this time. */
const LONGEST_CROSSING = 10
const AGENTS = { min: 1, max: 100, step: 1 }
const SEEDS = { min: 0, max: 2 ** 31, step: 1 }

const isWithin =
  ({ min, max }: typeof AGENTS) =>
  (value: unknown) =>
    Number.isInteger(value) && Number(value) >= min && Number(value) <= max

const engine = commandsOf<typeof commands>('swarm', ['advance', 'finish'])
const settings = defineSettings(
  'swarm',
  { agents: 10, seed: 1, sensors: true, trails: true, markers: true },
  { agents: isWithin(AGENTS), seed: isWithin(SEEDS) },
)
/** Counts the restarts. */
const round = signal(0)

function currentOrder(): Order {
  const { agents, seed, ...shows } = settings.value
  const { start, goals } = ends.value
  return { options: { from: start, to: goals[0], agents, seed }, shows, round: round.value }
}

function Panel({ map }: PanelProps) {
  const order = currentOrder()
  const [{ value: frame, error }, setAnswer] = useState<{ value?: Frame; error?: string }>({})
  const live = useRef({ owedSteps: 0, hasEnded: false }).current

  /** Gives whether the swarm goes on. A start in a wall is told in the panel, since a drag passes over many. */
  const show = async (request: Promise<Frame>): Promise<boolean> => {
    const answer = await request.then(
      (value) => ({ value }),
      (fault) => (fault instanceof Canceled ? Promise.reject(fault) : { value: undefined, error: messageOf(fault) }),
    )
    setAnswer(answer)
    live.hasEnded = answer.value?.status !== 'exploring'
    return !live.hasEnded
  }
  const animation = useAnimation(
    (seconds) => {
      live.owedSteps += seconds * Math.max(STEPS_A_SECOND, (frame?.stepsAcross ?? 0) / LONGEST_CROSSING)
      const steps = Math.floor(live.owedSteps)
      live.owedSteps -= steps
      return steps === 0 || show(engine.advance(order, steps))
    },
    { autoplay: !matchMedia('(prefers-reduced-motion: reduce)').matches },
  )
  const refresh = useMemo(
    () =>
      latestOnly(async (latest: Order) => {
        const hadEnded = live.hasEnded
        if ((await show(engine.advance(latest, 0))) && hadEnded) animation.play()
      }),
    [],
  )
  useEffect(() => refresh(order), [JSON.stringify(order), map.version])
  useEnds({ goals: 1 })
  useOverlay(frame?.shapes)

  const isSplit = order.options.from.floor !== order.options.to.floor
  const restart = (): void => {
    round.value++
  }
  return (
    <>
      <Section title="Swarm">
        <Transport animation={{ ...animation, play: live.hasEnded ? restart : animation.play }} onRestart={restart} />
        {error !== undefined && <Note tone="warning">{isSplit ? `${error} Drag one of them across.` : error}</Note>}
        {frame !== undefined && <Figures map={map} frame={frame} />}
        {frame?.status === 'exploring' && <Button onClick={() => show(engine.finish(order))}>Skip to the end</Button>}
      </Section>
      <Section title="On the map">
        <Toggle label="Sensors" {...settings.bind('sensors')} />
        <Toggle label="Trails" {...settings.bind('trails')} />
        <Toggle label="Markers" {...settings.bind('markers')} />
        {frame !== undefined && <ArrowKey counts={frame.arrows} />}
      </Section>
      <Section title="Who searches">
        <Note>They have no map: only their sensors, and the markers that they leave at junctions.</Note>
        <Slider label="How many" {...AGENTS} {...settings.bind('agents')} />
        <NumberField label="Seed" {...SEEDS} {...settings.bind('seed')} />
      </Section>
    </>
  )
}

function Figures({ frame, map }: PanelProps & { frame: Frame }) {
  const { status, steps, arrived, agents, markers, explored, firstArrival, length, shortest, problem } = frame
  const seen = `${Math.round(100 * explored)}%`
  return (
    <>
      <Stats values={{ Arrived: `${arrived} of ${agents}`, Explored: seen, Markers: markers, Steps: steps }} />
      {status === 'done' && length !== undefined && (
        <Note tone="good">
          {`The first arrived at step ${formatNumber(firstArrival ?? 0)}. Their route is ${formatLength(length, map)} long`}
          {shortest === undefined ? '.' : `, and with a map it would be ${formatLength(shortest, map)}.`}
        </Note>
      )}
      {problem !== undefined && <Note tone="warning">{problem}</Note>}
    </>
  )
}

export const swarm: Part = {
  id: 'swarm',
  title: 'Swarm',
  Panel,
  code: () => ({
    imports: { wayfolk: ['Swarm'] },
    body: `const swarm = new Swarm(world, { from: start, to: goals[0], agents: ${settings.value.agents}, seed: ${settings.value.seed} })
swarm.run()
console.log(\`\${swarm.status} after \${swarm.steps} steps, with \${swarm.markers.length} markers\`)
console.log(swarm.route.message ?? \`The route is \${swarm.route.length} long.\`)`,
  }),
  drawing: () => engine.drawing(currentOrder()),
}
