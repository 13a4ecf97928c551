import { useMemo, useState } from 'preact/hooks'
import type { Place, Point } from 'wayfolk'
import {
  Button,
  type Handle,
  latestOnly,
  Note,
  type PanelProps,
  Row,
  Section,
  TextField,
  tidy,
  useHandles,
  useTool,
} from '../../kit.js'
import { change } from './history.js'
import { Items, ROWS_AT_ONCE } from './items.js'

export function Places({ map }: PanelProps) {
  const [typed, setTyped] = useState('')
  const [kind, setKind] = useState('')
  const [isPlacing, setPlacing] = useState(false)
  const name =
    typed.trim() ||
    freeName(
      'Place',
      map.places.map((place) => place.name),
    )
  const move = useMemo(
    () => latestOnly((place: Place, to: Point) => change(['movePlace', place, to], { group: `move ${place.name}` })),
    [],
  )
  const remove = (place: Place): Promise<boolean> => change(['removePlace', place])
  const isShared = ({ name }: Place): boolean => map.places.filter((other) => other.name === name).length > 1
  const onDown = async (point: Point): Promise<void> => {
    if (!(await change(['addPlace', name, tidy(point), kind.trim() || undefined]))) return
    setPlacing(false)
    setTyped('')
  }
  // Moving a place puts it last in the world, which must not reorder the handles under the pointer.
  const places = map.places.toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))
  useTool(isPlacing ? { hint: `Click where ${name} is`, onDown, onCancel: () => setPlacing(false) } : undefined)
  useHandles(
    places.slice(0, ROWS_AT_ONCE).map(
      (place): Handle => ({
        label: isShared(place) ? `${place.name} (${place.position.floor})` : place.name,
        look: 'point',
        position: place.position,
        onMove: (to) => move(place, to),
        onRemove: () => remove(place),
      }),
    ),
  )
  return (
    <Section title="Places">
      <TextField label="Name" placeholder={name} value={typed} onChange={setTyped} />
      <TextField label="Kind" placeholder="Optional: landmark" value={kind} onChange={setKind} />
      <Row>
        <Button icon="plus" pressed={isPlacing} onClick={() => setPlacing(!isPlacing)}>
          Put it on the map
        </Button>
      </Row>
      <Items
        label="Places"
        items={places.map((place) => ({
          name: place.name,
          detail: [place.kind, place.position.floor].filter(Boolean).join(', '),
          onRemove: () => remove(place),
        }))}
      />
      {places.length > 0 && <Note>Drag a place to move it.</Note>}
    </Section>
  )
}

/** The word with the least number, from `first` on, that makes a new name. */
export function freeName(word: string, taken: readonly string[], first = 1): string {
  const names = new Set(taken)
  let number = first
  while (names.has(`${word} ${number}`)) number++
  return `${word} ${number}`
}
