// Adds to dist what tsc cannot make. Run it after tsc.
import { buildCommonJs } from './build/common-js.js'
import { inlineConstants } from './build/inline-constants.js'
import { buildScriptTag } from './build/script-tag.js'
import { buildThreadProgram } from './build/thread-program.js'

inlineConstants()
await Promise.all([buildCommonJs(), buildScriptTag(), buildThreadProgram()])
