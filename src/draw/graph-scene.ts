// A graph from above. A small one has discs, arrows and names, and a large one only its edges as hairlines.

import { cos, hypot, sin } from '../base/math.js'
import { boundsOfPoints } from '../geometry/bounds.js'
import { checkPoint, type Point } from '../geometry/point.js'
import { between } from '../geometry/vectors.js'
import type { Graph, GraphNode } from '../route/graph.js'
import type { Endpoint } from '../route/queries/node-query-of.js'
import type { NodeId } from '../world/node-table.js'
import { GROUND } from '../world/terrain.js'
import { COLORS, mix, terrainColor } from './colors.js'
import { LABEL_PIXELS, type Scene, type SceneSpot, type ShadedSpot } from './scene.js'
import { SHADES } from './shades.js'
import type { Color, Drawing, Shape } from './shapes.js'
import { arrowhead, dashes, label, segments } from './strokes.js'

/** In pixels: the picture's longer side grows with the graph, to about this much room for each node. */
const SIDE = { least: 640, most: 2000, perNode: 8 }
const MARGIN_PIXELS = 48
/** In pixels. Nodes that would be smaller than the least are left out. */
const NODE_RADIUS = { least: 2, most: 14 }
/** A node's radius, as a share of the distance between nodes if they were spread evenly. */
const RADIUS_PER_SPACING = 0.15
const MOST_NAMED_NODES = 60

interface Sizes {
  pixel: number
  nodeRadius: number
  edgeWidth: number
}

export function graphScene(graph: Graph, yAxis: 'down' | 'up'): Scene {
  const nodes = graph.nodes()
  const isRing =
    nodes.length > 1 && nodes.every(({ position: { x, y } }) => x === nodes[0].position.x && y === nodes[0].position.y)
  const places = new Map(nodes.map((node, index) => [node.id, isRing ? onRing(index / nodes.length) : flat(node)]))
  const side = Math.min(SIDE.most, Math.max(SIDE.least, SIDE.perNode * Math.sqrt(nodes.length)))
  const box = boxOf([...places.values()])
  const pixel = (Math.max(box.width, box.height) || 1) / side
  const margin = MARGIN_PIXELS * pixel
  const bounds = {
    x: box.x - margin,
    y: box.y - margin,
    width: box.width + 2 * margin,
    height: box.height + 2 * margin,
  }
  const spacing = isRing ? (Math.PI * side) / nodes.length : side / Math.sqrt(nodes.length)
  const radius = Math.min(NODE_RADIUS.most, RADIUS_PER_SPACING * spacing)
  const sizes = {
    pixel,
    nodeRadius: radius < NODE_RADIUS.least ? 0 : radius * pixel,
    edgeWidth: Math.max(0.8, radius / 6) * pixel,
  }
  const view = ({ position, node }: SceneSpot): Point => places.get(node as NodeId) ?? { x: position.x, y: position.y }
  const markRadius = Math.max(1.4 * radius, side / 90) * pixel
  const rise = (yAxis === 'up' ? 1 : -1) * (markRadius + LABEL_PIXELS * pixel)
  const named = nodes.length <= MOST_NAMED_NODES ? [...places] : []
  return {
    page: { bounds, yAxis, pixelsPerUnit: 1 / pixel },
    lineWidth: Math.max(radius / 2.5, side / 350, 3) * pixel,
    markRadius,
    numberRoom: 2 * sizes.nodeRadius,
    views: [view],
    labels: named.map(([id, { x, y }]) => label(String(id), { x, y: y + rise }, LABEL_PIXELS * pixel, bounds)),
    locate(end: Endpoint, name: string): SceneSpot | undefined {
      if (typeof end === 'string' || typeof end === 'number') return { position: graph.node(end).position, node: end }
      const position = checkPoint(end, name)
      return isRing ? undefined : { position }
    },
    ground: (shaded) => [
      ...edgeShapes(graph, places, sizes),
      ...nodeShapes(
        places,
        shaded.map((spot) => ({ ...spot, position: view(spot) })),
        sizes,
      ),
    ],
  }
}

function flat({ position: { x, y } }: GraphNode): Point {
  return { x, y }
}

/** Nodes without positions are set round a circle. */
function onRing(turns: number): Point {
  return { x: sin(2 * Math.PI * turns), y: -cos(2 * Math.PI * turns) }
}

function boxOf(points: readonly Point[]): Drawing['bounds'] {
  const { left, top, right, bottom } = boundsOfPoints(points.length > 0 ? points : [{ x: 0, y: 0 }])
  return { x: left, y: top, width: right - left, height: bottom - top }
}

/** One shape for each terrain. A blocked edge is dashed. */
function edgeShapes(
  graph: Graph,
  places: ReadonlyMap<NodeId, Point>,
  { pixel, nodeRadius, edgeWidth }: Sizes,
): Shape[] {
  const terrains = new Map(graph.terrains.map(({ name, cost }) => [name, { cost, ends: [] as number[] }]))
  for (const { from, to, cost, terrain } of graph.edges()) {
    const [a, b] = [places.get(from), places.get(to)] as [Point, Point]
    const { ends, cost: factor } = terrains.get(terrain) as { cost: number; ends: number[] }
    if (from === to) ends.push(...loop(a, nodeRadius))
    else if (cost === Infinity || factor === Infinity) ends.push(...dashes(a, b, 10 * pixel))
    else ends.push(a.x, a.y, b.x, b.y)
    const length = hypot(b.x - a.x, b.y - a.y)
    if (graph.directed && nodeRadius > 0 && length > 3 * nodeRadius) {
      ends.push(...arrowhead(a, between(a, b, 1 - (1.5 * nodeRadius) / length), nodeRadius))
    }
  }
  return [...terrains].flatMap(([name, { ends }]) =>
    segments(ends, edgeWidth, edgeColor(graph.store.terrains.idOf(name)), name),
  )
}

function edgeColor(terrain: number): Color {
  return terrain <= GROUND ? COLORS.edge : mix(terrainColor(terrain - GROUND - 1, false), COLORS.ink, 0.2)
}

/** A circle beside a node. */
function loop({ x, y }: Point, radius: number): number[] {
  const corners = 16
  return Array.from({ length: radius > 0 ? corners : 0 }, (_, corner) =>
    [onRing(corner / corners), onRing((corner + 1) / corners)].flatMap((step) => [
      x + radius * (1.3 + step.x),
      y + radius * step.y,
    ]),
  ).flat()
}

function nodeShapes(
  places: ReadonlyMap<NodeId, Point>,
  shaded: readonly ShadedSpot[],
  { pixel, nodeRadius, edgeWidth }: Sizes,
): Shape[] {
  const all = nodeRadius === 0 ? [] : [...places.values()].flatMap(({ x, y }) => [x, y, x, y])
  const byShade = SHADES.map((): number[] => [])
  for (const { position, shade } of shaded) byShade[shade].push(position.x, position.y, position.x, position.y)
  const inner = nodeRadius === 0 ? 4 * pixel : 2 * (nodeRadius - edgeWidth)
  return [
    ...segments(all, 2 * nodeRadius, COLORS.wall, 'node'),
    ...segments([...all], inner, COLORS.ground, 'node'),
    ...byShade.flatMap((dots, shade) => segments(dots, inner, SHADES[shade].color, SHADES[shade].label)),
  ]
}
