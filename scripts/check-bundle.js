// Bundles small programs, runs them, and checks what came along and its size. Build first.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { join, relative } from 'node:path'
import { gzipSync } from 'node:zlib'
import { build } from 'vite'
import { ROUTE_FOLDERS } from './build/shrink-routes.js'
import { root } from './entry-points.js'

const inDist = (...folders) => folders.map((folder) => `dist/${folder}/`)
const FOR_ROUTES = inDist(...ROUTE_FOLDERS)

/** Each prints a length. Listing what it may hold, and not the opposite, keeps out a new folder or dependency too. */
const PROGRAMS = [
  {
    title: 'World and findRoute from wayfolk',
    file: 'routes.js',
    length: Math.hypot(3.5, 0.5) + Math.hypot(0.5, 1.5),
    mostGzipped: 80_000,
    allowed: FOR_ROUTES,
  },
  {
    title: 'All of wayfolk/grid',
    file: 'grid.js',
    length: 6,
    mostGzipped: 40_000,
    allowed: [...FOR_ROUTES, 'dist/grid.js'],
  },
  {
    title: 'All of wayfolk/pathfinding',
    file: 'drop-in.js',
    length: 4,
    mostGzipped: 25_000,
    allowed: [
      ...inDist('base', 'geometry', 'nav', 'search', 'compat'),
      'dist/world/cell-grid.js',
      'node_modules/heap/',
    ],
  },
]

for (const { title, file, length, mostGzipped, allowed } of PROGRAMS) {
  const program = `scripts/bundle/${file}`
  const { output } = await build({
    root,
    configFile: false,
    logLevel: 'warn',
    build: { write: false, minify: true, rolldownOptions: { input: join(root, program) } },
  })
  assert.equal(output.length, 1, `${title}: the bundle is not one file.`)
  const [{ code, modules }] = output

  const printed = execFileSync(process.execPath, ['--input-type=module'], { input: code, encoding: 'utf8' })
  assert.ok(Math.abs(Number(printed) - length) < 1e-9, `${title}: the route is ${printed.trim()} long, not ${length}.`)

  const held = Object.entries(modules)
    .filter(([id, { renderedLength }]) => renderedLength > 0 && !id.startsWith('\0'))
    .map(([id]) => relative(root, id).replaceAll('\\', '/'))
  const strays = held.filter((path) => path !== program && !allowed.some((start) => path.startsWith(start)))
  assert.ok(strays.length === 0, `${title}: the bundle holds\n${strays.join('\n')}`)

  const gzipped = gzipSync(code).length
  const size = `${title}: ${Buffer.byteLength(code)} bytes minified and ${gzipped} gzipped`
  assert.ok(gzipped <= mostGzipped, `${size}; the limit is ${mostGzipped} gzipped.`)
  console.log(`${size}, in ${held.length} modules.`)
}
