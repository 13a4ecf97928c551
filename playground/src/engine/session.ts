// The worker's one world. Every change goes through here, so that the page hears of it.
import type { World } from 'wayfolk'
import { drawWorld } from 'wayfolk/draw'
import { readWorld, writeWorld } from 'wayfolk/formats'
import { defaultEnds } from './default-ends.js'
import type { Ends, EngineEvent, MapInfo, MapSource, Snapshot } from './protocol.js'

export interface ReplaceOptions {
  /** `'keep'` leaves the page's start and goals as they are. Default: the map's own, or two far-apart spots. */
  ends?: Ends | 'keep'
  /** Whether the world already differs from its source. Default `false`. */
  isEdited?: boolean
}

type State = Omit<Snapshot, 'bytes'> & { world: World }

/** In milliseconds: progress is told no more often. */
const PROGRESS_INTERVAL = 80

let state: State | undefined
let savedVersion = 0
let lastProgress = { label: '', time: 0 }

export const session = {
  get world(): World {
    return current().world
  },

  get source(): MapSource {
    return current().source
  },

  /** Changes with every edit and every new world. */
  get version(): number {
    return current().version
  },

  get isEdited(): boolean {
    return current().isEdited
  },

  /** Makes another world the one on screen. If this throws, the old one stays. */
  replace(world: World, source: MapSource, { ends = defaultEnds(world), isEdited = false }: ReplaceOptions = {}): void {
    const version = (state?.version ?? 0) + 1
    publish({ world, source, id: version, version, isEdited }, ends === 'keep' ? undefined : ends)
  },

  /** Changes the world in place, so that simulations on it go on. */
  edit<Result>(change: (world: World) => Result): Result {
    const before = current()
    const result = change(before.world)
    publish({ ...before, version: before.version + 1, isEdited: true })
    return result
  },

  /** Names the work under way, with the share of it that is done if that is known. Cheap enough for a loop. */
  progress(label: string, share?: number): void {
    const time = performance.now()
    if (label === lastProgress.label && time - lastProgress.time < PROGRESS_INTERVAL) return
    lastProgress = { label, time }
    tell({ event: 'progress', label, share })
  },
}

export function isShown(mapId: number | undefined): boolean {
  return state?.id === mapId
}

/** What the page has no snapshot of yet. */
export function unsavedWork(): 'world' | 'edits' | undefined {
  if (state === undefined || state.version === savedVersion) return undefined
  return state.id > savedVersion ? 'world' : 'edits'
}

export async function sendSnapshot(): Promise<void> {
  if (unsavedWork() === undefined) return
  const { world, ...rest } = current()
  savedVersion = rest.version
  tell({ event: 'snapshot', snapshot: { ...rest, bytes: (await writeWorld(world)).bytes } })
}

/** Goes on where a canceled engine left off. The page hears of it only if it shows a later version. */
export async function restore({ bytes, ...rest }: Snapshot, shownVersion: number): Promise<void> {
  state = { ...rest, world: await readWorld(bytes) }
  savedVersion = rest.version
  if (shownVersion !== rest.version) publish({ ...state, version: shownVersion + 1 })
}

function current(): State {
  if (state === undefined) throw new Error('There is no map yet. Open one first.')
  return state
}

function publish(next: State, ends?: Ends): void {
  const { world, ...rest } = next
  const { kind, size, cellSize, metersPerUnit, floors, terrains, places, links, districts, notes } = world
  const facts = { kind, size, cellSize, metersPerUnit, floors, terrains, places, links, districts, notes }
  const map: MapInfo = { ...rest, ...facts, isPolygons: world.polygons.length > 0, drawing: drawWorld(world) }
  state = next
  const grids = map.drawing.shapes.flatMap((shape) => ('indexes' in shape ? [shape.indexes.buffer] : []))
  tell({ event: 'map', map, ends }, [...new Set(grids)])
}

/** Events share the channel of the answers, so the page has the new map before a command's promise settles. */
function tell(event: EngineEvent, transfer: Transferable[] = []): void {
  self.postMessage(event, { transfer })
}
