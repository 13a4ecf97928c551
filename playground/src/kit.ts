// All that a part's panel needs from the shell. Commands, which run in the worker, import engine/session.ts instead.
export { formatNumber, Legend, Note, Row, Section, Stats, Transport } from './controls/blocks.js'
export { Button } from './controls/button.js'
export {
  NumberField,
  Segmented,
  Select,
  Slider,
  TextField,
  Toggle,
} from './controls/fields.js'
export { FileButton } from './controls/file-button.js'
export { commandsOf, restarts } from './engine/client.js'
export type { Ends, MapInfo, Snapshot } from './engine/protocol.js'
export { latestOnly, useAnswer } from './engine/requests.js'
export { type Animation, useAnimation } from './shell/animation.js'
export { formatLength, hasScale } from './shell/lengths.js'
export { attempt, Canceled, messageOf, notify, showError } from './shell/messages.js'
export { type Code, literal, type PanelProps, type Part } from './shell/part.js'
export { isFromLaterRelease, SAVED_VERSIONS } from './shell/saved-version.js'
export { defineSettings, isPoint, loadSettings, oneOf, saveSettings } from './shell/settings.js'
export { app, ends, map, snapshot } from './shell/state.js'
export { snapped, tidy, useEnds } from './stage/handles.js'
export {
  type Handle,
  type Painter,
  repaint,
  type Tool,
  useBackdrop,
  useHandles,
  useOverlay,
  usePainter,
  usePanes,
  useTool,
} from './stage/layers.js'
export { type View, worldToPage } from './stage/view.js'
