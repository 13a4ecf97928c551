// A program as its author would type it against @types/pathfinding. It is only compiled, against both packages.
import PF, * as All from 'pathfinding'
import { AStarFinder, type DiagonalMovement, type Finder, Grid, type Node } from 'pathfinding'

const stored: number = JSON.parse('1')
const rule: PF.DiagonalMovement.Never | DiagonalMovement.Always = PF.DiagonalMovement.Never
const estimate: PF.Heuristic = { heuristic: PF.Heuristic.octile }
const options: PF.FinderOptions = { ...estimate, diagonalMovement: stored, weight: undefined, allowDiagonal: true }
const deepening: PF.IDAStarFinderOptions = { trackRecursion: true, timeLimit: 1 }
const jumping: PF.JumpPointFinderOptions & PF.JumpPointFinderBaseOptions = { trackJumpRecursion: true }
const plain: PF.BiBreadthFirstFinderOptions = { diagonalMovement: rule }

const grid: PF.Grid = new Grid([[0, 1]]).clone()
const other: All.Grid = new All.Grid(grid.width, grid.height)
const node: Node = { x: 0, y: 0, walkable: other.isInside(0, 0) }
export const neighbors: PF.Node[] = grid.getNeighbors(node, rule)

export const finders: Finder[] = [
  new PF.BestFirstFinder(jumping) satisfies PF.BestFirstFinder,
  new PF.BiAStarFinder() satisfies PF.BiAStarFinder,
  new PF.BiBestFirstFinder() satisfies PF.BiBestFirstFinder,
  new PF.BiBreadthFirstFinder(plain) satisfies PF.BiBreadthFirstFinder,
  new PF.BiDijkstraFinder(plain) satisfies PF.BiDijkstraFinder,
  new PF.DijkstraFinder(plain) satisfies PF.DijkstraFinder,
  new PF.BreadthFirstFinder(plain) satisfies PF.AStarFinder,
  new AStarFinder(options) satisfies PF.IDAStarFinder,
  new PF.IDAStarFinder(deepening) satisfies PF.BreadthFirstFinder,
  PF.JumpPointFinder(jumping) satisfies PF.JumpPointFinderBase | PF.JPFNeverMoveDiagonally,
  { findPath: (x: number, y: number) => [[x, y]] },
]

let path = finders[0].findPath(0, 0, 1, 0, grid)
path = [[0, 0]] as number[][]
export const smooth: number[][] = PF.Util.expandPath(PF.Util.compressPath(PF.Util.smoothenPath(grid, path)))
