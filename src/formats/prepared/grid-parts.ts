// What `prepare` builds for the cells of a world.

import type { FlaggedCells } from '../../nav/grid/jump-lines.js'
import { ORTHOGONAL, type StepRule } from '../../nav/grid/steps.js'
import type { NavGraph } from '../../nav/nav-graph.js'
import { Landmarks, MOST_LANDMARKS } from '../../search/core/landmarks.js'
import { adoptPreparation, openCellsFor, prepareGrid } from '../../search/grid/prepare-grid.js'
import { SubgoalSearch } from '../../search/grid/subgoal-search.js'
import { Subgoals } from '../../search/grid/subgoals.js'
import { type BodyReader, type BodyWriter, checkSound, type NumberList, type PreparedPart } from './body.js'
import { readHierarchy, writeHierarchy } from './hierarchy.js'

export function gridPart(graph: NavGraph): PreparedPart {
  const fitting = new Uint8Array(graph.nodeCount)
  for (let node = 0; node < fitting.length; node++) fitting[node] = +graph.fits(node)
  const doorways = graph.links.all.flatMap(({ doorway, from, to, cost }) => (doorway ? [from, to, cost] : []))
  return {
    basis: () => (doorways.length > 0 ? [fitting, Float64Array.from(doorways)] : [fitting]),
    write(body) {
      const { hierarchies, landmarks } = prepareGrid(graph)
      for (const hierarchy of hierarchies.filter((known) => known !== undefined)) {
        writeByCell(body, hierarchy.open.cells, hierarchy.subgoals.hops)
        writeHierarchy(body, hierarchy.query)
      }
      body.integer(landmarks.count)
      body.list(Float64Array.of(landmarks.slack))
      writeByCell(body, fitting, landmarks.costs)
    },
    read(body) {
      const hierarchies = graph.bodies.map(({ rule }, level) => {
        const open = openCellsFor(graph, level)
        return open && readSubgoalSearch(body, open, rule)
      })
      const landmarks = new Landmarks(graph.nodeCount, body.integer(MOST_LANDMARKS + 1), 32)
      landmarks.slack = body.list(Float64Array, 1)[0]
      readByCell(body, fitting, landmarks.costs)
      return () => adoptPreparation(graph, landmarks, hierarchies)
    },
  }
}

function readSubgoalSearch(body: BodyReader, open: FlaggedCells, rule: StepRule): SubgoalSearch {
  const sweepCount = rule === ORTHOGONAL ? 4 : 8
  const subgoals = new Subgoals(
    open,
    rule,
    readByCell(body, open.cells, new Uint8Array(open.cells.length * sweepCount)),
  )
  const query = readHierarchy(body, { nodeCount: subgoals.cells.length, labelCount: subgoals.cells.length })
  return new SubgoalSearch(open, rule, subgoals, query)
}

/** A table with the same number of entries for each cell. Those of closed cells are left out. */
function writeByCell(body: BodyWriter, cells: Uint8Array, table: NumberList): void {
  const width = table.length / cells.length
  const packed = table.slice()
  let length = 0
  forOpenRuns(cells, (start, end) => {
    packed.copyWithin(length, start * width, end * width)
    length += (end - start) * width
  })
  body.list(packed.subarray(0, length))
}

function readByCell<Table extends NumberList>(body: BodyReader, cells: Uint8Array, table: Table): Table {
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
