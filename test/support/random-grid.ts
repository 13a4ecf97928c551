import { World } from '../../src/index.js'
import { GridModel } from './grid-model.js'

/** A random world beside a plain copy of its cells, edited in step. */
export class RandomGrid {
  constructor(
    random,
    { largest = 24, costly = random.chance(0.5), scatter = random.pick([0, 0.03, 0.1, 0.25, 0.4]) } = {},
  ) {
    this.random = random
    this.columns = random.between(1, largest)
    this.rows = random.between(1, largest)
    this.costs = {
      wall: Infinity,
      ground: 1,
      mud: random.pick([2, 3.7, 1000]),
      road: random.pick([0.3, 0.5, 0]),
      lava: Infinity,
    }
    this.palette = costly ? ['wall', 'ground', 'mud', 'road', 'lava'] : ['wall', 'ground']
    this.names = Array.from({ length: this.rows }, () => new Array(this.columns).fill('ground'))
    for (let count = random.between(0, largest / 2); count > 0; count--) this.paint(largest / 3)
    for (const row of this.names) for (const x of row.keys()) if (random.chance(scatter)) row[x] = 'wall'
    this.world = this.freshWorld()
  }

  freshWorld() {
    const legend = Object.fromEntries(['mud', 'road', 'lava'].map((name) => [name, { cost: this.costs[name] }]))
    return World.fromCallback(this, ({ column, row }) => this.names[row][column], { legend })
  }

  toString() {
    return this.names.map((row) => row.map((name) => ({ wall: '#', ground: '.' })[name] ?? name[0]).join('')).join('\n')
  }

  model(options) {
    return new GridModel(this.names, this.costs, options)
  }

  cell() {
    return { x: this.random.between(0, this.columns - 1), y: this.random.between(0, this.rows - 1) }
  }

  /** Paints a rectangle, often a thin one, into the copy. */
  paint(longest) {
    const { random } = this
    const from = this.cell()
    const side = () => (random.chance(0.4) ? 0 : random.between(0, longest))
    const to = { x: from.x + side(), y: from.y + side() }
    const name = random.pick(this.palette)
    for (const row of this.names.slice(from.y, to.y + 1)) row.fill(name, from.x, to.x + 1)
    return [from, to, name]
  }

  edit() {
    this.world.fillTerrain(...this.paint(this.random.pick([0, 0, 3, this.columns])))
  }

  travelOptions() {
    const { random } = this
    const options = { movement: random.pick(['diagonal', 'diagonal', 'orthogonal']), cutCorners: random.chance(0.35) }
    if (random.chance(0.25)) options.radius = random.pick([0.2, 0.5, 0.6, Math.SQRT1_2, 0.8, 1, 1.45, 1.5, 1.6, 2.15])
    if (random.chance(0.15)) options.footprint = { columns: random.between(1, 3), rows: random.between(1, 3) }
    if (random.chance(0.15))
      options.costs = { [random.pick(['ground', 'mud', 'lava', 'wall'])]: random.pick([0.25, 1, 5]) }
    if (random.chance(0.15)) options.forbid = [random.pick(['mud', 'road'])]
    return options
  }
}
