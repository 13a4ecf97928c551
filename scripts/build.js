// Builds the library or the playground into dist, unless what is there was built from the same files.
// Usage: node scripts/build.js library|playground [flags for Vite]
import { execSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { root } from './entry-points.js'

const SHARED = ['src', 'tsconfig.json', 'package.json', 'package-lock.json', 'scripts']
const PLAYGROUND = join('dist', 'playground')

const [name, ...flags] = process.argv.slice(2)
/** `files` holds the output too, so that one which was deleted or overwritten is made again. */
const target = {
  library: {
    command: 'tsc && node scripts/build-bundles.js && node scripts/prune-dist.js',
    files: () => filesIn([...SHARED, 'api', 'dist']).filter((path) => !path.startsWith(PLAYGROUND)),
  },
  playground: {
    command: 'vite build playground --outDir ../dist/playground --emptyOutDir --logLevel error',
    files: () => filesIn([...SHARED, 'playground', 'examples/gatherers', PLAYGROUND]),
  },
}[name]
if (target === undefined) throw new Error(`Name what to build: library or playground, not ${name}.`)
const command = [target.command, ...flags.map((flag) => JSON.stringify(flag))].join(' ')

function filesIn(paths) {
  return paths.flatMap((path) => {
    const entry = statSync(join(root, path), { throwIfNoEntry: false })
    if (!entry?.isDirectory()) return entry === undefined ? [] : [path]
    return filesIn(readdirSync(join(root, path)).map((child) => join(path, child)))
  })
}

function hashOf(paths) {
  const hash = createHash('sha256').update(command)
  for (const path of paths.sort()) hash.update(`\0${path}\0`).update(readFileSync(join(root, path)))
  return hash.digest('hex')
}

const isOutput = (path) => path.startsWith('dist')
const stamp = join(root, 'out', `.${name}-build`)
// The sources are read before the build, so that an edit made meanwhile is not taken for built.
const sources = hashOf(target.files().filter((path) => !isOutput(path)))
const state = () => `${sources} ${hashOf(target.files().filter(isOutput))}`

if (flags.length > 0 || !existsSync(stamp) || readFileSync(stamp, 'utf8') !== state()) {
  try {
    execSync(command, { cwd: root, stdio: 'inherit' })
  } catch (error) {
    process.exit(error.status ?? 1)
  }
  mkdirSync(dirname(stamp), { recursive: true })
  writeFileSync(stamp, state())
}
