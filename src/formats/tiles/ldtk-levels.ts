/** Chooses the levels of an LDtk project, and lays them out as floors. */
import { invalidOption } from '../../base/check.js'
import { describe, listChoices } from '../../base/describe.js'
import { appendTo } from '../../base/maps.js'
import { parseJson } from '../parse-json.js'
import type { TileArea } from './area.js'
import { Fields } from './fields.js'
import { isSameName } from './marks.js'
import type { TileOptions } from './options.js'
import { uniqueNames } from './tile-grid.js'

/** A level, and where it lies on its floor in pixels. */
export interface LdtkLevel extends TileArea {
  layers: Fields[]
}

export interface LevelPlan {
  floors: Map<string, LdtkLevel[]>
  notes: string[]
}

export async function planLevels(project: Fields, options: TileOptions): Promise<LevelPlan> {
  if ('layerInstances' in project.values) return alone(project)
  const listed = project.children('worlds', 'world')
  const worlds = listed.length > 0 ? listed : [project]
  const chosen = options.world === undefined ? worlds : [find(worlds, 'world', options.world, project)]
  if (options.level !== undefined) {
    const levels = chosen.flatMap((world) => world.children('levels', 'level'))
    return alone(find(levels, 'level', options.level, project))
  }
  const plan = await layOut(chosen[0])
  if (chosen.length > 1) {
    plan.notes.push(`Of the worlds ${listChoices(chosen.map(nameOf))}, the first was read. The option world chooses.`)
  }
  return plan
}

async function alone(level: Fields): Promise<LevelPlan> {
  return { floors: new Map([[nameOf(level), [await readLevel(level, 0, 0)]]]), notes: [] }
}

async function layOut(world: Fields): Promise<LevelPlan> {
  const levels = world.children('levels', 'level')
  if (levels.length === 0) throw world.input.error('empty-map', `${world.owner} has no levels. Add one in LDtk.`)
  // The linear layouts only order the levels, and give them no position.
  const hasPositions = ['Free', 'GridVania'].includes(world.text('worldLayout'))
  const uniqueName = uniqueNames(levels.map(nameOf))
  const floors = new Map<string, LdtkLevel[]>()
  for (const level of levels) {
    const name = hasPositions ? `depth ${level.whole('worldDepth', -Infinity, 0)}` : uniqueName(nameOf(level))
    const [x, y] = ['worldX', 'worldY'].map((key) => (hasPositions ? level.whole(key, -Infinity) : 0))
    appendTo(floors, name, await readLevel(level, x, y))
  }
  const notes: string[] = []
  if (floors.size < levels.length) notes.push(`The ${levels.length} levels lie as in LDtk, with wall between them.`)
  if (floors.size > 1) notes.push(`The levels became floors without links: ${listChoices(floors.keys())}.`)
  return { floors, notes }
}

async function readLevel(entry: Fields, x: number, y: number): Promise<LdtkLevel> {
  let level = entry
  if (!entry.has('layerInstances') && entry.has('externalRelPath')) {
    const input = await entry.input.sibling(entry.text('externalRelPath'))
    level = new Fields(await parseJson(input), input, 'The level')
  }
  if (!level.has('layerInstances')) throw level.wrong('layerInstances', 'a list of layers')
  // LDtk lists the top layer first.
  const layers = level.children('layerInstances', 'layer').reverse()
  return { x, y, width: level.whole('pxWid', 1), height: level.whole('pxHei', 1), layers }
}

function find(candidates: readonly Fields[], kind: string, name: unknown, project: Fields): Fields {
  if (typeof name !== 'string') throw invalidOption(kind, `the name of a ${kind}`, name)
  const found = candidates.find((candidate) => isSameName(nameOf(candidate), name) || candidate.text('iid') === name)
  if (found !== undefined) return found
  const known = listChoices(candidates.map(nameOf)) || 'none'
  throw project.input.error('invalid-option', `It has no ${kind} ${describe(name)}. It has ${known}.`)
}

/** LDtk calls the one world of an ordinary project "World". */
function nameOf(owner: Fields): string {
  return owner.text('identifier') || 'World'
}
