/** Rooms, names and the way for a visitor. */
import assert from 'node:assert/strict'
import { addDoor, findPlaces, guide, roomsOf } from '../../src/index.js'
import { assertClose } from '../support/check-route.js'
import { assertArrives, assertAt, assertClear, type Features } from './judge.js'
import type { Specimen } from './specimens.js'

/** Other features share the map, so the place goes again. */
function withPlace<Result>({ map, to }: Specimen, ask: () => Result): Result {
  map.addPlace?.('Café', to)
  try {
    return ask()
  } finally {
    map.removePlace?.('Café')
  }
}

export const GUIDES: Features = {
  guide: (s) => {
    const { route, steps, meters } = withPlace(s, () => guide(s.map, s.from, 'cafe'))
    assertArrives(s, route, { radius: 0.25 / s.map.metersPerUnit })
    assert.deepEqual([steps.at(-1)?.kind, steps.at(-1)?.name], ['arrive', 'Café'])
    assertClose(
      steps.reduce((sum, step) => sum + step.meters, 0),
      meters,
      'the meters of the steps',
    )
    assert.equal(guide(s.map, s.from, s.pillar).route.reason, 'goal-blocked')
  },
  roomsOf: (s) => {
    const { rooms, doors } = withPlace(s, () => roomsOf(s.map))
    assert.deepEqual(
      rooms.filter(({ name }) => name === 'Café').map(({ floor }) => floor),
      [s.to.floor],
    )
    for (const point of [...rooms.map(({ center }) => center), ...doors.map(({ position }) => position)])
      assertClear(s, [point])
  },
  addDoor: (s) => {
    // A copy, since specimens are shared. A graph has no floors to copy.
    const floor = s.map.extractFloor?.(s.from.floor) ?? s.map
    addDoor(floor, s.from)
    const ways = roomsOf(floor).doors
    for (const { position } of ways) addDoor(floor, position)
    assert.deepEqual(
      roomsOf(floor).doors.map(({ kind }) => kind),
      ways.map(() => 'door'),
    )
    assert.throws(() => addDoor(floor, { x: 1e9, y: 1e9 }), /The door/)
  },
  findPlaces: (s) => assertAt(withPlace(s, () => findPlaces(s.map, 'caf'))[0].position, s.to),
}
