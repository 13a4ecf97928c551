/** Who the agents of a crowd are, where they are and what they want. Every later release must be able to read this. */
import { type Archive, textOfValue, valueOfText } from '../../../base/archive.js'
import { getOrAdd } from '../../../base/maps.js'
import { Mind } from '../../../mind/mind.js'
import { type MindFunctions, optionsOf } from '../../../mind/mind-options.js'
import { transferGoal } from '../../goal.js'
import { type AgentSettings, readAgentOptions } from '../agent-options.js'
import type { CrowdFilter } from '../crowd-filter.js'
import type { CrowdState } from '../crowd-state.js'
import type { Member } from '../member.js'

const texts = new WeakMap<AgentSettings['given'], string>()

export class Roster {
  /** By the text of their options, for agents without a mind. */
  private readonly kinds = new Map<string, { settings: AgentSettings; crowdFilter: CrowdFilter }>()

  constructor(
    private readonly archive: Archive,
    private readonly crowdState: CrowdState,
    private readonly functionsOf?: (id: number) => MindFunctions | undefined,
  ) {}

  transfer(): void {
    const { archive, crowdState } = this
    const { bodies } = crowdState
    crowdState.time = archive.number(crowdState.time)
    const count = archive.integer(bodies.count)
    if (archive.isReading) {
      bodies.add(count)
      crowdState.members.length = count
    }
    crowdState.table.transfer(archive, (id, member) => this.transferAgent(id, member))
    for (const column of [bodies.positions, bodies.velocities, bodies.preferredVelocities, bodies.headings])
      archive.array(column, 2 * count)
  }

  private transferAgent(id: number, given: Member | undefined): Member {
    const { archive, crowdState } = this
    const slot = archive.integer(given?.slot)
    const level = archive.integer(given?.level)
    const text = archive.text(given && textOf(given.settings)) as string
    const radius = archive.number(given && (given.settings.givenRadius ?? Number.NaN))
    const speed = archive.number(given && (given.settings.givenSpeed ?? Number.NaN))
    const mind = archive.shared(given?.mind, (_, own) => this.transferMind(id, own))
    const goal = transferGoal(archive, given?.goal)
    if (given !== undefined) return given
    const { settings, crowdFilter } = mind
      ? this.kindOf(text, mind)
      : getOrAdd(this.kinds, text, () => this.kindOf(text))
    const member = crowdState.enroll(
      id,
      slot,
      sized(settings, radius, speed),
      crowdFilter,
      crowdState.world.state.floors[level],
    )
    member.level = level
    member.goal = goal
    return member
  }

  private transferMind(id: number, given: Mind | undefined): Mind {
    const lasting = this.archive.text(given?.settings.lasting) as string
    const mind = given ?? new Mind(this.crowdState.world, optionsOf(lasting, this.functionsOf?.(id), `agent ${id}`))
    mind.transfer(this.archive)
    return mind
  }

  private kindOf(text: string, mind?: Mind): { settings: AgentSettings; crowdFilter: CrowdFilter } {
    const { crowdState } = this
    const options = { ...(valueOfText(text) as AgentSettings['given']), position: { x: 0, y: 0 }, mind }
    const settings = readAgentOptions(crowdState.world, options, crowdState.costChanges)
    texts.set(settings.given, text)
    return { settings, crowdFilter: crowdState.filterFor(settings.rules) }
  }
}

function textOf({ given }: AgentSettings): string {
  return getOrAdd(texts, given, () => textOfValue({ ...given, mind: undefined }) as string)
}

/** `NaN` stands for the default. It names each field, since a spread takes ten times as long. */
function sized(settings: AgentSettings, radius: number, speed: number): AgentSettings {
  const { position, goal, within, rules, mind, kind, priority, layers, acceleration, turnRate, given } = settings
  const [givenRadius, givenSpeed] = [Number.isNaN(radius) ? undefined : radius, Number.isNaN(speed) ? undefined : speed]
  return {
    position,
    goal,
    radius: givenRadius ?? settings.radius,
    speed: given.hold ? 0 : (givenSpeed ?? settings.speed),
    within,
    rules,
    mind,
    kind,
    priority,
    layers,
    acceleration,
    turnRate,
    given,
    givenRadius,
    givenSpeed,
  }
}
