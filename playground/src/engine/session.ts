// The worker's one world. Every change goes through here, so that the page hears of it.
import type { World } from 'wayfolk'
import { drawWorld } from 'wayfolk/draw'
import { readWorld, writeWorld } from 'wayfolk/formats'
import { defaultEnds } from './default-ends.js'
import { type FloorSource, newId } from './floor-source.js'
import type { Ends, EngineEvent, MapInfo, MapSource, PageApi, Snapshot } from './protocol.js'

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

/** What the page does for the engine. */
export let page: PageApi

export function connect(api: PageApi): void {
  page = api
}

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

  /** Makes another world the one on screen. Without an `opening`, it is another map. If this throws, the old one stays. */
  replace(
    world: World,
    given: Partial<MapSource> & { name: string },
    { ends = defaultEnds(world), isEdited = false }: ReplaceOptions = {},
  ): void {
    const source = { opening: newId(), floors: plainFloorsOf(world), ...given }
    const version = (state?.version ?? 0) + 1
    publish({ world, source, id: version, version, isEdited }, ends === 'keep' ? undefined : ends)
  },

  /** Changes the world in place, so that simulations on it go on. `floors` is given if their sources change too. */
  edit<Result>(change: (world: World) => Result, floors = current().source.floors): Result {
    const before = current()
    const result = change(before.world)
    publish({ ...before, source: { ...before.source, floors }, version: before.version + 1, isEdited: true })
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

/** For a world that no file of the user's stands behind. */
export function plainFloorsOf(world: World): FloorSource[] {
  return Array.from({ length: Math.max(1, world.floors.length) }, () => ({ stretch: 1, paint: [], notes: [] }))
}

export function isShown(mapId: number | undefined): boolean {
  return state?.id === mapId
}

/** Does nothing if the page has the latest. */
export async function sendSnapshot(): Promise<void> {
  if (state === undefined || state.version === savedVersion) return
  const { world, ...rest } = state
  savedVersion = rest.version
  // The command's answer goes out first, so that the page knows which edits the snapshot holds.
  await new Promise((resolve) => setTimeout(resolve))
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
  const { kind, size, cellSize, metersPerUnit, floors, terrains, places, links, districts } = world
  const facts = { kind, size, cellSize, metersPerUnit, floors, terrains, places, links, districts }
  const map: MapInfo = { ...rest, ...facts, isPolygons: world.polygons.length > 0, drawing: drawWorld(world) }
  state = next
  const grids = map.drawing.shapes.flatMap((shape) => ('indexes' in shape ? [shape.indexes.buffer] : []))
  tell({ event: 'map', map, ends }, [...new Set(grids)])
}

/** Events share the channel of the answers, so the page has the new map before a command's promise settles. */
function tell(event: EngineEvent, transfer: Transferable[] = []): void {
  self.postMessage(event, { transfer })
}
