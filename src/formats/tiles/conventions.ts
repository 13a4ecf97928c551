/** The names by which map makers commonly mark what blocks. */
import { isTrue } from './fields.js'
import type { Properties } from './marks.js'

const COLLISION_WORD = /^(collisions?|collides?|colliders?|collidables?|colliding)$/
const WALL_WORD = /^(walls?|solids?|obstacles?|blocked|blocking|blockers?|impassable|unwalkable|barriers?)$/
const OPEN_PROPERTY = /^(walkable|passable)$/
/** Takes `solid` from `body.solid`, and `collision` from `collision.enabled`. */
const MEMBER_PATH = /^(?:.*?\.)??([^.]*)(?:\.(?:enabled|active))?$/i
const NEGATION = /^(no|non|not|without)$/
/** A name with one of these is about walls without being them, as is "Wall shadows". */
const DECORATION_WORD = /^(shadows?|decor?|decorations?|decals?|tops|bg|background)$/
/** Before a wall word, these say where a layer is drawn, as in "Behind walls". */
const POSITION_WORD = /^(behind|under|underneath|below|beneath|above|over|on|between|front)$/
const FILLER_WORD = /^(the|of)$/
const GROUND_WORD = /^(floors?|grounds?|terrain|paths?|grass)$/
/** What a collision layer holds beside its walls. */
const OPEN_WORD = /^(ladders?|stairs?|floors?|doors?|empty|air|walkable|passable)$/

/** "WallTops_2" has the words "wall" and "tops". */
function wordsOf(name: string): string[] {
  return (
    name
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/\p{L}+/gu) ?? []
  )
}

function hasWord(name: string, pattern: RegExp): boolean {
  const words = wordsOf(name)
  return words.some((word) => pattern.test(word)) && !words.some((word) => NEGATION.test(word))
}

export function mentionsCollision(name: string): boolean {
  return hasWord(name, COLLISION_WORD)
}

export function mentionsWalls(name: string): boolean {
  return (hasWord(name, WALL_WORD) && !isDecoration(name)) || mentionsCollision(name)
}

export function mentionsOpenGround(name: string): boolean {
  return hasWord(name, OPEN_WORD)
}

/** As "Floor and walls" does. "Ground floor walls" names only walls. */
export function listsGroundToo(name: string): boolean {
  return hasWord(name, GROUND_WORD) && (/[&+,]/.test(name) || hasWord(name, /^(and|with)$/))
}

function isPlacedByWalls(name: string): boolean {
  const words = wordsOf(name).filter((word) => !FILLER_WORD.test(word))
  return words.some((word, at) => at > 0 && WALL_WORD.test(word) && POSITION_WORD.test(words[at - 1]))
}

export function isDecoration(name: string): boolean {
  if (mentionsCollision(name)) return false
  return isPlacedByWalls(name) || wordsOf(name).some((word) => DECORATION_WORD.test(word) || NEGATION.test(word))
}

/** Stricter than `mentionsWalls`, because a "wall torch" is no wall. */
export function meansWall(name: string): boolean {
  const word = bareWordOf(name)
  return WALL_WORD.test(word) || COLLISION_WORD.test(word)
}

/** What a property such as `collides` or `walkable` says. `isOpposite` if it blocks when false. One that blocks wins. */
export function blockingStatedBy(
  properties: Properties,
): { name: string; blocks: boolean; isOpposite: boolean } | undefined {
  const stated = [...properties].flatMap(([name, value]) => {
    const word = bareWordOf(name.replace(MEMBER_PATH, '$1'))
    if (meansWall(word)) return { name, blocks: isTrue(value), isOpposite: false }
    return OPEN_PROPERTY.test(word) ? { name, blocks: !isTrue(value), isOpposite: true } : []
  })
  return stated.find(({ blocks }) => blocks) ?? stated[0]
}

/** Whether it has grid-engine's `ge_collide`, or one of the marks for a side, such as `ge_collide_down`. */
export function hasGridEngineMark(properties: Properties): boolean {
  return [...properties.keys()].some((name) => name.startsWith('ge_collide'))
}

function bareWordOf(name: string): string {
  return wordsOf(name)
    .join(' ')
    .replace(/^(is|has|can|ge) /, '')
}
