import { useMemo } from 'preact/hooks'
import type { Place, Point } from 'wayfolk'
import { ends, type MapInfo, type PanelProps, Select } from '../../kit.js'
import { visitor } from './settings.js'

const NO_PLACE = -1
const byName = new Intl.Collator('en', { numeric: true }).compare

/** A point without a floor is on the first. */
export function placeAt({ x, y, z, floor }: Point, { places, floors }: MapInfo): Place | undefined {
  return places.find(
    ({ position: at }) => at.x === x && at.y === y && at.z === z && (at.floor ?? floors[0]) === (floor ?? floors[0]),
  )
}

/** The ends are kept as points, so a list shows whichever place lies there. */
export function EndLists({ map }: PanelProps) {
  const { start, goals } = ends.value
  const places = useMemo(() => map.places.toSorted((a, b) => byName(a.name, b.name)), [map.places])
  if (places.length === 0) return null
  const choices = places.map(
    ({ name, position: { floor } }, at) => [at, map.floors.length > 1 ? `${name} (${floor})` : name] as const,
  )
  const list = (label: string, end: Point, move: (point: Point) => void) => {
    const place = placeAt(end, map)
    return (
      <Select
        key={label}
        label={label}
        options={place === undefined ? [[NO_PLACE, 'A point on the map'], ...choices] : choices}
        value={place === undefined ? NO_PLACE : places.indexOf(place)}
        onChange={(at) => {
          if (at === NO_PLACE) return
          move(places[at].position)
          // Who asks for a place by its name wants to be told the way.
          visitor.set({ steps: visitor.value.steps ?? true })
        }}
      />
    )
  }
  return (
    <>
      {list('From', start, (moved) => ends.set({ start: moved }))}
      {goals.map((goal, at) =>
        list(at === 0 ? 'To' : `Or to (${at + 1})`, goal, (moved) => ends.set({ goals: goals.with(at, moved) })),
      )}
    </>
  )
}
