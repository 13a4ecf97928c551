import { expect, test } from 'vitest'
import { readAgentOptions } from '../../src/agents/crowd/agent-options.js'
import { CrowdState } from '../../src/agents/crowd/crowd-state.js'
import { Homes } from '../../src/agents/crowd/guidance/homes.js'
import { at } from '../support/ascii.js'
import { openFloor, times } from './support.js'

test.each([
  ['a small body among large ones', 0.1, 0.5, true],
  ['a large body among small ones', 0.5, 0.1, false],
])('a pack reaches as far as its bodies need, for %s', (_, own, others, isInside) => {
  const crowdState = new CrowdState(openFloor(), [])
  const homes = new Homes(crowdState)
  const [member, other] = [own, ...times(15, () => others)].map((radius, id) => {
    const settings = readAgentOptions(crowdState.world, { radius, position: at(2, id), goal: at(0, 0) }, [])
    const added = crowdState.add(settings)
    added.takeGoal(settings.goal, 0)
    homes.count(added, 1)
    return added
  })
  crowdState.bodies.remaining[member.slot] = 2
  expect(homes.packsWith(member, other)).toBe(isInside)
})
