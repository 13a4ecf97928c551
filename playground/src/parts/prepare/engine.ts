import { commandsOf } from '../../kit.js'
import type { commands } from './commands.js'

export const engine = commandsOf<typeof commands>('prepare', [
  'survey',
  'showTiles',
  'tileAt',
  'showPicture',
  'isLargePicture',
])
