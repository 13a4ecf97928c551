import { describe, expect, it } from 'vitest'
import { findRoute, generateMaze, type MazeOptions, type World } from '../../src/index.js'

const SEEDS = [1, 2, 3, 4, 5]

function rowsOf(world: World): string[] {
  const { columns, rows } = world.size
  return Array.from({ length: rows }, (_, y) =>
    Array.from({ length: columns }, (_, x) => (world.terrainAt({ x, y }) === 'wall' ? '#' : '.')).join(''),
  )
}

function countDeadEnds(world: World): number {
  const rows = rowsOf(world)
  const isDeadEnd = (x: number, y: number): boolean =>
    [rows[y - 1][x], rows[y + 1][x], rows[y][x - 1], rows[y][x + 1]].filter((cell) => cell === '.').length === 1
  return rows.flatMap((row, y) => [...row].filter((cell, x) => cell === '.' && isDeadEnd(x, y))).length
}

describe('generateMaze', () => {
  it('lays out corridors and walls of the given widths, with the ends in the corners', () => {
    const world = generateMaze({ columns: 2, rows: 1, corridor: 3 })
    expect(rowsOf(world)).toEqual(['#########', '#.......#', '#.......#', '#.......#', '#########'])
    expect(world.places).toEqual([
      { name: 'start', position: { x: 2, y: 2 } },
      { name: 'goal', position: { x: 6, y: 2 } },
    ])
  })

  it.each(SEEDS)('joins all cells without a loop, the same way each time (seed %i)', (seed) => {
    const world = generateMaze({ columns: 7, rows: 4, seed })
    expect(world.countCells('ground')).toBe(2 * 28 - 1)
    for (let x = 1; x < 15; x += 2)
      for (let y = 1; y < 9; y += 2) expect(findRoute(world, 'start', { x, y }).status).toBe('found')
    expect(rowsOf(generateMaze({ columns: 7, rows: 4, seed }))).toEqual(rowsOf(world))
  })

  it('makes each of the 15 mazes of 3 × 2 cells about equally often', () => {
    const counts = new Map<string, number>()
    for (let seed = 0; seed < 1500; seed++) {
      const maze = rowsOf(generateMaze({ columns: 3, rows: 2, seed })).join()
      counts.set(maze, (counts.get(maze) ?? 0) + 1)
    }
    expect(counts.size).toBe(15)
    // Chi-squared with 14 degrees of freedom passes 36 once in a thousand times.
    expect([...counts.values()].reduce((sum, count) => sum + (count - 100) ** 2 / 100, 0)).toBeLessThan(36)
  })

  it.each(SEEDS)('opens the given share of dead ends (seed %i)', (seed) => {
    const [all, half, none] = [0, 0.5, 1].map((braid) =>
      countDeadEnds(generateMaze({ columns: 12, rows: 12, seed, braid })),
    )
    expect(Math.abs(half - all / 2)).toBeLessThanOrEqual(1.5)
    expect(none).toBe(0)
  })

  it.each(SEEDS)('is the same maze when turned (seed %i)', (seed) => {
    const options = { columns: 5, rows: 4, seed, braid: 0.7, corridor: 2 }
    const turned = generateMaze({ ...options, angle: (seed * 180) / Math.PI })
    const [cos, sin] = [Math.cos(seed), Math.sin(seed)]
    const turn = (x: number, y: number) => ({ x: x * cos - y * sin, y: x * sin + y * cos })
    const rows = rowsOf(generateMaze(options))
    const seen = rows.map((row, y) =>
      [...row].map((_, x) => (turned.terrainAt(turn(x + 0.5, y + 0.5)) === 'wall' ? '#' : '.')).join(''),
    )
    expect(seen).toEqual(rows)
    expect(turned.locate('goal')).toEqual(turn(14, 11))
  })

  it('makes polygons for widths that are not whole', () => {
    expect(generateMaze({ columns: 1, rows: 1, wall: 0.25, braid: 1 }).polygons).toEqual([
      [
        { x: 0.25, y: 0.25 },
        { x: 1.25, y: 0.25 },
        { x: 1.25, y: 1.25 },
        { x: 0.25, y: 1.25 },
      ],
    ])
  })

  it.each([
    [{ columns: 0 }, 'columns must be'],
    [{ rows: 1.5 }, 'rows must be'],
    [{ braid: 2 }, 'braid must be'],
    [{ angle: Number.NaN }, 'angle must be'],
    [{ wall: 0 }, 'wall must be'],
    [{ seed: 0.5 }, 'seed must be'],
    [{ corridor: 1e6 }, 'past the limit'],
    [{ loops: 1 }, 'no option'],
  ])('refuses %o', (options, message) => {
    expect(() => generateMaze({ columns: 3, rows: 3, ...options } as MazeOptions)).toThrow(message)
  })
})
