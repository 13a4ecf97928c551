// Adds to dist what tsc cannot make. Run it after tsc.
import { buildCommonJs } from './build/common-js.js'
import { buildScriptTag } from './build/script-tag.js'
import { shrinkRoutes } from './build/shrink-routes.js'
import { buildSiteScript } from './build/site-script.js'
import { buildThreadProgram } from './build/thread-program.js'

shrinkRoutes()
await Promise.all([buildCommonJs(), buildScriptTag(), buildSiteScript(), buildThreadProgram()])
