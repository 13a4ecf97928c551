// Rewrites the code of routes in dist, so that it adds less to a user's bundle.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join, sep } from 'node:path'
import ts from 'typescript'
import { root } from '../entry-points.js'
import { withConstantsInlined } from './constants.js'
import { keysOf, withMembersShortened } from './members.js'

/** What a program that only finds routes is made of. */
export const ROUTE_FOLDERS = ['base', 'geometry', 'world', 'nav', 'search', 'route']
/** These build on that code, and touch no object of a platform or a dependency, so its members can be renamed in them too. */
const FOLLOWING_FOLDERS = ['trace', 'gravity', 'mind', 'agents', 'guide']

const read = (path) => readFileSync(path, 'utf8')

export function shrinkRoutes() {
  const sources = readdirSync(join(root, 'src'), { recursive: true }).filter((path) => path.endsWith('.ts'))
  const isIn = (folders) => (path) => folders.includes(path.split(sep)[0])
  const built = (paths) => paths.map((path) => join(root, 'dist', path.replace(/ts$/, 'js')))
  const modulesOf = (folders) => new Map(built(sources.filter(isIn(folders))).map((path) => [path, read(path)]))
  const modules = modulesOf(ROUTE_FOLDERS)
  const others = built(sources.filter((path) => !isIn([...ROUTE_FOLDERS, ...FOLLOWING_FOLDERS])(path)))
  const language = filesIn(dirname(ts.getDefaultLibFilePath({})), /^lib\.es/)
  const knownOutside = new Set([
    ...[...others, ...language].flatMap((path) => keysOf(path, read(path))),
    ...filesIn(join(root, 'api'), /\.md$/).flatMap((path) => read(path).match(/\w+/g)),
  ])
  // The second pass takes the constants that are made of other constants.
  const inlined = withConstantsInlined(withConstantsInlined(modules))
  const all = new Map([...inlined, ...modulesOf(FOLLOWING_FOLDERS)])
  for (const [path, code] of withMembersShortened(all, knownOutside, (path) => modules.has(path)))
    writeFileSync(path, code)
}

function filesIn(folder, pattern) {
  return readdirSync(folder)
    .filter((name) => pattern.test(name))
    .map((name) => join(folder, name))
}
