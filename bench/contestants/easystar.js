import EasyStar from 'easystarjs'
import { GROUND } from '../grid/contestant-input.js'

export function setUp({ matrix, terrains }) {
  const easystar = new EasyStar.js()
  easystar.setGrid(matrix)
  easystar.setAcceptableTiles([GROUND, ...terrains.map(({ symbol }) => symbol)])
  for (const { symbol, cost } of terrains) easystar.setTileCost(symbol, cost)
  easystar.enableSync()
  easystar.enableDiagonals()
  easystar.disableCornerCutting()

  function find({ from, to }) {
    let answer
    easystar.findPath(from.x, from.y, to.x, to.y, (path) => {
      answer = path
    })
    easystar.calculate()
    return answer
  }
  // An empty path means that the start is the goal; no path is null.
  const read = (path, { from }) => ({ points: path?.length === 0 ? [from] : (path ?? []) })
  return { easystarjs: { find, read } }
}
