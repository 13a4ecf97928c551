// Packs the package, and checks the tarball: what it holds, its manifest (publint), and how its types resolve (attw).
import assert from 'node:assert/strict'
import { execSync } from 'node:child_process'
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { manifest, root } from './entry-points.js'
import { makeIsNeeded } from './shipped.js'

const BESIDE_DIST = ['LICENSE', 'README.md', 'package.json', 'schema/world.schema.json']
/** The README links to it. */
const MANUAL = /^docs\/.*\.(md|png|svg)$/
// attw holds that `require` cannot load an ES module. It can on every Node that we support, as check:install shows.
const IGNORED_RULE = 'cjs-resolves-to-esm'

const run = (command, stdio = 'inherit') => execSync(command, { cwd: root, encoding: 'utf8', stdio })

const scratch = mkdtempSync(join(tmpdir(), 'wayfolk-package-'))
try {
  run(`npm pack --loglevel error --pack-destination "${scratch}"`)
  const tarball = join(scratch, readdirSync(scratch)[0])

  const paths = run(`tar -tzf "${tarball}"`, 'pipe')
    .trim()
    .split(/\r?\n/)
    .map((path) => path.replace(/^package\//, ''))
  const isNeeded = makeIsNeeded()
  const needless = paths.filter(
    (path) => !(path.startsWith('dist/') ? isNeeded(path) : BESIDE_DIST.includes(path) || MANUAL.test(path)),
  )
  assert.ok(needless.length === 0, `The tarball holds files that no user needs:\n${needless.join('\n')}`)
  const missing = [...BESIDE_DIST, 'dist/playground/index.html'].filter((path) => !paths.includes(path))
  assert.ok(missing.length === 0, `The tarball lacks:\n${missing.join('\n')}`)

  // An entry point with a file of its own for Node has one set of types for both.
  const namesIn = async (path) => Object.keys(await import(new URL(`../${path}`, import.meta.url)))
  for (const { node, default: anywhere } of Object.values(manifest.exports)) {
    if (node) assert.deepEqual(await namesIn(node), await namesIn(anywhere), `${node} and ${anywhere} differ.`)
  }

  run(`npx publint run --strict "${tarball}"`)
  run(`npx attw --no-definitely-typed --format table-flipped --ignore-rules ${IGNORED_RULE} -- "${tarball}"`)
  console.log(`The tarball holds ${paths.length} files in ${readFileSync(tarball).length} bytes.`)
} finally {
  rmSync(scratch, { recursive: true, force: true })
}
