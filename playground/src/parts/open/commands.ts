import { generateMaze, type Point, World } from 'wayfolk'
import { drawWorld, toCanvas } from 'wayfolk/draw'
import type { ReadOptions } from 'wayfolk/formats'
import type { Ends } from '../../engine/protocol.js'
import { plainFloorsOf, session } from '../../engine/session.js'
import { EXAMPLE_CARDS, type ExampleName } from '../../examples/cards.js'
import { EXAMPLES } from '../../examples/index.js'
import { literal } from '../../shell/part.js'
import { readSavedFile } from '../keep/saved-file.js'
import { type MazeSettings, mazeOfName } from './maze-name.js'
import { type ReadMap, readLikelyMap, readMap } from './read-files.js'
import { Stroll, type StrollFrame } from './stroll.js'

/** In pixels: twice the size of a card's picture, for fine screens. */
const THUMBNAIL = { width: 292, height: 88 }
/** In cells: wide enough for two agents to pass. */
const MAZE_CORRIDOR = 3

let stroll: Stroll | undefined

export const commands = {
  /** `title` is the map's name on the page. */
  openFiles: async (all: File[], title?: string): Promise<void> => show(await readLikelyMap(all), title),

  /** The first file is the map. */
  openMap: async (all: File[], options: ReadOptions): Promise<void> =>
    show(await readMap(all[0], all, options), all[0].name),

  /** `options` say how an example that is a picture is read. Default: its own. */
  async openExample(name: string, options?: ReadOptions): Promise<void> {
    const maze = mazeOfName(name)
    if (maze !== undefined) return openMaze(maze, name)
    if (!Object.hasOwn(EXAMPLES, name)) throw new Error(`There is no example "${name}". Choose one under Open.`)
    const example = EXAMPLES[name as ExampleName]
    const made = example.make()
    const reading = options ?? example.options ?? {}
    const { world, floors } =
      made instanceof World
        ? { world: made, floors: plainFloorsOf(made) }
        : await readMap(new File([made], `${name}.png`, { type: 'image/png' }), [], reading)
    const ends = { start: world.locate(example.from), goals: [world.locate(example.to)] }
    session.replace(world, { name: EXAMPLE_CARDS[name as ExampleName].title, example: name, floors }, { ends })
  },

  openEmpty(columns: number, rows: number): void {
    const code = `World.fromCallback(${literal({ columns, rows })}, () => 'ground')`
    session.replace(
      World.fromCallback({ columns, rows }, () => 'ground'),
      { name: 'Untitled map', code },
    )
  },

  /** The middle of an example, cut to fill a card. */
  async thumbnail(name: ExampleName): Promise<ImageData> {
    const made = EXAMPLES[name].make()
    const { width, height } = THUMBNAIL
    const context = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D
    if (made instanceof World) {
      const drawing = drawWorld(made)
      const shapes = drawing.shapes.filter(({ kind }) => kind !== 'text')
      toCanvas({ ...drawing, shapes }, context, { pixelsPerUnit: width / drawing.bounds.width })
    } else {
      const picture = await createImageBitmap(new Blob([made]), { resizeWidth: width, resizeQuality: 'high' })
      context.drawImage(picture, 0, (height - picture.height) / 2)
    }
    return context.getImageData(0, 0, width, height)
  },

  /** Nothing if that example is no longer the one on screen, or is seen from the side: a crowd would stroll through the air. */
  stroll(example: string, start: Point, seconds: number): StrollFrame | undefined {
    if (session.source.example !== example || example === 'platforms') return undefined
    if (stroll?.world !== session.world) stroll = new Stroll(session.world, start)
    return stroll.step(seconds)
  },
}

async function show({ world, floors, files: [file] }: ReadMap, name = file.name): Promise<void> {
  const saved = await readSavedFile(file, world)
  if (typeof saved === 'string') floors[0].notes.push(saved)
  const own = typeof saved === 'object' ? saved : { floors, ends: openingsOf(world) }
  session.progress('Drawing the map')
  session.replace(world, { name, floors: own.floors }, { ends: own.ends })
}

/** A maze with just two openings is to be walked from one to the other. */
function openingsOf({ places }: World): Ends | undefined {
  const [start, ...goals] = places.filter(({ name }) => /^opening \d+$/.test(name)).map(({ position }) => position)
  return goals.length === 1 ? { start, goals } : undefined
}

function openMaze({ columns, rows, loops, turn, seed }: MazeSettings, example: string): void {
  const angle = turn === 0 ? undefined : turn
  const options = { columns, rows, corridor: MAZE_CORRIDOR, braid: loops / 100, angle, seed }
  session.progress('Digging the maze')
  session.replace(generateMaze(options), { name: `Maze ${seed}`, example, code: `generateMaze(${literal(options)})` })
}
