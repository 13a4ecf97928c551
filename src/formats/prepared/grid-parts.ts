// What `prepare` builds for a floor of squares.
import { type GridSetting, isEven, landmarkKey } from '../../search/grid/choose-search.js'
import { LANDMARK_COUNT, Landmarks } from '../../search/grid/landmarks.js'
import { ORTHOGONAL } from '../../search/grid/steps.js'
import { SubgoalSearch } from '../../search/grid/subgoal-search.js'
import { Subgoals } from '../../search/grid/subgoals.js'
import { type BodyReader, type BodyWriter, checkSound, type PreparedPart } from './body.js'
import { readHierarchy, writeHierarchy } from './hierarchy.js'

export function gridPart(setting: GridSetting): PreparedPart {
  return isEven(setting) ? subgoalPart(setting) : landmarkPart(setting)
}

function subgoalPart({ room, rule }: GridSetting): PreparedPart {
  const sweepCount = rule === ORTHOGONAL ? 4 : 8
  return {
    basis: () => [room.cells],
    write(body) {
      const { subgoals, query } = room.prepared.get(rule) as SubgoalSearch
      writeByCell(body, room.cells, subgoals.hops)
      writeHierarchy(body, query)
    },
    read(body) {
      const hops = readByCell(body, room.cells, new Uint8Array(room.cells.length * sweepCount))
      const subgoals = new Subgoals(room, rule, hops)
      const query = readHierarchy(body, { nodeCount: subgoals.cells.length, labelCount: subgoals.cells.length })
      return () => room.prepared.set(rule, new SubgoalSearch(room, rule, subgoals, query))
    },
  }
}

function landmarkPart(setting: GridSetting): PreparedPart {
  const { cells, prepared } = setting.room
  return {
    basis: () => [cells],
    write(body) {
      // There are none where the unit fits nowhere.
      const landmarks = prepared.get(landmarkKey(setting)) as Landmarks | undefined
      body.integer(+(landmarks !== undefined))
      if (landmarks === undefined) return
      body.list(Float64Array.of(landmarks.largest))
      writeByCell(body, cells, landmarks.costs)
    },
    read(body) {
      if (body.integer(2) === 0) return undefined
      const [largest] = body.list(Float64Array, 1)
      const costs = readByCell(body, cells, new Float32Array(cells.length * LANDMARK_COUNT))
      return () => prepared.set(landmarkKey(setting), new Landmarks(costs, largest))
    },
  }
}

/** A table with the same number of entries for each cell. Those of closed cells are 0, and are left out. */
function writeByCell(body: BodyWriter, cells: Uint8Array, table: Uint8Array | Float32Array): void {
  const width = table.length / cells.length
  const packed = table.slice()
  let length = 0
  forOpenRuns(cells, (start, end) => {
    packed.copyWithin(length, start * width, end * width)
    length += (end - start) * width
  })
  body.list(packed.subarray(0, length))
}

function readByCell<Table extends Uint8Array | Float32Array>(body: BodyReader, cells: Uint8Array, table: Table): Table {
  const width = table.length / cells.length
  const packed = body.list(table instanceof Uint8Array ? Uint8Array : Float32Array)
  let length = 0
  forOpenRuns(cells, (start, end) => {
    const first = length
    length += (end - start) * width
    table.set(packed.subarray(first, length), start * width)
  })
  checkSound(length === packed.length)
  return table
}

/** The border is closed, so every run ends. */
function forOpenRuns(cells: Uint8Array, visit: (start: number, end: number) => void): void {
  for (let cell = 0; cell < cells.length; cell++) {
    if (cells[cell] === 0) continue
    const start = cell
    while (cells[cell] !== 0) cell++
    visit(start, cell)
  }
}
