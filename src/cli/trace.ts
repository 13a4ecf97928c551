import { basename } from 'node:path'
import { type Command, Option } from 'commander'
import type { DrawTraceOptions } from '../draw/index.js'
import { type TraceOptions, traceSteps, traceWalls, WayfolkError, type World } from '../index.js'
import { saveDrawing } from '../node/save-drawing.js'
import { whereIn } from './ends.js'
import { addMapFlags, type MapFlags, openWorld } from './map-flags.js'
import { printJson, printNote, printResult, showCount, showNumber, showPoint } from './output.js'
import { parseNumber } from './parse.js'

interface TraceFlags extends MapFlags, Pick<DrawTraceOptions, 'stage'> {
  from?: string
  onFloor?: string
  tolerance?: number
  runTolerance?: number
  json?: boolean
  out?: string
}

const DRAWING = /\.(svg|png)$/i
const DATA = /\.(geo)?json$/i

const HELP_FOOTER = `
Examples:
  wayfolk trace maze.png --out walls.svg
  wayfolk trace maze.png --from 12,40 --stage lines --out lines.png
  wayfolk trace office.png --plan --tolerance 2 --out office.geojson`

export function addTraceCommand(program: Command): void {
  const command = program
    .command('trace')
    .description("turn a map's walls into rings of few straight lines")
    .argument('<file>', 'a picture or any other flat map')
    .option('--from <where>', "trace only what can be reached from X,Y or a place's name (default: all free space)")
    .option('--tolerance <distance>', 'how far a line may stray; 0 is the exact outline (default: a cell)', parseNumber)
    .option('--run-tolerance <share>', 'how much two runs of cells in one line may differ (default: 0.1)', parseNumber)
    .option('--on-floor <name>', 'the floor to trace (default: that of --from, or the first)')
    .option('--json', 'print only the rings, as JSON')
    .option('--out <file>', 'draw the lines into an .svg or .png file, or save them as .json or .geojson')
    .addOption(
      new Option('--stage <name>', 'with a drawing: the step to show (default: rings)').choices([
        'flood',
        'border',
        'outline',
        'lines',
        'rings',
      ]),
    )
    .addHelpText('after', HELP_FOOTER)
    .action(trace)
  addMapFlags(command)
}

async function trace(file: string, flags: TraceFlags): Promise<void> {
  const { out, json, stage } = flags
  checkOutput(flags)
  const world = await openWorld(file, flags, 'which has no walls to trace. Use wayfolk info to draw it.')
  const options = traceOptionsOf(world, flags)
  const isDrawn = out !== undefined && DRAWING.test(out)
  const steps = isDrawn ? traceSteps(world, options) : undefined
  const { rings } = steps ?? traceWalls(world, options)
  if (out !== undefined && steps !== undefined) {
    const { drawTrace } = await import('../draw/index.js')
    await saveDrawing(out, drawTrace(world, steps, { stage, from: options.from, title: `Walls of ${basename(file)}` }))
  } else if (out !== undefined) {
    const { saveTrace } = await import('../node/save-trace.js')
    await saveTrace(out, world, { rings, floor: options.floor })
  }
  if (json) return printJson({ rings }, world.projection)
  const lines = showCount(
    rings.reduce((sum, ring) => sum + ring.length, 0),
    'line',
  )
  const { from, tolerance = world.cellSize } = options
  printResult([
    from === undefined
      ? 'Walls of all free space'
      : `Walls of what can be reached from ${showPoint(world.locate(from))}`,
    `${showCount(rings.length, 'ring')} of ${lines}, ${tolerance === 0 ? 'exact' : `within ${showNumber(tolerance)} of the exact outline`}`,
  ])
  if (out !== undefined) printNote(`${isDrawn ? 'Drawn in' : 'Written to'} ${out}`)
}

function checkOutput({ out, stage }: TraceFlags): void {
  if (out !== undefined && !DRAWING.test(out) && !DATA.test(out)) {
    const message = `Cannot tell what kind of file ${out} is to be. End its name in .svg, .png, .json or .geojson.`
    throw new WayfolkError('unknown-format', message)
  }
  if (stage !== undefined && !DRAWING.test(out ?? '')) {
    throw new WayfolkError('invalid-option', '--stage draws a picture. Add --out stage.png or --out stage.svg.')
  }
}

/** `floor` is always set in a world that has floors. */
function traceOptionsOf(world: World, flags: TraceFlags): TraceOptions {
  const { tolerance, runTolerance, onFloor } = flags
  if (onFloor !== undefined && world.floors.length === 0) {
    throw new WayfolkError('invalid-option', 'This map has no floors. Leave out --on-floor, or add some with --floor.')
  }
  const from = flags.from === undefined ? undefined : whereIn(world, flags.from, '--from', onFloor)
  const floor = onFloor ?? (from === undefined ? undefined : world.locate(from).floor)
  return { from, tolerance, runTolerance, floor: floor ?? world.floors.at(0) }
}
