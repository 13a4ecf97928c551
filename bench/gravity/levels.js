import { scrambledRandom } from '../harness/sampling.js'

const [AIR, WALL, LADDER, PLATFORM] = [0, 1, 2, 3]
export const LEGEND = { [LADDER]: { name: 'ladder' }, [PLATFORM]: { name: 'platform' } }

/** 1024×256: rolling ground with pits, and over it a tier of ledges every six rows up to the top, joined by ladders. */
export function sideView(seed) {
  const [columns, rows] = [1024, 256]
  const random = scrambledRandom(seed)
  const between = (low, high) => low + Math.floor(random() * (high - low + 1))
  const cells = Array.from({ length: rows }, () => new Uint8Array(columns))
  for (let x = 0; x < columns; x++) {
    const top = 244 + Math.round(4 * Math.sin(x / 19) + 2 * Math.sin(x / 7))
    if (x % 53 > 1) for (let y = top; y < rows; y++) cells[y][x] = WALL
  }
  for (let tier = 232; tier > 6; tier -= 6) {
    for (let x = between(0, 8); x < columns; x += between(1, 4)) {
      const [y, end] = [tier + between(-1, 1), Math.min(columns, x + between(4, 20))]
      cells[y].fill(random() < 0.25 ? PLATFORM : WALL, x, end)
      const ladder = random() < 0.3 ? between(x, end - 1) : -1
      for (let rung = y; ladder >= 0 && rung < rows && (rung === y || cells[rung][ladder] === AIR); rung++)
        cells[rung][ladder] = LADDER
      x = end
    }
  }
  return {
    name: 'Side view, 1024×256',
    size: { columns, rows },
    valueAt: ({ column, row }) => cells[row][column],
    abilities: { height: 2, jump: { distance: 4, height: 2 }, drop: 8, climb: ['ladder'], platforms: ['platform'] },
  }
}

/** 256×256×64: hills with tunnels through them, bridges over them, and towers with ladders. */
export function voxels(seed) {
  const [side, layers] = [256, 64]
  const random = scrambledRandom(seed)
  const between = (low, high) => low + Math.floor(random() * (high - low + 1))
  const cells = new Uint8Array(side * side * layers)
  const fill = (value, [left, right], [top, bottom], [low, high]) => {
    for (let z = low; z <= high; z++)
      for (let y = top; y <= bottom; y++)
        cells.fill(value, (z * side + y) * side + left, (z * side + y) * side + right + 1)
  }
  const groundAt = (x, y) =>
    Math.round(22 + 9 * Math.sin(x / 23) * Math.cos(y / 29) + 4 * Math.sin(x / 9 + y / 13) + 2 * Math.cos(y / 5))
  for (let y = 0; y < side; y++) for (let x = 0; x < side; x++) fill(WALL, [x, x], [y, y], [0, groundAt(x, y)])
  for (let count = 0; count < 40; count++) {
    const [x, y] = [between(2, side - 50), between(2, side - 50)]
    const z = groundAt(x, y)
    const [along, across] = random() < 0.5 ? [45, 2] : [2, 45]
    if (count % 2 === 0) fill(AIR, [x, x + along], [y, y + across], [z + 1, z + 3])
    else fill(WALL, [x, x + along], [y, y + across], [z, z])
  }
  for (let count = 0; count < 60; count++) {
    const [x, y] = [between(2, side - 10), between(2, side - 10)]
    const roof = groundAt(x, y) + between(6, 14)
    fill(WALL, [x + 1, x + 6], [y, y + 6], [0, roof])
    fill(LADDER, [x, x], [y, y], [groundAt(x, y) + 1, roof])
  }
  return {
    name: 'Voxels, 256×256×64',
    size: { columns: side, rows: side, layers },
    valueAt: ({ column, row, layer }) => cells[(layer * side + row) * side + column],
    abilities: { height: 2, jump: { distance: 4, height: 1 }, drop: 6, climb: ['ladder'] },
  }
}
