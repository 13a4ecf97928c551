import { useEffect, useMemo, useState } from 'preact/hooks'
import {
  Button,
  type Code,
  commandsOf,
  ends,
  formatNumber,
  Legend,
  literal,
  map,
  Note,
  type PanelProps,
  type Part,
  Row,
  Section,
  showError,
  Transport,
  tidy,
  useAnswer,
  useEnds,
  usePainter,
  usePanes,
  useTool,
} from '../../kit.js'
import type { commands, Finding } from './commands.js'
import { SEARCH_COLORS } from './explored.js'
import type { Obstruction } from './obstruction.js'
import { MoreOptions, SearchOptions } from './options.js'
import { paintObstruction, REGION_COLORS } from './paint-obstruction.js'
import { Directions, Figures } from './results.js'
import { queriesOn, settings, titleOf } from './settings.js'
import { useWatch } from './use-watch.js'

/** In milliseconds. The reason for a missing route is sought once the dragging pauses, since it floods the map. */
const EXPLAIN_AFTER = 150
/** In pixels: a route stays this wide at any zoom. */
const ROUTE_WIDTH = { least: 2.5, most: 6 }

const engine = commandsOf<typeof commands>('route', ['find', 'findObstruction'])

function Panel({ map }: PanelProps) {
  const queries = useMemo(() => queriesOn(map), [map.version, settings.value])
  const { value: findings, error } = useAnswer(() => engine.find(ends.value, queries), [queries, ends.value])
  const watch = useWatch(map, queries, Math.max(0, ...(findings ?? []).map(({ route }) => route.expanded)))
  const isFlat = map.kind !== 'voxel'
  const obstruction = useObstruction(isFlat ? findings?.[0] : undefined)
  useEnds()
  usePanes(queries.length > 1 ? queries.map(titleOf) : undefined)
  usePainter((context, view) => {
    const explored = watch.explored?.[view.pane]
    if (explored === undefined && obstruction !== undefined) paintObstruction(context, view, obstruction)
    explored?.paint(context, view)
    const widthOf = (width: number): number =>
      Math.max(ROUTE_WIDTH.least, Math.min(width * view.scale, ROUTE_WIDTH.most)) / view.scale
    const shapes = explored?.isDone === false ? [] : (findings?.[view.pane]?.shapes ?? [])
    view.draw(shapes.map((shape) => ('width' in shape ? { ...shape, width: widthOf(shape.width) } : shape)))
    explored?.paintNumbers(context, view)
  })
  const messages = new Set(findings?.flatMap(({ route }) => route.message ?? []))
  return (
    <>
      <Section title="Route">
        {findings !== undefined && <Figures findings={findings} />}
        {error !== undefined && <Note tone="error">{error}</Note>}
        {[...messages].map((message) => (
          <Note key={message} tone="warning">
            {message}
          </Note>
        ))}
        {obstruction?.gap !== undefined && (
          <Note>{`The gap in the ring is ${inCells(obstruction.gap.width, map)} wide.`}</Note>
        )}
        {obstruction !== undefined && <Legend colors={REGION_COLORS} />}
        {isFlat && <EndButtons />}
      </Section>
      <Section title="Search">
        <SearchOptions map={map} />
        {isFlat && <Transport animation={watch.animation} onRestart={watch.clear} />}
        {watch.explored !== undefined && (
          <>
            <Legend colors={SEARCH_COLORS} />
            <Note>{`Expanded so far: ${watch.explored.map(({ expanded }) => formatNumber(expanded)).join(' and ')}. Zoom in for the order.`}</Note>
          </>
        )}
      </Section>
      {findings !== undefined && <Directions finding={findings[0]} />}
      <MoreOptions map={map} />
    </>
  )
}

function inCells(length: number, { cellSize }: PanelProps['map']): string {
  const count = formatNumber(length / cellSize)
  return count === '1' ? '1 cell' : `${count} cells`
}

function EndButtons() {
  const [isAdding, setAdding] = useState(false)
  const { start, goals } = ends.value
  useTool(
    isAdding
      ? {
          hint: 'Press where the new goal goes',
          onDown: (point) => ends.set({ goals: [...goals, tidy(point)] }),
          onUp: () => setAdding(false),
          onCancel: () => setAdding(false),
        }
      : undefined,
  )
  return (
    <Row>
      <Button icon="plus" pressed={isAdding} onClick={() => setAdding(!isAdding)}>
        Add a goal
      </Button>
      {goals.length > 1 ? (
        <Button icon="minus" onClick={() => ends.set({ goals: goals.slice(0, -1) })}>
          Remove the last
        </Button>
      ) : (
        <Button icon="swap" onClick={() => ends.set({ start: goals[0], goals: [start] })}>
          Swap ends
        </Button>
      )}
    </Row>
  )
}

function useObstruction(finding: Finding | undefined): Obstruction | undefined {
  const [known, setKnown] = useState<{ finding: Finding; obstruction: Obstruction } | undefined>(undefined)
  useEffect(() => {
    const reason = finding?.route.reason
    if (finding === undefined || (reason !== 'no-connection' && reason !== 'too-narrow')) return
    const timer = setTimeout(() => {
      engine
        .findObstruction(ends.value, finding.options, reason === 'too-narrow')
        .then((obstruction) => setKnown({ finding, obstruction }), showError)
    }, EXPLAIN_AFTER)
    return () => clearTimeout(timer)
  }, [finding])
  return known?.finding === finding ? known?.obstruction : undefined
}

function currentQueries(): ReturnType<typeof queriesOn> {
  return map.value === undefined ? [{}] : queriesOn(map.value)
}

function code(): Code {
  const [first, second] = currentQueries().map((options) => `findRoute(world, start, goals, ${literal(options)})`)
  const report = (name: string): string =>
    `console.log(${name}.message ?? \`Length \${${name}.length}, cost \${${name}.cost}, \${${name}.expanded} nodes\`)`
  const lines = [
    `const route = ${first}`,
    report('route'),
    ...(second === undefined ? [] : [`const other = ${second}`, report('other')]),
    'for (const { text } of directions(world, route)) console.log(text)',
  ]
  return { imports: { wayfolk: ['directions', 'findRoute'] }, body: lines.join('\n') }
}

export const route: Part = {
  id: 'route',
  title: 'Route',
  Panel,
  code,
  drawing: () => engine.draw(ends.value, currentQueries()[0]),
}
