/**
 * Seeded scenes for a crowd: a floor, bodies of mixed kinds and sizes, goals that leave room for all, and edits.
 * Lengths are in meters. The library is passed in, so that the tests can run the same scenes on the source.
 */
import { ring, times } from './scenes.js'

const MOST_AGENTS = 200
/** As a share of the free floor: the most that the bodies cover. */
const MOST_COVER = 0.12
/** In seconds: all edits come before this. */
export const LAST_EDIT = 20
const RADII = [0.2, 0.25, 0.3, 0.4, 0.45]
const OVERSIZED = [0.7, 1]
/** How often a spot is drawn before the body that needs it is left out. */
const MOST_DRAWS = 30

const box = (left, top, right, bottom) => ring([left, top], [right, top], [right, bottom], [left, bottom])
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y)

function diceOf(random) {
  const between = (least, most) => least + Math.floor(random() * (most - least + 1))
  return {
    between,
    real: (least, most) => least + random() * (most - least),
    chance: (share) => random() < share,
    pick: (items) => items[between(0, items.length - 1)],
  }
}

/** Cells that begin as wall or as floor, and a function that paints a box of them. */
function canvasOf(columns, rows, symbol) {
  const cells = times(rows, () => Array(columns).fill(symbol))
  const paint = (left, top, width, height, other) => {
    for (const row of cells.slice(top, top + height)) row.fill(other, left, left + width)
  }
  return { paint, floor: ({ World }) => World.fromRows(cells.map((row) => row.join(''))) }
}

/** A tree over a lattice of rooms, and some more of its joins. Each is a room and whether it leads right or down. */
function joinsOf(dice, across, down, spare) {
  return times(across * down, (at) => [at % across, Math.floor(at / across)]).flatMap(([column, row]) => {
    const ways = [column + 1 < across && 'right', row + 1 < down && 'down'].filter(Boolean)
    const kept = dice.pick(ways)
    return ways.filter((way) => way === kept || dice.chance(spare)).map((way) => ({ column, row, way }))
  })
}

function rooms(dice) {
  const [across, down, side] = [dice.between(2, 4), dice.between(1, 3), dice.between(6, 11)]
  const { paint, floor } = canvasOf(across * side - 1, down * side - 1, '#')
  for (let at = 0; at < across * down; at++)
    paint((at % across) * side, Math.floor(at / across) * side, side - 1, side - 1, '.')
  for (const { column, row, way } of joinsOf(dice, across, down, 0.4)) {
    const width = dice.pick([1, 1, 2, 3])
    const along = dice.between(0, side - 1 - width)
    if (way === 'right') paint((column + 1) * side - 1, row * side + along, 1, width, '.')
    else paint(column * side + along, (row + 1) * side - 1, width, 1, '.')
  }
  return floor
}

function corridors(dice) {
  const [across, down, side] = [dice.between(3, 5), dice.between(2, 4), dice.between(6, 8)]
  const { paint, floor } = canvasOf((across - 1) * side + 5, (down - 1) * side + 5, '#')
  for (const { column, row, way } of joinsOf(dice, across, down, 0.3)) {
    const width = dice.pick([1, 2, 2, 3])
    paint(column * side, row * side, way === 'right' ? side + width : width, way === 'down' ? side + width : width, '.')
  }
  for (let hall = dice.between(2, 4); hall > 0; hall--)
    paint(dice.between(0, across - 1) * side, dice.between(0, down - 1) * side, 5, 5, '.')
  return floor
}

function town(dice) {
  const [columns, rows] = [dice.between(16, 44), dice.between(14, 32)]
  const { paint, floor } = canvasOf(columns, rows, '.')
  for (let house = Math.round((columns * rows) / dice.between(25, 60)); house > 0; house--)
    paint(dice.between(0, columns), dice.between(0, rows), dice.between(1, 5), dice.between(1, 5), '#')
  return floor
}

function polygon(dice, center, reach) {
  const [corners, turn] = [dice.between(3, 6), dice.real(0, 7)]
  return times(corners, (at) => {
    const [angle, far] = [turn + (2 * Math.PI * at) / corners, reach * dice.real(0.5, 1)]
    return { x: center.x + far * Math.cos(angle), y: center.y + far * Math.sin(angle) }
  })
}

/** A hall with rocks, and a thin wall across it that has two doors. */
function hall(dice) {
  const [width, height] = [dice.real(18, 40), dice.real(12, 26)]
  const x = width * dice.real(0.35, 0.65)
  const [first, second] = [dice.real(0.1, 0.3) * height, dice.real(0.6, 0.75) * height]
  const ends = [0, first, first + dice.real(0.8, 2.5), second, second + dice.real(0.8, 2.5), height]
  const obstacles = [
    ...times(3, (part) => box(x, ends[2 * part], x + 0.2, ends[2 * part + 1])),
    ...times(dice.between(2, 10), () =>
      polygon(dice, { x: dice.real(0, width), y: dice.real(0, height) }, dice.real(0.7, 2.5)),
    ),
  ]
  return ({ World }) => World.fromPolygons(box(0, 0, width, height), { obstacles })
}

/** Draws spots at which discs touch no wall and no disc that was drawn before. */
function placerOf({ clearanceAt }, world, dice) {
  const { columns, rows } = world.size
  const [first, last] = [world.centerOf({ column: 0, row: 0 }), world.centerOf({ column: columns - 1, row: rows - 1 })]
  const draw = ([near, reach] = [first, Infinity]) => ({
    x: dice.real(Math.max(first.x, near.x - reach), Math.min(last.x, near.x + reach)),
    y: dice.real(Math.max(first.y, near.y - reach), Math.min(last.y, near.y + reach)),
  })
  const fits = (taken, spot, radius, fromWalls = radius) =>
    world.contains(spot) &&
    clearanceAt(world, spot) >= fromWalls &&
    taken.every((other) => distance(other, spot) >= other.radius + radius)
  const place = (taken, radius, around, fromWalls) => {
    for (let left = MOST_DRAWS; left > 0; left--) {
      const spot = draw(around)
      if (!fits(taken, spot, radius, fromWalls)) continue
      taken.push({ ...spot, radius })
      return spot
    }
    return undefined
  }
  const freeShare = times(200, () => draw()).filter((spot) => clearanceAt(world, spot) > 0).length / 200
  return { draw, fits, place, area: freeShare * columns * rows * world.cellSize ** 2 }
}

function bodyOf(dice) {
  const kind = dice.pick(['disc', 'disc', 'person', 'person', 'mind'])
  const radius = kind === 'disc' ? dice.pick(RADII) : dice.pick([0.22, 0.25, 0.3])
  return { kind, radius, speed: kind === 'disc' ? dice.real(1, 4) : dice.real(1, 1.6) }
}

/** Each errand gives a group's goals, as options of its agents, and notes the room that they take. */
const ERRANDS = {
  scatter: ({ place }, taken, { radius }, count) => times(count, () => ({ goal: place(taken, radius) })),
  slots({ draw, fits }, taken, { radius }, count, dice) {
    const [corner, across, gap] = [draw(), Math.ceil(Math.sqrt(count)), 2 * radius * dice.real(1.1, 1.6)]
    const slots = times(count, (at) => ({
      x: corner.x + gap * (at % across),
      y: corner.y + gap * Math.floor(at / across),
    })).filter((slot) => fits(taken, slot, radius))
    taken.push(...slots.map((slot) => ({ ...slot, radius })))
    return slots.map((goal) => ({ goal }))
  },
  gather({ place }, taken, { radius }, count) {
    const reach = 1.5 * radius * (1 + Math.sqrt(count))
    const goal = place(taken, reach, undefined, reach / 2)
    return times(count, () => ({ goal }))
  },
  surround({ place }, taken, { radius }, count) {
    const within = radius * (1 + 1.6 * Math.sqrt(count))
    const goal = place(taken, within + radius, undefined, 0.8 * within)
    return times(count, () => ({ goal, within }))
  },
}

/** Houses that go up, and may come down again, and a crate that slides to and fro and then stands. None covers a kept disc. */
function editsOf(dice, { draw }, kept) {
  const isSpare = (center, reach) => kept.every((disc) => distance(disc, center) > reach + disc.radius)
  const edits = times(dice.pick([0, 0, 2, 6]), () => {
    const [center, half, time] = [draw(), dice.real(0.4, 1.4), dice.real(0, LAST_EDIT - 5)]
    if (!isSpare(center, 1.5 * half)) return []
    const shape = box(center.x - half, center.y - half, center.x + half, center.y + half)
    return [{ from: time, until: dice.chance(0.4) ? time + dice.real(1, 5) : Infinity, shapeAt: () => shape }]
  }).flat()
  const [middle, angle] = [draw(), dice.real(0, 7)]
  if (!dice.chance(0.25) || !isSpare(middle, 3)) return edits
  const shapeAt = (time) => {
    const offset = 2 * Math.sin(Math.min(time, LAST_EDIT - 1) / 2)
    const [x, y] = [middle.x + offset * Math.cos(angle), middle.y + offset * Math.sin(angle)]
    return box(x - 0.6, y - 0.6, x + 0.6, y + 0.6)
  }
  return [...edits, { from: 0, until: Infinity, isMoving: true, shapeAt }]
}

/** `floor` makes the world anew at each call. An agent's `kind` is disc, person, mind, idle, steered or post. */
export function randomScene(library, random) {
  // The first numbers of neighboring seeds are alike.
  times(3, random)
  const dice = diceOf(random)
  const layout = dice.pick([rooms, corridors, town, hall])
  const floor = layout(dice)
  const placer = placerOf(library, floor(library), dice)
  const [starts, goals, agents] = [[], [], []]
  for (let left = dice.pick([0, 2, 5, 12]); left > 0; left--) {
    const radius = dice.pick([...RADII, ...OVERSIZED])
    const kind = dice.pick(['idle', 'idle', 'steered', 'post'])
    // The judge sees whether fixed bodies shut a way, but not whether a large idle one can get out of it.
    const position = placer.place(starts, radius, undefined, kind === 'idle' && radius > 0.5 ? radius + 1 : radius)
    if (position === undefined) continue
    agents.push({ kind, position, radius, speed: kind === 'post' ? 0 : 1.5 })
    goals.push({ ...position, radius })
  }
  const wanted = Math.round(4 * (MOST_AGENTS / 4) ** random())
  let room = MOST_COVER * placer.area
  for (let groups = 0; agents.length < wanted && groups < MOST_DRAWS; groups++) {
    const body = dice.chance(0.1) ? { kind: 'disc', radius: dice.pick(OVERSIZED), speed: 1.5 } : bodyOf(dice)
    const cover = Math.PI * body.radius ** 2
    const most = Math.min(wanted - agents.length, Math.floor(room / cover), body.radius > 0.5 ? 3 : 60)
    if (most < 1) continue
    const count = dice.between(Math.ceil(most / 4), most)
    const camp = dice.chance(0.6) ? [placer.draw(), 1 + 2 * body.radius * Math.sqrt(count)] : undefined
    for (const errand of dice.pick(Object.values(ERRANDS))(placer, goals, body, count, dice)) {
      const position = errand.goal && placer.place(starts, body.radius, camp)
      if (position === undefined) continue
      agents.push({ ...body, ...errand, position })
      room -= cover
    }
  }
  return { name: layout.name, floor, agents, edits: editsOf(dice, placer, goals) }
}
