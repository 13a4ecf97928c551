// Makes places of the labels that stand in rooms.
import { getOrAdd } from '../../base/maps.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import type { LineworkReading } from '../../picture/linework/read-linework.js'
import type { PlanFindings } from '../../picture/plan/findings.js'
import { spotsFor } from '../../picture/plan/spots.js'
import { labelsOfView } from '../../picture/plan/survey.js'
import type { World } from '../../world/world.js'
import { isRoomNumber } from './label-words.js'
import type { RoomLabel } from './labels.js'

/** In meters: the same text twice within this distance is one label, drawn with a halo or in bold. */
const SAME_LABEL = 0.3

/** `meter` is in pixels, and `place` turns a pixel into a point of the world. Returns the notes. */
export function addLabelPlaces(
  world: World,
  labels: readonly RoomLabel[],
  { view }: PlanFindings,
  { stairs, lifts }: Partial<LineworkReading>,
  meter: number,
  place: (pixel: Point) => Point,
): string[] {
  if (labels.length === 0) return []
  const read = labelsOfView(view)
  const spots = spotsFor(
    read,
    labels.map(({ middle }) => middle),
    meter,
  )
  const written = new Set(labels.map(({ name }) => name))
  const taken = new Set(world.places.map(({ name }) => name))
  const placed = new Map<string, Point[]>()
  const renamed: string[] = []
  let count = 0
  for (const [index, { name, kind, middle }] of labels.entries()) {
    const spot = spots[index]
    const twins = getOrAdd(placed, name, () => [])
    if (spot === undefined || twins.some((twin) => distanceBetween(twin, middle) < SAME_LABEL * meter)) continue
    twins.push(middle)
    let own = name
    for (let number = Math.max(2, twins.length); taken.has(own) || (own !== name && written.has(own)); number++)
      own = `${name} ${number}`
    if (own !== name) renamed.push(own)
    const pixel = Math.floor(middle.y) * view.width + Math.floor(middle.x)
    const drawn = stairs?.data[pixel] ? 'stairs' : lifts?.data[pixel] ? 'lift' : kind
    // A bare number says nothing of the kind, but what is drawn under it may.
    world.state.putPlace({
      name: own,
      position: place(spot),
      kind: kind === 'room' && isRoomNumber(name) ? drawn : kind,
      labeled: true,
    })
    taken.add(own)
    count++
  }
  return [
    ...(count > 0 ? [count === 1 ? '1 label became a place.' : `${count} labels became places.`] : []),
    ...(renamed.length > 0 ? [`Labels that stand more than once were numbered, as in "${renamed[0]}".`] : []),
  ]
}
