import { expect, test } from 'vitest'
import { findRoute, withGravity } from '../../src/index.js'
import { loadWorld } from '../../src/node/index.js'
import { dataPath } from './data-folder.js'

test("the hero of LDtk's platform sample needs ladders and jumps to get to the far chest", async () => {
  const level = await loadWorld(dataPath('ldtk/Typical_2D_platformer_example.ldtk'))
  const abilities = { jump: { distance: 4, height: 2 }, drop: Infinity, climb: ['ladder'] }
  const { legs } = findRoute(withGravity(level, abilities), 'Player', 'Chest 3')
  expect(legs.map(({ mode }) => mode)).toEqual(expect.arrayContaining(['walk', 'jump', 'climb']))
  expect(findRoute(withGravity(level, { ...abilities, climb: [] }), 'Player', 'Chest 3').reason).toBe('no-connection')
})
