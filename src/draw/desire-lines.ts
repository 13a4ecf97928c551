// Desire lines: each stretch of each route is drawn the darker and wider, the more of the routes pass over it.

import { invalidOption } from '../base/check.js'
import { WayfolkError } from '../base/errors.js'
import { log, pow } from '../base/math.js'
import { distanceBetween, type Point } from '../geometry/point.js'
import { between } from '../geometry/vectors.js'
import { refuseGravity } from '../gravity/with-gravity.js'
import type { Route } from '../route/route.js'
import { checkWorld, type World } from '../world/world.js'
import { endShapes, spotsOf } from './draw-route.js'
import { drawingOf, sceneOf } from './draw-world.js'
import { groundOf, type Scene } from './scene.js'
import type { Color, Drawing } from './shapes.js'
import { segments } from './strokes.js'
import { type DrawWalksOptions, forWalks, shortestShapes } from './walk-lines.js'

/** From the least worn to the most. Each takes `FEWER_PER_GRADE` times as many walkers as the one before. */
const GRADES: readonly Color[] = ['#fbc98a', '#f7a050', '#ee6a35', '#d42a3c', '#8f1240']
const FEWER_PER_GRADE = 2.5
/** As shares of a route's usual width: that of the least worn lines, and what each grade adds. */
const WIDTH = { least: 0.35, perGrade: 0.22 }
/** In route widths. A walker counts in its own square and the eight round it, so that their edges do not show. */
const SQUARE_SIDE = 0.8
/** A line that runs far off the page gets longer pieces, not more. */
const MOST_PIECES = 2000

/** A straight stretch of a route, and the squares under its equal pieces. */
interface DesireLine {
  from: Point
  to: Point
  squares: number[]
}

/** Many routes on one world, as the paths that they would wear into the ground. */
export function drawDesireLines(world: World, routes: readonly Route[], options: DrawWalksOptions = {}): Drawing {
  const owner = 'drawDesireLines'
  if (checkWorld(world, owner).kind === 'voxel') {
    throw new WayfolkError('unsupported', `${owner} needs a flat world, not one of voxels. Use drawRoute there.`)
  }
  refuseGravity(world, owner, 'Use drawRoute there.')
  if (!Array.isArray(routes)) throw invalidOption('The routes', 'a list of routes', routes)
  const scene = forWalks(sceneOf(world, options, ['shortest', 'from', 'to'], owner))
  const walks = Array.from(routes, (route) => stretchesOf(route, scene, owner))
  const ends = gradedStrokes(walks.flat(), wearOf(walks, squaresAcross(scene)), routes.length)
  const widthOf = (grade: number): number =>
    Math.max(1 / scene.page.pixelsPerUnit, (WIDTH.least + grade * WIDTH.perGrade) * scene.lineWidth)
  return drawingOf(scene, options, [
    ...groundOf(scene, options),
    ...GRADES.flatMap((color, grade) => segments(ends[grade], widthOf(grade), color, titleOf(grade))),
    ...shortestShapes(scene, options.shortest, owner),
    ...endShapes(scene, options.shortest, options, owner),
  ])
}

function squaresAcross({ page, lineWidth }: Scene): number {
  // With a spare square on each side, so that a row's ends are no neighbors of the next row's.
  return Math.ceil(page.bounds.width / (SQUARE_SIDE * lineWidth)) + 2
}

function stretchesOf(route: Route, scene: Scene, owner: string): DesireLine[] {
  const {
    page: { bounds },
    views,
    lineWidth,
  } = scene
  const points = spotsOf(route, owner).map(views[0])
  const side = SQUARE_SIDE * lineWidth
  const across = squaresAcross(scene)
  const squareAt = ({ x, y }: Point): number =>
    Math.floor((y - bounds.y) / side) * across + Math.floor((x - bounds.x) / side)
  return route.legs
    .filter(({ link }) => link === undefined)
    .flatMap(({ start, end }) =>
      points.slice(start + 1, end + 1).map((to, at) => {
        const from = points[start + at]
        const length = Math.min(MOST_PIECES, Math.ceil(distanceBetween(from, to) / side))
        return {
          from,
          to,
          squares: Array.from({ length }, (_, at) => squareAt(between(from, to, (at + 0.5) / length))),
        }
      }),
    )
}

/** How many walks pass each square. One that passes twice counts once. */
function wearOf(walks: readonly DesireLine[][], across: number): Map<number, number> {
  const wear = new Map<number, number>()
  const steps = [-across, 0, across].flatMap((row) => [row - 1, row, row + 1])
  for (const walk of walks) {
    const own = new Set(walk.flatMap(({ squares }) => squares))
    const near = new Set([...own].flatMap((square) => steps.map((step) => square + step)))
    for (const square of near) wear.set(square, (wear.get(square) ?? 0) + 1)
  }
  return wear
}

/** The strokes of each grade. Pieces in a row that have one grade are one stroke. */
function gradedStrokes(
  stretches: readonly DesireLine[],
  wear: ReadonlyMap<number, number>,
  walkers: number,
): number[][] {
  const ends = GRADES.map((): number[] => [])
  const gradeOf = (square: number): number => {
    const steps = Math.floor(log(walkers / (wear.get(square) ?? 1)) / log(FEWER_PER_GRADE))
    return Math.max(0, GRADES.length - 1 - steps)
  }
  for (const { from, to, squares } of stretches) {
    const grades = squares.map(gradeOf)
    let first = 0
    grades.forEach((grade, at) => {
      if (grade === grades[at + 1]) return
      const [a, b] = [first, at + 1].map((piece) => between(from, to, piece / grades.length))
      ends[grade].push(a.x, a.y, b.x, b.y)
      first = at + 1
    })
  }
  return ends
}

function titleOf(grade: number): string {
  const percent = (steps: number): number => Number((100 / pow(FEWER_PER_GRADE, steps)).toPrecision(2))
  const steps = GRADES.length - grade
  return grade === 0 ? `up to ${percent(steps - 1)}% of the routes` : `over ${percent(steps)}% of the routes`
}
