import { isFree } from '../any-angle/judge.js'
import { stepCost } from '../grid/steps.js'

export const STEPS = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => ({ dx, dy }))).filter(({ dx, dy }) => dx || dy)

/** The rules of a scene as a graph of numbered cells, floor by floor. It shares no code with the library. */
export function graphOf(scene) {
  const map = finalMap(scene)
  const { columns, costs } = map
  const nodeOf = ({ x, y, floor = 0 }) => Number(floor) * costs.length + y * columns + x
  const pointOf = (node) => ({
    x: node % columns,
    y: Math.floor((node % costs.length) / columns),
    ...(scene.floors > 1 && { floor: String(Math.floor(node / costs.length)) }),
  })
  const costOfStep = scene.radius > 0 ? wideStepsOn(map) : stepsOn(map, scene.thinWalls)
  const linksAt = new Map()
  for (const { from, to, cost } of scene.links) {
    const ends = [nodeOf(from), nodeOf(to)]
    for (const [end, node] of ends.entries()) linksAt.set(node, [...(linksAt.get(node) ?? []), [ends[1 - end], cost]])
  }
  return {
    size: scene.floors * costs.length,
    nodeOf,
    pointOf,
    costOfStep,
    contains: ({ x, y }) => isFree(map, x, y),
    isOpen: (node) => costs[node % costs.length] > 0,
    linksAt: (node) => linksAt.get(node) ?? [],
    forEachArc(node, visit) {
      const [x, y] = [node % columns, Math.floor((node % costs.length) / columns)]
      for (const { dx, dy } of STEPS) {
        const cost = costOfStep(x, y, dx, dy)
        if (cost < Infinity) visit(node + dy * columns + dx, cost)
      }
      if (linksAt.has(node)) for (const [next, cost] of linksAt.get(node)) visit(next, cost)
    },
  }
}

/** The map with all paint and edits. A body of radius 1 fits where a cell and its eight neighbors are free. */
function finalMap({ map, painted, edits, radius }) {
  const costs = Float32Array.from(map.costs)
  for (const { x, y, cost } of [...painted, ...edits]) costs[y * map.columns + x] = cost
  const edited = { ...map, costs }
  if (radius === 0) return edited
  const fits = (x, y) => STEPS.every(({ dx, dy }) => isFree(edited, x + dx, y + dy))
  return {
    ...map,
    costs: costs.map((cost, cell) => (fits(cell % map.columns, Math.floor(cell / map.columns)) ? cost : 0)),
  }
}

/** A body of radius 1 that fits at both ends of a step, straight or diagonal, fits all along it. */
const wideStepsOn = (map) => (x, y, dx, dy) =>
  isFree(map, x, y) && isFree(map, x + dx, y + dy) ? (dx && dy ? Math.SQRT2 : 1) : Infinity

/** A thin wall is marked on its left or upper cell. A diagonal step needs both ways round its corner open. */
function stepsOn(map, thinWalls) {
  const { columns } = map
  const [right, under] = [0, 1].map(() => new Uint8Array(map.costs.length))
  for (const { from, to } of thinWalls) (to.x > from.x ? right : under)[from.y * columns + from.x] = 1
  return (x, y, dx, dy) => {
    const cost = stepCost(map, x, y, dx, dy)
    if (cost === Infinity) return cost
    const corner = Math.min(y, y + dy) * columns + Math.min(x, x + dx)
    if (dx && (right[corner] || (dy && right[corner + columns]))) return Infinity
    if (dy && (under[corner] || (dx && under[corner + 1]))) return Infinity
    return cost
  }
}
