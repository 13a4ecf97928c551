// What the user does to a run: select, order, build and drop.
import { useComputed } from '@preact/signals'
import { useMemo, useState } from 'preact/hooks'
import type { Point } from 'wayfolk'
import { attempt, Button, Note, type PanelProps, Row, Select, type Tool, tidy, useAnswer, useTool } from '../../kit.js'
import { engine, type Player } from './player.js'
import type { Command } from './protocol.js'
import { useSelectTool } from './select-tool.js'
import { commanded, currentOrder, dropped, FORMATIONS, selected, settings } from './settings.js'
import { useWallTool } from './wall-tool.js'

type ToolName = 'select' | 'build' | 'wall' | 'item'

/** A building's side, as a share of the map's. */
const BUILDING_SHARE = 0.03

export function Tools({ map, shown }: PanelProps & { shown: Player['shown'] }) {
  const [chosen, choose] = useState<ToolName | undefined>(undefined)
  const putAway = (): void => choose(undefined)
  const { kind } = settings.value
  const walls = useAnswer(() => engine.countWalls(), [map.version]).value
  const onOrder = (goal: Point) => command({ type: 'move', goal: tidy(goal), formation: settings.value.formation })
  const select = useSelectTool({ shown, selected, onOrder, onCancel: putAway })
  // An odd number of cells, so that it fills whole cells round the one that is pressed.
  const half = map.cellSize * (Math.floor((BUILDING_SHARE * Math.max(map.size.columns, map.size.rows)) / 2) + 0.5)
  const { build, item } = useMemo(() => {
    const pressing = (hint: string, act: (point: Point) => Promise<void>): Tool => ({
      hint,
      onDown: (point) => attempt(() => act(tidy(point))),
      onCancel: putAway,
    })
    return {
      build: {
        ...pressing('Press to build. Escape ends.', (at) => engine.build(currentOrder(), at, half)),
        radius: half,
      },
      item: pressing('Click to drop an item. Escape ends.', drop),
    }
  }, [half])
  const tools = {
    select: kind === 'crowd' || kind === 'walkers' ? select : undefined,
    build,
    wall: useWallTool(map, putAway),
    item: kind === 'gatherers' ? item : undefined,
  }
  useTool(chosen && tools[chosen])
  const button = (name: ToolName, text: string) =>
    tools[name] !== undefined && (
      <Button pressed={chosen === name} onClick={() => choose(chosen === name ? undefined : name)}>
        {text}
      </Button>
    )
  return (
    <>
      <Row>
        {button('select', 'Select and order')}
        {button('item', 'Drop items')}
      </Row>
      {chosen === 'select' && tools.select !== undefined && <Orders shown={shown} />}
      <Row>
        {button('build', 'Build')}
        {button('wall', 'Draw a wall')}
        <Button icon="undo" label="Take back the last wall" disabled={!walls} onClick={() => engine.removeWall()} />
      </Row>
    </>
  )
}

function Orders({ shown }: { shown: Player['shown'] }) {
  // Some may have left by an exit since they were selected.
  const count = useComputed(() => shown.value?.ids.filter((id) => selected.value.has(id)).length ?? 0).value
  return (
    <>
      <Note>{count === 0 ? 'Nobody is selected.' : `${count.toLocaleString('en-US')} selected.`}</Note>
      <Select label="Formation" options={FORMATIONS} {...settings.bind('formation')} />
      <Row>
        <Button onClick={() => (selected.value = new Set(shown.peek()?.ids))}>Select all</Button>
        <Button disabled={count === 0} onClick={() => command({ type: 'hold' })}>
          Hold
        </Button>
        <Button disabled={count === 0} onClick={() => command({ type: 'dismiss' })}>
          Dismiss
        </Button>
      </Row>
    </>
  )
}

async function command(what: Command): Promise<void> {
  const given = await engine.command(currentOrder(), [...selected.peek()], what)
  if (given !== undefined) commanded.value = [...commanded.value, given]
}

async function drop(position: Point): Promise<void> {
  const kind = await engine.drop(currentOrder(), position)
  if (kind !== undefined) dropped.value = [...dropped.value, { kind, position }]
}
