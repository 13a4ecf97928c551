import { editCommands } from './worker/edits.js'
import { floorCommands } from './worker/floors.js'
import { pictureCommands } from './worker/picture.js'
import { rereadCommands } from './worker/reread.js'
import { roomCommands } from './worker/rooms.js'
import { stageCommands } from './worker/stages.js'
import { tileCommands } from './worker/tiles.js'

export const commands = {
  ...pictureCommands,
  ...stageCommands,
  ...editCommands,
  ...floorCommands,
  ...rereadCommands,
  ...roomCommands,
  ...tileCommands,
}
