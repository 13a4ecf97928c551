import type { Part } from '../shell/part.js'
import { agents } from './agents/index.js'
import { keepOf } from './keep/index.js'
import { minds } from './minds/index.js'
import { open } from './open/index.js'
import { prepare } from './prepare/index.js'
import { route } from './route/index.js'
import { swarm } from './swarm/index.js'

/** In the order of the tabs: Open, Prepare, Route, Swarm, Minds, Agents. */
const SHOWN: readonly Part[] = [open, prepare, route, swarm, minds, agents]

export const PARTS: readonly Part[] = [...SHOWN, keepOf(SHOWN)]
