import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import sharp from 'sharp'
import { expect, test } from 'vitest'
import { COLORS } from '../../src/draw/colors.js'
import type { Point } from '../../src/index.js'
import { wayfolk } from '../cli/run.js'
import { scratchFolder } from '../node/scratch.js'
import { dataFiles, dataPath } from './data-folder.js'

interface Maze {
  file: string
  start: number[]
  goal: number[]
  octileLength: number
  widestSquare: number
}

/** In pixels of the drawing: the marks and the names of the two ends cover the route this far. */
const END_REACH = 60

const folder = scratchFolder()
const mazes: Maze[] = JSON.parse(readFileSync(dataPath('mazes', 'cases.json'), 'utf8'))
const routeThrough = ({ file, start, goal }: Maze, ...flags: string[]) =>
  wayfolk(['route', dataPath('mazes', file), '--from', start.join(), '--to', goal.join(), ...flags], folder)

test.each(mazes.filter(({ widestSquare }) => widestSquare === 1))(
  '$file is solved exactly, and drawn',
  async (maze) => {
    const route = JSON.parse((await routeThrough(maze, '--json', '--out', maze.file)).stdout)
    expect(route.length).toBe(maze.octileLength)

    const { data, info } = await sharp(join(folder, maze.file)).raw().toBuffer({ resolveWithObject: true })
    const scale = info.width / (await sharp(dataPath('mazes', maze.file)).metadata()).width
    const isClearOfEnds = ({ x, y }: Point) =>
      [maze.start, maze.goal].every(([endX, endY]) => Math.hypot(x - endX, y - endY) * scale > END_REACH)
    const colors = route.points.filter(isClearOfEnds).map(({ x, y }: Point) => {
      const at = info.channels * (Math.floor((y + 0.5) * scale) * info.width + Math.floor((x + 0.5) * scale))
      return `#${data.toString('hex', at, at + 3)}`
    })
    expect(new Set(colors)).toEqual(new Set([COLORS.route]))
  },
)

test('a maze that is only in the alpha channel is solved', async () => {
  const [maze] = mazes.filter(({ file }) => file === 'theta-transparent.png')
  const route = JSON.parse((await routeThrough(maze, '--json')).stdout)
  expect(Math.abs(route.length / maze.octileLength - 1)).toBeLessThan(0.01)
})

test.each(dataFiles('movingai', '.scen'))('--queries matches every length of %s', async (scenario) => {
  const result = await wayfolk(['route', scenario.replace(/\.scen$/, ''), '--queries', scenario], folder)
  expect(result).toEqual({ status: 0, stdout: expect.stringMatching(/^(\d+) of \1 queries match/), stderr: '' })
})
