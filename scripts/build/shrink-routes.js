// Rewrites the code of routes in dist, so that it adds less to a user's bundle.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join, sep } from 'node:path'
import ts from 'typescript'
import { root } from '../entry-points.js'
import { withConstantsInlined } from './constants.js'
import { keysOf, withMembersShortened } from './members.js'

/** What a program that only finds routes is made of. */
export const ROUTE_FOLDERS = ['base', 'geometry', 'world', 'nav', 'search', 'route']

const read = (path) => readFileSync(path, 'utf8')

export function shrinkRoutes() {
  const sources = readdirSync(join(root, 'src'), { recursive: true }).filter((path) => path.endsWith('.ts'))
  const isOfRoutes = (path) => ROUTE_FOLDERS.includes(path.split(sep)[0])
  const built = (paths) => paths.map((path) => join(root, 'dist', path.replace(/ts$/, 'js')))
  const modules = new Map(built(sources.filter(isOfRoutes)).map((path) => [path, read(path)]))
  const others = built(sources.filter((path) => !isOfRoutes(path)))
  const language = filesIn(dirname(ts.getDefaultLibFilePath({})), /^lib\.es/)
  const knownOutside = new Set([
    ...[...others, ...language].flatMap((path) => keysOf(path, read(path))),
    ...filesIn(join(root, 'api'), /\.md$/).flatMap((path) => read(path).match(/\w+/g)),
  ])
  // The second pass takes the constants that are made of other constants.
  const inlined = withConstantsInlined(withConstantsInlined(modules))
  for (const [path, code] of withMembersShortened(inlined, knownOutside)) writeFileSync(path, code)
}

function filesIn(folder, pattern) {
  return readdirSync(folder)
    .filter((name) => pattern.test(name))
    .map((name) => join(folder, name))
}
