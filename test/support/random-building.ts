import assert from 'node:assert/strict'
import { readPrepared, writePrepared } from '../../src/formats/index.js'
import { prepare, World } from '../../src/index.js'
import { BuildingModel, sideKey } from './building-model.js'
import { rectangle } from './polygon-model.js'

const SYMBOLS = { ground: '.', wall: '#', mud: 'm', sand: 's', road: 'r', ice: 'i' }
const TERRAINS = ['mud', 'sand', 'road', 'ice']
const LINK_KINDS = ['door', 'teleport', 'stairs']
const RADII = [0.3, 0.5, 0.6, 1, 1.45, 1.5, 2.2]

/** Widths at which a row, with or without a border, just fills a 32-bit word or spills over. */
const WORD_WIDTHS = [30, 31, 32, 33, 62, 63, 64, 65]

/** JSON that keeps `Infinity`. */
export const show = (value) => JSON.stringify(value, (_, item) => (item === Infinity ? 'Infinity' : item))

/**
 * A random world of one to three floors of squares, beside a plain copy that is edited in step.
 * Each kind of odd cell is absent, rare or common, so that lone ones on open ground are met as well as crowds of them.
 */
export class RandomBuilding {
  constructor(random) {
    this.random = random
    const mud = random.pick([1.2, 3, 3, 50])
    const ground = random.pick([1, 1, 1, 1, 0.5, 2.5])
    this.costs = {
      wall: Infinity,
      ground,
      mud,
      sand: random.pick([mud, ground]),
      road: random.pick([0.5, 0.9, 0.1]),
      ice: 0,
    }
    this.palette = random.pick([['mud'], ['road'], ['mud', 'sand'], ['mud', 'sand', 'road'], TERRAINS])
    this.links = new Map()
    this.obstacles = new Map()
    this.floors = []
    this.cells = []
    /** All that was done to the world since it was built, as `{ text, apply }`. */
    this.history = []

    const [count, isUneven, shape] = [random.pick([1, 1, 1, 2, 2, 3]), random.chance(0.4), this.randomShape()]
    for (let level = 0; level < count; level++)
      this.addFloor(count > 1 ? `f${level}` : undefined, isUneven ? this.randomShape() : shape)
    this.original = structuredClone({ costs: this.costs, names: this.floors.map(({ names }) => names) })
    this.world = this.freshWorld()

    const repeat = (counts, edit) => {
      for (let left = Math.min(random.pick(counts), this.cells.length / 8); left > 0; left--) edit.call(this)
    }
    repeat([0, 0, 1, 3, 25], this.paintTerrain)
    repeat([0, 0, 1, 3, 25], this.addThinWall)
    repeat([0, 0, 0, 1, 15], this.addOneWay)
    repeat([0, 0, 0, 1, 2, 8, 100], this.addLink)
    if (count > 1) repeat([0, 3, 6, 12], () => this.addLink('stairs'))
  }

  randomShape() {
    const { random } = this
    const [columns, rows] = random.pick([
      [random.between(5, 14), random.between(5, 14)],
      [random.between(12, 40), random.between(12, 36)],
      [random.pick(WORD_WIDTHS), random.between(5, 20)],
      [random.between(5, 20), random.between(30, 50)],
      [random.between(40, 70), random.between(30, 50)],
    ])
    return { columns, rows, cellSize: random.pick([1, 1, 1, 1, 0.7, 2]) }
  }

  addFloor(name, { columns, rows, cellSize }) {
    const level = this.floors.length
    const names = Array.from({ length: rows }, () => new Array(columns).fill('ground'))
    this.floors.push({ name, columns, rows, cellSize, names, closed: new Set(), first: this.cells.length })
    const centerOf = (index) => (cellSize === 1 ? index : (index + 0.5) * cellSize)
    for (let y = 0; y < rows; y++) {
      for (let x = 0; x < columns; x++) {
        const point = { x: centerOf(x), y: centerOf(y), ...(name && { floor: name }) }
        this.cells.push({ node: this.cells.length, level, x, y, point })
      }
    }
    drawWalls(this.random, names)
  }

  /** A world that has been through the same edits and preparations, and has answered no query. */
  freshWorld({ isPrepared = true } = {}) {
    const { costs, names } = this.original
    const legend = Object.fromEntries(TERRAINS.map((name) => [name, { cost: costs[name] }]))
    const flats = this.floors.map(({ name, columns, rows, cellSize }, level) => {
      const options = { legend, ...(cellSize !== 1 && { cellSize }) }
      return [name, World.fromCallback({ columns, rows }, ({ column, row }) => names[level][row][column], options)]
    })
    const world = flats.length === 1 ? flats[0][1] : World.fromFloors(Object.fromEntries(flats))
    if (costs.ground !== 1) world.defineTerrain({ name: 'ground', cost: costs.ground })
    for (const { apply, isEdit } of this.history) if (isEdit || isPrepared) apply(world)
    return world
  }

  /** Calls a method of the world, and remembers that. */
  call(method, ...args) {
    const apply = (world) => world[method](...args)
    this.history.push({ text: `${method}(${show(args).slice(1, -1)})`, apply, isEdit: true })
    return apply(this.world)
  }

  /** Prepares the world, at times with bytes that another world wrote. */
  prepare(travel) {
    const bytes = this.random.chance(0.3) && writePrepared(this.freshWorld({ isPrepared: false }), travel)
    const apply = (world) => (bytes ? readPrepared(world, bytes) : prepare(world, travel))
    this.history.push({ text: `${bytes ? 'readPrepared' : 'prepare'}(${show(travel)})`, apply, isEdit: false })
    apply(this.world)
  }

  toString() {
    const { costs, names } = this.original
    const floors = this.floors.map(({ name = '', columns, rows, cellSize }, level) => {
      const lines = names[level].map((row) => row.map((terrain) => SYMBOLS[terrain]).join(''))
      return [`floor ${name} ${columns} × ${rows}, cell size ${cellSize}`, ...lines].join('\n')
    })
    return [`built with costs ${show(costs)}`, ...floors, ...this.history.map(({ text }) => text)].join('\n')
  }

  model(options) {
    return new BuildingModel(this, options)
  }

  /** The terrains of a floor, with its obstacles as wall. */
  namesOn(level) {
    const names = this.floors[level].names.map((row) => [...row])
    for (const [from, to] of this.obstacles.values()) if (from.level === level) fill(names, from, to, 'wall')
    return names
  }

  /** The cell at a column and row, or the nearest one on the map. */
  cellAt(level, x, y) {
    const { first, columns, rows } = this.floors[level]
    return this.cells[first + Math.max(0, Math.min(rows - 1, y)) * columns + Math.max(0, Math.min(columns - 1, x))]
  }

  cellCenteredOn(point) {
    const level = this.floors.findIndex(({ name }) => name === point.floor)
    assert.ok(level >= 0, `${show(point)} is on no floor`)
    const { cellSize } = this.floors[level]
    const indexOf = (at) => Math.round(cellSize === 1 ? at : at / cellSize - 0.5)
    const cell = this.cellAt(level, indexOf(point.x), indexOf(point.y))
    assert.ok(Math.hypot(cell.point.x - point.x, cell.point.y - point.y) < 1e-9, `${show(point)} is no cell's center`)
    return cell
  }

  /** Any cell, but often one by a recent edit or by a link, where mistakes are likeliest. */
  cell() {
    const { random } = this
    if (this.lastEdited && random.chance(0.2)) return this.near(this.lastEdited, 2)
    if (this.links.size > 0 && random.chance(0.1))
      return this.near(random.pick([...this.links.values()])[random.pick(['from', 'to'])], 1)
    return random.pick(this.cells)
  }

  near({ level, x, y }, reach) {
    return this.cellAt(level, x + this.random.between(-reach, reach), y + this.random.between(-reach, reach))
  }

  /** The place of the next edit: on the `trail`, if one was given. */
  site() {
    const { random, trail = [] } = this
    this.lastEdited = trail.length > 0 && random.chance(0.5) ? this.near(random.pick(trail), 1) : this.cell()
    return this.lastEdited
  }

  /** The corners of a cell, a line or a patch. */
  area() {
    const { random } = this
    const from = this.site()
    const [width, height] = random.pick([
      [0, 0],
      [random.between(1, 40), 0],
      [0, random.between(1, 40)],
      [random.between(1, 9), random.between(1, 9)],
    ])
    return [from, this.cellAt(from.level, from.x + width, from.y + height)]
  }

  /** One random edit. Half of them fall by the cells of `trail`, so that they change routes that were found before. */
  edit(trail = []) {
    const { random } = this
    this.trail = trail
    random.pick([
      () => this.setCell(this.site(), 'wall'),
      () => this.openWall(),
      () => this.fill(this.area(), random.pick(['wall', 'ground'])),
      () => this.paintTerrain(),
      () => this.repriceTerrain(),
      () => random.pick([this.addThinWall, this.addOneWay]).call(this),
      () => this.removeBoundary(),
      () => this.addLink(),
      () => this.changeLink(),
      () => this.changeLink(),
      () => (this.obstacles.size > 0 && random.chance(0.6) ? this.removeObstacle() : this.addObstacle()),
    ])()
  }

  /** An edit that leaves a map of walls and ground as plain as it was. */
  editWalls(trail = []) {
    this.trail = trail
    if (this.random.chance(0.4)) this.openWall()
    else if (this.random.chance(0.7)) this.setCell(this.site(), 'wall')
    else this.fill(this.area(), this.random.pick(['wall', 'ground']))
  }

  setCell(cell, name) {
    this.floors[cell.level].names[cell.y][cell.x] = name
    this.call('setTerrain', cell.point, name)
  }

  openWall() {
    const site = this.site()
    const walls = this.cells.filter(({ level, x, y }) => this.floors[level].names[y][x] === 'wall')
    const nearby = walls.filter(({ level, x, y }) => level === site.level && Math.hypot(x - site.x, y - site.y) < 5)
    this.setCell(this.random.pick(nearby) ?? this.random.pick(walls) ?? site, 'ground')
  }

  fill([from, to], name) {
    fill(this.floors[from.level].names, from, to, name)
    this.call('fillTerrain', from.point, to.point, name)
  }

  paintTerrain() {
    this.fill(this.area(), this.random.pick(this.palette))
  }

  repriceTerrain() {
    const name = this.random.pick(['ground', ...this.palette])
    const cost = this.random.pick([0.25, 1, 2, 7, this.costs.ground, name === 'ground' ? 1 : Infinity])
    this.costs[name] = cost
    this.call('defineTerrain', { name, cost })
  }

  setBoundary(from, to, kind) {
    if (Math.abs(to.x - from.x) + Math.abs(to.y - from.y) !== 1) return
    const { closed } = this.floors[from.level]
    const [dx, dy] = [to.x - from.x, to.y - from.y]
    closed[kind === 'wall' ? 'add' : 'delete'](sideKey(from.x, from.y, dx, dy))
    closed[kind === 'open' ? 'delete' : 'add'](sideKey(to.x, to.y, -dx, -dy))
    this.call('setBoundary', from.point, to.point, kind)
  }

  randomSide() {
    const sign = this.random.pick([-1, 1])
    return this.random.chance(0.5) ? [sign, 0] : [0, sign]
  }

  /** One boundary or a line of them. Returns the two cells of the first. */
  addBoundaries(kind) {
    const { level, x, y } = this.site()
    const [dx, dy] = this.randomSide()
    const pairs = Array.from({ length: this.random.pick([1, 1, 4, 12, 40]) }, (_, at) =>
      [0, 1].map((across) => this.cellAt(level, x + at * dy + across * dx, y + at * dx + across * dy)),
    ).filter(([from], at, all) => from !== all[at - 1]?.[0])
    for (const [from, to] of pairs) this.setBoundary(from, to, kind)
    this.boundaries = [...(this.boundaries ?? []), pairs]
    return this.random.pick(pairs)
  }

  addThinWall() {
    return this.addBoundaries('wall')
  }

  addOneWay() {
    return this.addBoundaries('one-way')
  }

  /** Takes a line of boundaries away, or makes a gap in it. */
  removeBoundary() {
    const line = this.random.pick(this.boundaries ?? [])
    if (line === undefined) return this.openWall()
    for (const [from, to] of this.random.chance(0.5) ? line : [this.random.pick(line)])
      this.setBoundary(from, to, 'open')
  }

  /** The two sides of a thin wall, or of a new thick one. */
  doorEnds() {
    const { random } = this
    if (this.boundaries && random.chance(0.3)) return random.pick(random.pick(this.boundaries))
    const from = this.site()
    const [dx, dy] = this.randomSide()
    const [next, beyond] = [1, 2].map((steps) => this.cellAt(from.level, from.x + steps * dx, from.y + steps * dy))
    if (random.chance(0.4)) {
      this.setCell(next, 'wall')
      return [from, beyond]
    }
    this.setBoundary(from, next, 'wall')
    return [from, next]
  }

  endsOf(kind) {
    if (kind === 'door') return this.doorEnds()
    const from = this.site()
    if (kind === 'teleport' || this.floors.length === 1) return [from, this.cell()]
    const level = (from.level + this.random.between(1, this.floors.length - 1)) % this.floors.length
    return [from, this.near({ ...from, level }, this.random.pick([0, 3]))]
  }

  addLink(kind = this.random.pick(['door', ...LINK_KINDS])) {
    const { random } = this
    const [from, to] = this.endsOf(kind)
    const cost = from.level === to.level && random.chance(0.3) ? undefined : this.linkCost()
    const link = { kind, from, to, cost, oneWay: random.chance(0.25), open: random.chance(0.85) }
    this.links.set(this.call('addLink', { ...link, from: from.point, to: to.point }), link)
  }

  linkCost() {
    return this.random.pick([0, 0.3, 1, 1, 2, 5, 20, 300])
  }

  changeLink() {
    const { random } = this
    const id = random.pick([...this.links.keys()])
    if (id === undefined) return this.addLink()
    const link = this.links.get(id)
    this.lastEdited = link.from
    if (random.chance(0.25)) {
      this.links.delete(id)
      return this.call('removeLink', id)
    }
    const changes = random.pick([
      { open: !link.open },
      { oneWay: !link.oneWay },
      { cost: this.linkCost() },
      { from: this.near(link.from, 20) },
      { to: this.near(link.to, 2) },
    ])
    Object.assign(link, changes)
    this.call(
      'updateLink',
      id,
      Object.fromEntries(Object.entries(changes).map(([name, value]) => [name, value.point ?? value])),
    )
  }

  /** A box that reaches well into each of its cells, and into no other. */
  addObstacle() {
    const [from, to] = this.area()
    const { name, cellSize } = this.floors[from.level]
    const margin = 0.3 * cellSize
    const ring = rectangle(from.point.x - margin, from.point.y - margin, to.point.x + margin, to.point.y + margin)
    this.obstacles.set(this.call('addObstacle', ring, { floor: name }), [from, to])
  }

  removeObstacle() {
    const id = this.random.pick([...this.obstacles.keys()])
    this.lastEdited = this.obstacles.get(id)[0]
    this.obstacles.delete(id)
    this.call('removeObstacle', id)
  }

  travelOptions() {
    const { random } = this
    const options = { ...random.pick([{}, {}, { movement: 'orthogonal' }, { cutCorners: true }]) }
    if (random.chance(0.25)) options.radius = random.pick(RADII) * this.floors[0].cellSize
    if (random.chance(0.15)) options.footprint = { columns: random.between(1, 3), rows: random.between(1, 3) }
    if (random.chance(0.2))
      options.costs = { [random.pick(['ground', 'wall', ...this.palette, ...LINK_KINDS])]: random.pick([0.25, 1, 5]) }
    const forbidden = random.pick([...this.palette, ...LINK_KINDS])
    if (random.chance(0.2) && options.costs?.[forbidden] === undefined) options.forbid = [forbidden]
    return options
  }
}

function fill(names, from, to, name) {
  for (const row of names.slice(from.y, to.y + 1)) row.fill(name, from.x, to.x + 1)
}

/** Leaves a floor open, or draws scattered walls, blocks or rooms on it. */
function drawWalls(random, names) {
  const [columns, rows] = [names[0].length, names.length]
  const style = random.pick(['open', 'scattered', 'blocks', 'rooms'])
  if (style === 'scattered') {
    const share = random.pick([0.005, 0.03, 0.1, 0.3])
    for (const row of names) for (const x of row.keys()) if (random.chance(share)) row[x] = 'wall'
  } else if (style === 'blocks') drawBlocks(random, names, (columns * rows) / random.pick([60, 200]))
  else if (style === 'rooms') drawRooms(random, names, random.between(5, 17), () => random.pick([0, 1, 1, 2, 3, 5]))
}

export function drawBlocks(random, names, count) {
  for (let left = count; left > 0; left--) {
    const from = { x: random.between(0, names[0].length - 1), y: random.between(0, names.length - 1) }
    fill(names, from, { x: from.x + random.between(0, 6), y: from.y + random.between(0, 6) }, 'wall')
  }
}

/** Walls every `pitch` cells, each with a gap of `gapWidth()` cells. */
export function drawRooms(random, names, pitch, gapWidth) {
  const wall = () => {
    const width = Math.min(pitch - 1, gapWidth())
    const gap = random.between(0, pitch - 1 - width)
    return Array.from({ length: pitch }, (_, at) => at).filter((at) => at < gap || at >= gap + width)
  }
  const put = (x, y) => names[y]?.fill('wall', x, x + 1)
  for (let top = 0; top < names.length; top += pitch) {
    for (let left = 0; left < names[0].length; left += pitch) {
      for (const at of wall()) put(left + at, top + pitch - 1)
      for (const at of wall()) put(left + pitch - 1, top + at)
    }
  }
}
