// Version 1 stored a map's files and options, but not its paint. That is found as the difference from a new reading.
import { artworkOf, setArtwork, type World } from 'wayfolk'
import type { ReadOptions } from 'wayfolk/formats'
import type { FloorSource, Stroke } from '../../engine/floor-source.js'
import { plainFloorsOf } from '../../engine/session.js'
import { readMap } from '../open/read-files.js'

/** What version 1 called a map's only floor once it got a second one. */
const FIRST_FLOOR = 'Ground'

export async function floorsOfFirstVersion(
  world: World,
  { files, options = {} }: { name: string; files?: File[]; options?: ReadOptions },
): Promise<FloorSource[]> {
  const plain = plainFloorsOf(world)
  // The stored world is whole without its files, should they no longer be read.
  const read = files && (await readMap(files[0], files, options).catch(() => undefined))
  if (read === undefined) return plain
  return plain.map((bare, at) => {
    const name: string | undefined = world.floors[at]
    const source = read.floors.find(
      ({ reading }) => reading?.floor === name || (!reading?.floor && name === FIRST_FLOOR),
    )
    if (source?.reading === undefined) return bare
    const { floor, kind } = source.reading
    if (kind === 'other') return source
    if (JSON.stringify(read.world.sizeOf(floor)) !== JSON.stringify(world.sizeOf(name))) return bare
    setArtwork(world, artworkOf(read.world, floor), name)
    return { ...source, paint: paintBetween(read.world.extractFloor(floor), world.extractFloor(name)) }
  })
}

/** A line for each run of cells that differ. Obstacles are no paint. */
function paintBetween(read: World, edited: World): Stroke[] {
  for (const { id } of edited.obstacles) edited.removeObstacle(id)
  const strokes: Stroke[] = []
  const { columns, rows } = read.size
  for (let row = 0; row < rows; row++) {
    let run: Stroke | undefined
    for (let column = 0; column < columns; column++) {
      const center = read.centerOf({ column, row })
      const terrain = edited.terrainAt(center)
      if (terrain === read.terrainAt(center)) run = undefined
      else if (terrain === run?.terrain) run.points[1] = center
      else {
        run = { shape: 'line', points: [center, center], radius: read.cellSize / 2, terrain }
        strokes.push(run)
      }
    }
  }
  return strokes
}
