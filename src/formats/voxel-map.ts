// The voxel maps of the Moving AI benchmarks (Brewer and Sturtevant 2018): the size, then one blocked voxel a line.
import { describe } from '../base/describe.js'
import { checkCellCount } from '../base/limits.js'
import { World } from '../world/world.js'
import type { Format } from './format.js'
import type { Input } from './input.js'
import { splitLines } from './text.js'

const HEADER = /^\s*(rev_)?voxel\s+(\d+)\s+(\d+)\s+(\d+)\s*$/i
const VOXEL = /^\s*(-?\d+)\s+(-?\d+)\s+(-?\d+)\s*$/

interface VoxelHeader {
  line: number
  columns: number
  rows: number
  layers: number
  /** A `rev_voxel` file lists the free voxels, and all others are blocked. */
  listsFree: boolean
}

export const voxelMap: Format = {
  description: 'Moving AI voxel maps',
  recognizes: (input) => /^\s*(rev_)?voxel\s+-?\d/i.test(input.headText),

  async read(input, options) {
    const header = readHeader(input)
    const { columns, rows, layers } = header
    const blocked = readVoxels(input, await input.lines(), header)
    const layerAt = (layer: number): Uint8Array[] =>
      Array.from({ length: rows }, (_, row) => {
        const start = (layer * rows + row) * columns
        return blocked.subarray(start, start + columns)
      })
    return World.fromVoxels(
      Array.from({ length: layers }, (_, layer) => layerAt(layer)),
      options,
    )
  },
}

function readHeader(input: Input): VoxelHeader {
  const lines = splitLines(input.headText)
  const line = lines.findIndex((text) => text.trim() !== '') + 1
  const [found, reversed, ...sides] = HEADER.exec(lines[line - 1]) ?? []
  if (found === undefined) {
    const message = `The header must be "voxel" and three whole numbers, the size along x, y and z, not ${describe(lines[line - 1])}.`
    throw input.error('broken-file', message, line)
  }
  const [columns, rows, layers] = sides.map(Number)
  if (columns * rows * layers === 0) {
    throw input.error('empty-map', `The map is empty (${sides.join(' × ')} cells). Give it at least one cell.`, line)
  }
  checkCellCount([columns, rows, layers], `${input.name}, line ${line}: By its header the map`)
  return { line, columns, rows, layers, listsFree: reversed !== undefined }
}

/** 1 for each blocked voxel, layer by layer and row by row. */
function readVoxels(input: Input, lines: readonly string[], header: VoxelHeader): Uint8Array {
  const { columns, rows, layers, listsFree } = header
  const blocked = new Uint8Array(columns * rows * layers).fill(listsFree ? 1 : 0)
  for (let line = header.line + 1; line <= lines.length; line++) {
    const text = lines[line - 1]
    const found = VOXEL.exec(text)
    if (found === null) {
      if (text.trim() === '') continue
      throw brokenLine(input, text, line, line === lines.length)
    }
    const [x, y, z] = [Number(found[1]), Number(found[2]), Number(found[3])]
    if (Math.min(x, y, z) < 0 || x >= columns || y >= rows || z >= layers) {
      const message = `The voxel (${x}, ${y}, ${z}) lies outside the ${columns} × ${rows} × ${layers} cells that the header gives. Correct the line or the header; voxels count from 0.`
      throw input.error('broken-file', message, line)
    }
    blocked[(z * rows + y) * columns + x] = listsFree ? 0 : 1
  }
  return blocked
}

function brokenLine(input: Input, text: string, line: number, isLast: boolean): Error {
  if (isLast && /^\s*\d+(\s+\d+)?\s*$/.test(text)) {
    const message = `The file is truncated: it ends in the middle of a voxel, at ${describe(text)}. Copy or export it again.`
    return input.error('truncated-file', message, line)
  }
  return input.error('broken-file', `A voxel must be three whole numbers, x y z, not ${describe(text)}.`, line)
}
