import { checkChoice, checkFlag, checkOptionNames, checkWholeNumber, invalidOption } from '../base/check.js'
import { Graph } from '../route/graph.js'
import { checkNavigable, type Navigable } from '../route/queries/node-query-of.js'
import { floorsScene } from './floors-scene.js'
import { graphScene } from './graph-scene.js'
import { type DrawOptions, groundOf, type Scene } from './scene.js'
import type { Drawing, Shape } from './shapes.js'
import { voxelScene } from './voxel-scene.js'

/** A world or a graph, each terrain in its own color. Later edits do not change the drawing. */
export function drawWorld(map: Navigable, options: DrawOptions = {}): Drawing {
  const scene = sceneOf(map, options, [], 'drawWorld')
  return drawingOf(scene, options, groundOf(scene, options))
}

/** Checks the map and the options, of which `owner` has `ownOptions` beside the common ones. */
export function sceneOf(map: Navigable, options: DrawOptions, ownOptions: readonly string[], owner: string): Scene {
  checkNavigable(map, owner)
  checkDrawOptions(map, options, ownOptions, owner)
  const { pixelsPerCell, yAxis = map.yAxis } = options
  if (map instanceof Graph) return graphScene(map, checkChoice(yAxis, ['down', 'up'], 'yAxis'))
  return map.kind === 'voxel' ? voxelScene(map, pixelsPerCell) : floorsScene(map, pixelsPerCell)
}

export function checkDrawOptions(
  map: Navigable,
  options: DrawOptions,
  ownOptions: readonly string[],
  owner: string,
): void {
  checkOptionNames(
    options,
    new Set(['title', 'ground', map instanceof Graph ? 'yAxis' : 'pixelsPerCell', ...ownOptions]),
    owner,
  )
  const { title, pixelsPerCell, ground = true } = options
  checkFlag(ground, 'ground')
  if (title !== undefined && typeof title !== 'string') throw invalidOption('title', 'some text', title)
  if (pixelsPerCell !== undefined) checkWholeNumber(pixelsPerCell, 1, 'pixelsPerCell')
}

export function drawingOf({ page, labels }: Scene, { title, ground }: DrawOptions, shapes: readonly Shape[]): Drawing {
  return { ...page, title, shapes: [...shapes, ...(ground === false ? [] : labels)] }
}
