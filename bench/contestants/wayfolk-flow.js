import { flowField } from './library.js'
import { worldOf } from './wayfolk-world.js'

export function setUp(input, { fresh }) {
  let world = worldOf(input)
  const finder = { find: ({ to }) => flowField(world, to).costs, read: (costs) => costs }
  finder.find(input.firstQuery)
  if (!fresh) return { wayfolk: finder }
  const beforeQuery = () => {
    world = worldOf(input)
  }
  return { 'wayfolk, fresh world': { ...finder, beforeQuery } }
}
