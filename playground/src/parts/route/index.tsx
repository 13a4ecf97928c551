import type { Movement } from 'wayfolk'
import {
  commandsOf,
  defineSettings,
  ends,
  literal,
  Note,
  type PanelProps,
  type Part,
  Section,
  Select,
  Stats,
  useAnswer,
  useEnds,
  useOverlay,
} from '../../kit.js'
import type { commands } from './commands.js'

const engine = commandsOf<typeof commands>('route')
const settings = defineSettings('route', { movement: 'diagonal' as Movement })

function Panel({ map }: PanelProps) {
  const { value, error } = useAnswer(
    () => engine.find(ends.value, settings.value),
    [map.version, ends.value, settings.value],
  )
  useEnds()
  useOverlay(value?.shapes)
  const problem = error ?? value?.route.message
  return (
    <Section title="Route">
      <Select label="Movement" options={['orthogonal', 'diagonal', 'any-angle']} {...settings.bind('movement')} />
      {value?.route.status === 'found' && (
        <Stats values={{ Length: value.route.length, Nodes: value.route.expanded }} />
      )}
      {problem !== undefined && <Note tone="warning">{problem}</Note>}
    </Section>
  )
}

export const route: Part = {
  id: 'route',
  title: 'Route',
  Panel,
  code: () => ({
    imports: { wayfolk: ['findRoute'] },
    body: `console.log(findRoute(world, start, goals, ${literal(settings.value)}))`,
  }),
}
