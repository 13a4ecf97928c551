import { readFileSync } from 'node:fs'
import { join } from 'node:path'

/** In the first two, walls shape the walk. In the rooms, people go nearly straight. */
export const SCENES = [
  { name: 'corner', isRoom: false },
  { name: 'bottleneck', isRoom: false },
  { name: 'room-one-obstacle', isRoom: true },
  { name: 'room-three-obstacles', isRoom: true },
]

/** The rings of a scene's floor and its recorded tracks, in meters. */
export function readScene(folder, name) {
  const { walkable, tracks } = JSON.parse(readFileSync(join(folder, `${name}.json`), 'utf8'))
  return {
    rings: walkable.map((ring) => ring.map(([x, y]) => ({ x, y }))),
    tracks: tracks.map((track) => track.map(([, x, y]) => ({ x, y }))),
  }
}
