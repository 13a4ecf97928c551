/** Decides what blocks, by the option `walls` or else by convention. */

import { invalidOption } from '../../base/check.js'
import { describe, listChoices } from '../../base/describe.js'
import { WayfolkError } from '../../base/errors.js'
import { getOrAdd } from '../../base/maps.js'
import type { Reader } from '../format.js'
import type { Input } from '../input.js'
import {
  blockingStatedBy,
  hasGridEngineMark,
  isDecoration,
  listsGroundToo,
  meansWall,
  mentionsCollision,
  mentionsOpenGround,
  mentionsWalls,
} from './conventions.js'
import { isTrue } from './fields.js'
import { isSameName, type Marks, propertyOf } from './marks.js'
import type { MapTile, TileLayout } from './tile-layout.js'

export interface TileWalls {
  /** What blocks, and whether all of it does or just its collision shapes. */
  blocking: ReadonlyMap<Marks, 'whole' | 'shapes'>
  /** All that a choice picked: what blocks, and the hidden drafts that were left out. */
  picked: ReadonlySet<Marks>
  choices: string[]
  /** The choices that were followed, as a sentence. */
  rule: string
  notes: string[]
}

/** One choice, and what it picks. */
interface Pick {
  choice: string
  picked: readonly Marks[]
}

/** In the order in which a bare name is tried. */
const KINDS = ['layer', 'property', 'value', 'object'] as const
type WallRuleKind = (typeof KINDS)[number]

/** Enough for an IntGrid layer. A map's hundreds of tile ids would bury the names. */
const NUMBERS_OFFERED = 8

export function chooseWalls(all: readonly Marks[], option: unknown, input: Input): TileWalls {
  const picks =
    option === undefined ? followConventions(all, input) : checkChoices(option).map((text) => follow(text, all, input))
  const blocking = new Map<Marks, 'whole' | 'shapes'>()
  const skippedLayers = new Set<string>()
  for (const { choice, picked } of picks) {
    // A hidden layer is a draft, unless it is the one place where the choice is found.
    const skipsHidden = !choice.startsWith('layer:') && picked.some(({ isHidden }) => !isHidden)
    for (const marks of picked) {
      if (skipsHidden && marks.isHidden) skippedLayers.add(marks.layers[0])
      else if (blocking.get(marks) !== 'whole') blocking.set(marks, choice === 'shapes' ? 'shapes' : 'whole')
    }
  }
  const choices = picks.map(({ choice }) => choice)
  const rule = `Walls were read from ${listChoices(choices)}${option === undefined ? ', by convention' : ''}.`
  const notes = option === undefined ? [`${rule} The option walls (--walls) chooses others.`] : []
  if (skippedLayers.size > 0)
    notes.push(`Hidden tiles and objects were left out, in the layers ${listChoices(skippedLayers)}.`)
  for (const missing of new Set(all.flatMap((marks) => marks.missing ?? []))) {
    notes.push(`The map was read without a file, and so without its properties and shapes. ${missing.message}`)
  }
  return { blocking, picked: new Set(picks.flatMap(({ picked }) => picked)), choices, rule, notes }
}

/** The objects that become places: those that have a name and are no walls. */
export function placesAmong<Thing extends { name: string; marks: Marks }>(
  things: readonly Thing[],
  { picked }: TileWalls,
  reader: Reader,
): Thing[] {
  const named = things.filter(({ name }) => name !== '')
  const open = named.filter(({ marks }) => !picked.has(marks))
  return open.length < named.length && reader.keepsVersion1('Objects that block are places too') ? named : open
}

export function checkChoices(option: unknown): string[] {
  const choices: unknown[] = Array.isArray(option) ? option : [option]
  if (choices.length > 0 && choices.every((choice) => typeof choice === 'string')) return choices
  throw invalidOption('walls', 'a choice such as "layer:Walls" or "none", or a list of them', option)
}

function follow(choice: string, all: readonly Marks[], input: Input): Pick {
  if (choice === 'none') return { choice, picked: [] }
  const stated = KINDS.find((kind) => choice.startsWith(`${kind}:`))
  const name = stated === undefined ? choice : choice.slice(stated.length + 1)
  if (choice === 'shapes') {
    requireFiles(all)
    const picked = all.filter(({ hasShapes }) => hasShapes)
    if (picked.length > 0) return { choice, picked }
  }
  for (const kind of stated === undefined ? KINDS : [stated]) {
    // The map itself holds its layers, its tiles' numbers, and the objects that have no template.
    if (kind === 'object') requireFiles(all.filter(({ values }) => values.length === 0))
    else if (kind !== 'layer' && !isNumber(name)) requireFiles(all)
    const picked = pickBy(kind, name, all)
    if (picked !== undefined) return { choice: `${kind}:${name}`, picked }
  }
  throw offer(`walls is ${describe(choice)}, but the map has no such thing.`, all, input)
}

/** Gives nothing if the map does not know the name. */
function pickBy(kind: WallRuleKind, name: string, all: readonly Marks[]): Marks[] | undefined {
  if (kind === 'property') {
    const [key, wanted] = name.split(/=(.*)/s)
    const having = all.filter(({ properties }) => propertyOf(properties, key) !== undefined)
    const picked = having.filter(({ properties }) => hasValue(propertyOf(properties, key) as string, wanted))
    return (wanted === undefined ? having : picked).length > 0 ? picked : undefined
  }
  const picked = all.filter((marks) => marks[`${kind}s`].some((other) => isSameName(other, name)))
  return picked.length > 0 ? picked : undefined
}

export function hasValue(value: string, wanted: string | undefined): boolean {
  return wanted === undefined ? isTrue(value) : isSameName(value, wanted)
}

function followConventions(all: readonly Marks[], input: Input): Pick[] {
  const namingWalls = all.filter(singlesOutWall)
  const layersNamingWalls = new Set(namingWalls.map(({ layers }) => layers[0]))
  const picks = new Map<string, Marks[]>()
  for (const marks of all) {
    const found = conventionFor(marks, layersNamingWalls)
    if (found === undefined) continue
    const picked = getOrAdd(picks, found.choice, () => [])
    if (found.blocks) picked.push(marks)
  }
  if (picks.size > 0) return [...picks].map(([choice, picked]) => ({ choice, picked }))
  requireFiles(all)
  throw offer('Nothing in the map says what blocks.', all, input)
}

/** Whether it is marked as a wall in a layer that holds other things too, so that the layer's name decides nothing. */
function singlesOutWall({ isIntGrid, values, layers, properties, hasShapes }: Marks): boolean {
  if (isIntGrid) return values.some(mentionsWalls)
  const isMarked = hasShapes || values.some(meansWall) || blockingStatedBy(properties)?.blocks === true
  return isMarked && layers.some(listsGroundToo)
}

function conventionFor(
  marks: Marks,
  layersNamingWalls: ReadonlySet<string>,
): { choice: string; blocks: boolean } | undefined {
  const { layers, objects, values, isIntGrid } = marks
  const value = values.find(isIntGrid ? mentionsWalls : meansWall)
  const isExempt =
    layers.length === 0 ||
    isDecoration(layers[0]) ||
    layersNamingWalls.has(layers[0]) ||
    (isIntGrid && values.some(mentionsOpenGround))
  const layer = isExempt ? undefined : layers.find(mentionsWalls)
  const stated = blockingStatedBy(marks.properties)
  // A door in a layer of walls may say that it is open. In a collision layer, any tile is just a marker.
  if (stated !== undefined && (stated.blocks || layer === undefined || !mentionsCollision(layer))) {
    return { choice: `property:${stated.name}${stated.isOpposite ? '=false' : ''}`, blocks: stated.blocks }
  }
  if (layer !== undefined) return { choice: `layer:${layer}`, blocks: true }
  if (value !== undefined) return { choice: `value:${value}`, blocks: true }
  const object = objects.find(meansWall)
  if (object !== undefined) return { choice: `object:${object}`, blocks: true }
  if (marks.hasShapes) return { choice: 'shapes', blocks: true }
  return hasGridEngineMark(marks.properties) ? { choice: 'property:ge_collide', blocks: false } : undefined
}

function isNumber(name: string): boolean {
  return /^\d+$/.test(name)
}

function requireFiles(all: readonly Marks[]): void {
  for (const { missing } of all) if (missing !== undefined) throw missing
}

/** What there is to choose from, by kind, with the lowest of the tiles' numbers. */
export function choicesIn(all: readonly Marks[], mostNumbers: number): string[][] {
  const values = [...new Set(all.flatMap((marks) => marks.values))]
  const numbers = values.filter((value) => isNumber(value)).sort((a, b) => Number(a) - Number(b))
  return [
    all.flatMap(({ layers }) => layers.map((name) => `layer:${name}`)),
    all.flatMap(({ properties }) => [...properties.keys()].map((name) => `property:${name}`)),
    [...values.filter((value) => !isNumber(value)), ...numbers.slice(0, mostNumbers)].map((name) => `value:${name}`),
    all.flatMap(({ objects }) => objects.map((name) => `object:${name}`)),
    all.some(({ hasShapes }) => hasShapes) ? ['shapes'] : [],
  ].map((group) => [...new Set(group)])
}

/** An error that lists the choices. */
function offer(problem: string, all: readonly Marks[], input: Input): WayfolkError {
  const groups = choicesIn(all, NUMBERS_OFFERED)
  const lists = groups.filter((group) => group.length > 0).map((group) => `${listChoices(group)}; `)
  const message = `${input.name}: ${problem} Set the option walls (--walls) to one or more of: ${lists.join('')}"none".`
  return new WayfolkError('invalid-option', message, { choices: [...groups.flat(), 'none'] })
}

export function tileLayoutOf(
  all: readonly Marks[],
  walls: TileWalls,
  forEachTile: TileLayout['forEachTile'],
): TileLayout {
  return { choices: choicesIn(all, Infinity).flat(), walls: walls.choices, forEachTile }
}

/** `name` is the one of its values that tells it best from others. */
export function mapTileOf(marks: Marks, name: string | undefined, walls: TileWalls): MapTile {
  return { choice: name && `value:${name}`, blocks: walls.blocking.has(marks) }
}
