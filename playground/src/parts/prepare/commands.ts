import { editCommands } from './worker/edits.js'
import { floorCommands } from './worker/floors.js'
import { pictureCommands } from './worker/picture.js'
import { stageCommands } from './worker/stages.js'

export const commands = { ...pictureCommands, ...stageCommands, ...editCommands, ...floorCommands }
