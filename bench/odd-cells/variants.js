// A variant's `place(placer)` gives what its scene has beyond the plain map. `atMost` holds its targets, as multiples
// of the plain map's time, and so says whether it runs unprepared, prepared or both.

import { times as repeat } from '../crowd/scenes.js'

const ONE_ODD_CELL = { wayfolk: 2, 'wayfolk prepared': 4 }
const MUD_COST = 3
const MUD_RADIUS = 8
const FLOORS = 5
const STAIRS_BETWEEN_FLOORS = 4
const STAIRS_COST = 3

const withCost = (cost) => (cell) => ({ ...cell, cost })

export const VARIANTS = [
  {
    name: 'teleport',
    title: 'One teleport',
    atMost: ONE_ODD_CELL,
    place: ({ freeCell }) => ({ links: [{ kind: 'teleport', from: freeCell(), to: freeCell(), cost: 1 }] }),
  },
  {
    name: 'thin-wall',
    title: 'One thin wall',
    atMost: ONE_ODD_CELL,
    place: ({ freeSide }) => ({ thinWalls: [freeSide()] }),
  },
  {
    name: 'mud',
    title: 'One cell of cost 3',
    atMost: ONE_ODD_CELL,
    place: ({ freeCell }) => ({ painted: [withCost(MUD_COST)(freeCell())] }),
  },
  {
    name: 'road',
    title: 'One cell of cost 0.5',
    atMost: ONE_ODD_CELL,
    place: ({ freeCell }) => ({ painted: [withCost(0.5)(freeCell())] }),
  },
  {
    name: 'doors',
    title: 'Doors, thin walls and mud',
    atMost: { wayfolk: 10, 'wayfolk prepared': 20 },
    place({ freeSide, freeDisc }) {
      const doors = repeat(100, freeSide)
      return {
        links: doors.map((side) => ({ kind: 'door', ...side, cost: 1 })),
        thinWalls: [...doors, ...repeat(300, freeSide)],
        painted: repeat(30, () => freeDisc(MUD_RADIUS))
          .flat()
          .map(withCost(MUD_COST)),
      }
    },
  },
  {
    name: 'floors',
    title: 'Five floors',
    atMost: { wayfolk: 15, 'wayfolk prepared': 30 },
    place: ({ freeCell }) => ({
      floors: FLOORS,
      links: repeat((FLOORS - 1) * STAIRS_BETWEEN_FLOORS, (at) => {
        const [cell, below] = [freeCell(), Math.floor(at / STAIRS_BETWEEN_FLOORS)]
        const [from, to] = [below, below + 1].map((floor) => ({ ...cell, floor: String(floor) }))
        return { kind: 'stairs', from, to, cost: STAIRS_COST }
      }),
    }),
  },
  { name: 'radius', title: 'Radius 1', atMost: { wayfolk: 3, 'wayfolk prepared': 6 }, place: () => ({ radius: 1 }) },
  {
    name: 'edits',
    title: 'Ten cells edited',
    atMost: { 'wayfolk prepared': 2 },
    place: ({ freeCell, wallCell }) => ({
      edits: [...repeat(5, freeCell).map(withCost(0)), ...repeat(5, wallCell).map(withCost(1))],
    }),
  },
]
