/** A seeded game: a world, and moves that can be played on any copy of that world and of its crowd. */
import { Mind, WayfolkError, World } from '../../src/index.js'
import { box, times } from './support.js'

const FRAMES = [{}, {}, {}, { hex: 'odd-rows' }, { cellSize: 0.7, origin: { x: -31.3, y: 8.1 }, metersPerUnit: 1 }]

export function randomGame(random) {
  const [columns, rows] = [random.between(12, 60), random.between(10, 40)]
  const [frame, hasPolygons, hasMinds] = [random.pick(FRAMES), random.chance(0.4), random.chance(0.5)]
  const plain = World.fromRows(Array(rows).fill('.'.repeat(columns)), frame)
  const cell = () => ({ column: random.between(1, columns - 3), row: random.between(1, rows - 3) })
  const spot = () => plain.centerOf(cell())
  const meetings = times(3, spot)
  const goal = () => (random.chance(0.6) ? random.pick(meetings) : spot())
  const nth = (list, share) => list[Math.floor(share * list.length)]

  const fill = (terrain) => {
    const first = cell()
    const [long, short] = [random.between(0, 14), random.between(0, 1)]
    const [across, down] = random.chance(0.5) ? [long, short] : [short, long]
    const last = { column: Math.min(columns - 1, first.column + across), row: Math.min(rows - 1, first.row + down) }
    return (world) => world.fillTerrain(world.centerOf(first), world.centerOf(last), terrain)
  }
  const edits = [
    () => fill('wall'),
    () => fill('ground'),
    () => fill(random.pick(['mud', 'gate', 'ground'])),
    () => {
      const [{ column, row }, kind] = [cell(), random.chance(0.9) ? 'wall' : 'one-way']
      return (world) =>
        world.setBoundary(world.centerOf({ column, row }), world.centerOf({ column: column + 1, row }), kind)
    },
    () => {
      const link = { kind: 'teleport', from: spot(), to: spot(), cost: random.between(1, 4) }
      return (world) => world.addLink(link)
    },
    (share = random.next(), open = random.chance(0.5)) =>
      (world) =>
        world.links[0] &&
        (share < 0.3 ? world.removeLink(world.links[0].id) : world.updateLink(nth(world.links, share).id, { open })),
    ...(hasPolygons
      ? [
          ({ x, y } = spot()) =>
            (world) =>
              world.addObstacle(box(x, y, x + 1.7, y + 1.2).slice(1)),
          (by = { x: random.next() - 0.5, y: random.next() - 0.5 }) =>
            (world) =>
              world.obstacles[0] && world.moveObstacle(world.obstacles[0].id, by),
        ]
      : []),
  ]

  const traits = () =>
    random.pick([
      {},
      {},
      { radius: 0.2 + 0.4 * random.next(), speed: 1 + 4 * random.next() },
      { within: 2 },
      { forbid: ['gate'] },
      { speeds: { mud: 0.5 }, priority: 2 },
      { hold: random.chance(0.5) },
      { layers: [1], acceleration: 3, turnRate: 5 },
    ])
  const add = () => {
    const agent = { position: spot(), goal: goal(), radius: 0.35, speed: 3, ...traits() }
    if (random.chance(0.05)) return (_, crowd) => crowd.add({ position: agent.position, steered: true })
    if (!hasMinds || random.chance(0.7)) return (_, crowd) => crowd.add(agent)
    const options = {
      seed: random.between(1, 99),
      knowledge: random.pick(['full', 'full', 'none', 0.6]),
      sight: random.pick([4, 30]),
      traits: { memory: random.pick([0, 0.5]) },
      emotions: { fear: random.pick([0, 0.7]) },
    }
    return (world, crowd) =>
      crowd.add({ position: agent.position, goal: agent.goal, speed: 3, mind: new Mind(world, options) })
  }
  const order = (act) => {
    const [share, ...given] = [random.next(), goal(), spot(), traits()]
    return (_, crowd) => crowd.count > 0 && act(crowd, nth(crowd.ids, share), ...given)
  }
  const orders = [
    add,
    () => order((crowd, id) => crowd.remove(id)),
    () => order((crowd, id, to) => crowd.setGoal(id, to)),
    () => order((crowd, id, _, to) => crowd.setPosition(id, to)),
    () => order((crowd, id, to, other) => crowd.patrol(id, [to, other])),
    () => order((crowd, id, _, __, changes) => crowd.update(id, changes)),
    () => order((crowd, id, to, other) => crowd.steer(id, { x: Math.sign(to.x - other.x), y: 0.3 })),
    () => order((crowd, id, to) => crowd.mindOf(id)?.feel('fear', 0.5, to)),
    () => order((crowd, _, to) => crowd.sendGroup(crowd.ids.slice(0, 10), to)),
  ]

  const building = times((columns * rows) / 70, () => (random.chance(0.8) ? fill('wall') : random.pick(edits)()))
  return {
    newWorld() {
      const world = World.fromRows(Array(rows).fill('.'.repeat(columns)), frame)
      world.defineTerrain({ name: 'mud', cost: 3 })
      world.defineTerrain({ name: 'gate', cost: 1 })
      for (const edit of building) edit(world)
      return world
    },
    cast: times(random.between(5, 50), add),
    /** What is done before one step. */
    moves: () => [
      ...(random.chance(0.08) ? [random.pick(edits)()] : []),
      ...(random.chance(0.2) ? [random.pick(orders)()] : []),
    ],
    spot,
  }
}

/** A move that the crowd refuses, such as steering one who steers itself, is part of the game. */
export function play(moves, crowd) {
  for (const move of moves)
    try {
      move(crowd.world, crowd)
    } catch (error) {
      if (!(error instanceof WayfolkError)) throw error
    }
}
