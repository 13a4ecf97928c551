// From the cells of a sheet to a world: 0 is ground, 1 is wall, and other values are the legend's or else costs.
import { isRecord } from '../../base/check.js'
import { describe, listChoices } from '../../base/describe.js'
import type { ErrorCode, WayfolkError } from '../../base/errors.js'
import { MAX_COST, MAX_TERRAINS, MIN_COST } from '../../base/limits.js'
import type { Legend } from '../../world/legend.js'
import { World, type WorldOptions } from '../../world/world.js'
import { LOST_CHARACTER, SAVE_AS_UTF8 } from '../text.js'
import type { TableBody } from './find-body.js'
import { EMPTY, type Table } from './table.js'
import { mayGroupThousands, numberOf } from './values.js'

type Meaning = Legend[string]

/** The level of white in a picture, and of true in a mask. */
const FULL_BYTE = 255

/** `decimalMarks` are those that cannot be meant to group thousands. */
export function worldOfMatrix(
  table: Table,
  body: TableBody,
  decimalMarks: readonly string[],
  options: WorldOptions,
): World {
  checkRectangle(table, body)
  const legend = options.legend ?? {}
  const meanings = new Map<number, Meaning>()
  const costs = new Set<number>()
  // Where a legend names the numbers, one that it lacks is more likely a slip than a cost.
  const listsOtherNumbers = Object.keys(legend).some((symbol) => (numberOf(symbol) ?? 0) > 1)

  const listed = (symbol: string): Meaning => {
    const entry = legend[symbol]
    return isRecord(entry) ? { name: symbol, ...entry } : entry
  }

  const meaningOf = (text: string, refuse: (code: ErrorCode, advice: string) => WayfolkError): Meaning => {
    if (Object.hasOwn(legend, text)) return listed(text)
    if (text === '') {
      if (body.isSparse) return 'ground'
      throw refuse('unknown-terrain', 'Fill it in, or say what an empty cell is in a legend, under "".')
    }
    const number = numberOf(text)
    if (mayGroupThousands(text) && !decimalMarks.some((mark) => text.includes(mark))) {
      throw refuse('broken-file', `Write ${text.replace(/\D/, '')} if that is meant, or else ${text}0.`)
    }
    if (number !== undefined && Object.hasOwn(legend, number)) return listed(String(number))
    if (number === 0) return 'ground'
    if (number === 1 || number === Infinity) return 'wall'
    if (text.includes(LOST_CHARACTER)) throw refuse('broken-file', `Those bytes are no UTF-8. ${SAVE_AS_UTF8}`)
    if (number === undefined || listsOtherNumbers) {
      throw refuse('unknown-terrain', 'Say what it stands for in a legend, or correct the cell.')
    }
    if (number < MIN_COST || number > MAX_COST) {
      throw refuse('invalid-cost', 'That is no cost. Say what it stands for in a legend, or correct the cell.')
    }
    if (costs.add(number).size > MAX_TERRAINS - 2) {
      throw refuse('too-large', `A world holds at most ${MAX_TERRAINS} terrains. Round the costs to fewer values.`)
    }
    return { name: String(number), cost: number }
  }

  const isJudged = new Uint8Array(table.texts.length)
  for (const [row, { ids, line }] of body.rows.entries()) {
    for (let column = 0; column < ids.length; column++) {
      const id = ids[column]
      if (isJudged[id]) continue
      isJudged[id] = 1
      const cell = `Column ${column}, row ${row} ${id === EMPTY ? 'is empty' : `holds ${describe(table.texts[id])}`}.`
      meanings.set(
        id,
        meaningOf(table.texts[id], (code, advice) => table.input.error(code, `${cell} ${advice}`, line)),
      )
    }
  }
  const isMask = [...meanings.keys()].every(
    (id) => id === EMPTY || [0, FULL_BYTE].includes(numberOf(table.texts[id]) ?? -1),
  )
  if (isMask && costs.has(FULL_BYTE)) {
    throw table.input.error(
      'unknown-terrain',
      'The matrix holds only 0 and 255, and either could be wall. Give the legend { 255: "wall" } (--legend 255=wall), or { 0: "wall", 255: "ground" }.',
    )
  }
  // The cells hold ids, so the user's symbols are renamed. They stay, so that the world knows terrains that no cell has.
  const ownTerrains = Object.keys(legend).map((symbol) => [`(${symbol})`, listed(symbol)])
  const world = World.fromMatrix(
    body.rows.map(({ ids }) => ids),
    { ...options, legend: Object.fromEntries([...ownTerrains, ...meanings]) },
  )
  world.notes.push(...body.notes)
  if (meanings.has(EMPTY) && !Object.hasOwn(legend, '')) world.notes.push('Empty cells were read as ground.')
  if (costs.size > 0) {
    const names = listChoices([...costs].sort((a, b) => a - b).map(String))
    world.notes.push(
      `0 was read as ground, 1 as wall, and ${names} as terrains of that cost. A legend can say otherwise.`,
    )
  }
  return world
}

function checkRectangle({ input }: Table, { rows }: TableBody): void {
  const width = rows[0]?.ids.length ?? 0
  const ragged = rows.findIndex(({ ids }) => ids.length !== width)
  if (ragged >= 0) {
    const { ids, line } = rows[ragged]
    const cause = ragged === rows.length - 1 && ids.length < width ? 'ragged, or the file is truncated' : 'ragged'
    const message = `The rows are ${cause}: row ${ragged} has ${ids.length} cells, but row 0 has ${width}. Make all rows equally long.`
    throw input.error('ragged-rows', message, line)
  }
  if (width === 0) throw input.error('empty-map', 'The matrix is empty. Give it at least one row, such as 0,0,1.')
}
