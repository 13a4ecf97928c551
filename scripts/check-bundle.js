// Bundles a program that uses only World and findRoute, runs it, and checks what came along. Build first.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { join, relative } from 'node:path'
import { gzipSync } from 'node:zlib'
import { build } from 'vite'
import { manifest, root } from './entry-points.js'

const MOST_GZIPPED_BYTES = 80_000
/** All that a route may need. Listing these, and not their opposite, keeps out a new folder or dependency too. */
const FOLDERS = ['base', 'geometry', 'world', 'nav', 'search', 'route']
const DEPENDENCIES = ['robust-predicates']
const ALLOWED = [
  'scripts/only-routes.js',
  ...FOLDERS.map((folder) => `dist/${folder}/`),
  ...DEPENDENCIES.map((name) => `node_modules/${name}/`),
]

const { output } = await build({
  root,
  configFile: false,
  logLevel: 'warn',
  build: { write: false, minify: true, rolldownOptions: { input: join(root, 'scripts', 'only-routes.js') } },
})
assert.equal(output.length, 1, 'The bundle is not one file.')
const [{ code, modules }] = output

const length = execFileSync(process.execPath, ['--input-type=module'], { input: code, encoding: 'utf8' })
const shortest = Math.hypot(3.5, 0.5) + Math.hypot(0.5, 1.5)
assert.ok(Math.abs(Number(length) - shortest) < 1e-9, `The bundle's route is ${length.trim()} long, not ${shortest}.`)

const held = Object.entries(modules)
  .filter(([id, { renderedLength }]) => renderedLength > 0 && !id.startsWith('\0'))
  .map(([id]) => relative(root, id).replaceAll('\\', '/'))
const strays = held.filter((path) => !ALLOWED.some((start) => path.startsWith(start)))
assert.ok(strays.length === 0, `A program that only finds routes holds:\n${strays.join('\n')}`)

const gzipped = gzipSync(code).length
const size = `${Buffer.byteLength(code)} bytes minified and ${gzipped} gzipped`
assert.ok(gzipped <= MOST_GZIPPED_BYTES, `The bundle is ${size}; the limit is ${MOST_GZIPPED_BYTES} gzipped.`)
console.log(`World and findRoute from ${manifest.name}: ${size}, in ${held.length} modules.`)
