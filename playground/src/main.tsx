import './styles/theme.css'
import './styles/layout.css'
import './styles/stage.css'
import './styles/controls.css'
import './styles/readouts.css'
import { render } from 'preact'
import { commandsOf } from './engine/client.js'
import { PARTS } from './parts/index.js'
import { App } from './shell/app.js'
import type { commands } from './shell/commands.js'
import { showError } from './shell/messages.js'
import { map } from './shell/state.js'

async function start(): Promise<void> {
  for (const part of PARTS) await Promise.resolve().then(part.start).catch(showError)
  // Panels need a map, also if the first one could not be read or was canceled.
  map.subscribe((info) => info === undefined && commandsOf<typeof commands>('shell').openMaze().catch(showError))
}

render(<App parts={PARTS} />, document.body)
void start()
