import type { Commands } from '../engine/protocol.js'
import { commands as shell } from '../shell/commands.js'
import { commands as agents } from './agents/commands.js'
import { commands as keep } from './keep/commands.js'
import { commands as minds } from './minds/commands.js'
import { commands as open } from './open/commands.js'
import { commands as prepare } from './prepare/commands.js'
import { commands as route } from './route/commands.js'
import { commands as swarm } from './swarm/commands.js'

/** All that the engine can do, by the name that a part gives to `commandsOf`. */
export const COMMANDS: Record<string, Commands> = {
  shell,
  open,
  keep,
  prepare,
  route,
  minds,
  swarm,
  agents,
}
