import { useMemo, useState } from 'preact/hooks'
import {
  Button,
  type Code,
  ends,
  formatLength,
  formatNumber,
  hasScale,
  Legend,
  literal,
  map,
  Note,
  type PanelProps,
  type Part,
  Row,
  Section,
  snapped,
  Transport,
  useAnswer,
  useEnds,
  usePainter,
  usePanes,
  useTool,
} from '../../kit.js'
import type { Finding } from './commands.js'
import { EndLists } from './end-lists.js'
import { engine } from './engine.js'
import { SEARCH_COLORS } from './explored.js'
import type { Obstruction } from './obstruction.js'
import { MoreOptions, SearchOptions } from './options.js'
import { paintObstruction, REGION_COLORS } from './paint-obstruction.js'
import { Directions, Figures } from './results.js'
import { queriesOn, settings, titleOf } from './settings.js'
import { useAtRest } from './use-at-rest.js'
import { useWatch } from './use-watch.js'
import { Visitor } from './visitor.js'

/** In pixels: a route stays this wide at any zoom. */
const ROUTE_WIDTH = { least: 2.5, most: 6 }

function Panel({ map }: PanelProps) {
  const queries = useMemo(() => queriesOn(map), [map.version, settings.value])
  const { value: findings, error } = useAnswer(() => engine.find(ends.value, queries), [queries, ends.value])
  const watch = useWatch(map, queries, Math.max(0, ...(findings ?? []).map((finding) => nodesOf(finding, map))))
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
        <EndLists map={map} />
        {findings !== undefined && <Figures findings={findings} map={map} />}
        {error !== undefined && <Note tone="error">{error}</Note>}
        {[...messages].map((message) => (
          <Note key={message} tone="warning">
            {message}
          </Note>
        ))}
        {findings?.some(({ route, nodes }) => isShutOff(route) && nodes.count === 0) && (
          <Note>That took no search, since the map knows which of its regions are joined.</Note>
        )}
        {obstruction?.gap !== undefined && (
          <Note>{`The gap in the ring is ${formatGap(obstruction.gap.width, map)} wide.`}</Note>
        )}
        {obstruction !== undefined && <Legend colors={REGION_COLORS} />}
        {isFlat && <EndButtons />}
      </Section>
      {isFlat && (
        <Visitor map={map} finding={findings?.[0]} isDrawn={queries.length === 1 && !watch.explored && !obstruction} />
      )}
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

/** A search that was too long to count may take in the whole map. */
function nodesOf({ nodes }: Finding, { size, floors }: PanelProps['map']): number {
  return nodes.isLeast ? size.columns * size.rows * Math.max(1, floors.length) : nodes.count
}

function formatGap(length: number, map: PanelProps['map']): string {
  if (hasScale(map)) return formatLength(length, map)
  const count = formatNumber(length / map.cellSize)
  return count === '1' ? '1 cell' : `${count} cells`
}

function EndButtons() {
  const [isAdding, setAdding] = useState(false)
  const { start, goals } = ends.value
  useTool(
    isAdding
      ? {
          hint: 'Press where the new goal goes',
          onDown(point) {
            ends.set({ goals: [...goals, snapped(point)] })
            setAdding(false)
          },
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

function isShutOff({ reason }: Finding['route']): boolean {
  return reason === 'no-connection' || reason === 'too-narrow'
}

function useObstruction(finding: Finding | undefined): Obstruction | undefined {
  return useAtRest(
    finding,
    finding !== undefined && isShutOff(finding.route)
      ? () => engine.findObstruction(ends.value, finding.options, finding.route.reason === 'too-narrow')
      : undefined,
  )
}

function currentQueries(): ReturnType<typeof queriesOn> {
  return map.value === undefined ? [{}] : queriesOn(map.value)
}

function code(): Code {
  const queries = currentQueries()
  const [{ gravity }] = queries
  const world = gravity ? 'level' : 'world'
  const [first, second] = queries.map(
    ({ gravity: _, ...options }) => `findRoute(${world}, start, goals, ${literal(options)})`,
  )
  const report = (name: string): string =>
    `console.log(${name}.message ?? \`Length \${${name}.length}, cost \${${name}.cost}, \${${name}.expanded} nodes\`)`
  const lines = [
    ...(gravity ? [`const level = withGravity(world, ${literal(gravity)})`] : []),
    `const route = ${first}`,
    report('route'),
    ...(second === undefined ? [] : [`const other = ${second}`, report('other')]),
    'for (const { text } of directions(world, route)) console.log(text)',
  ]
  return {
    imports: { wayfolk: ['directions', 'findRoute', ...(gravity ? ['withGravity'] : [])] },
    body: lines.join('\n'),
  }
}

export const route: Part = {
  id: 'route',
  title: 'Route',
  Panel,
  code,
  drawing: () => engine.draw(ends.value, currentQueries()[0]),
}
