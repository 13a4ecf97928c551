// Bundles a server's program into one file, and runs it where the package's own files are not.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'rolldown'

const PROGRAM = `
import { World } from 'wayfolk'
import { loadWorld } from 'wayfolk/node'
import { RoutePool } from 'wayfolk/workers'

const pool = new RoutePool(World.fromRows(['...']), { workers: 1 })
const picture = loadWorld('maze.png').then((maze) => maze.kind, (error) => error.message)
Promise.all([pool.findRoute({ x: 0, y: 0 }, { x: 2, y: 0 }), picture]).then(([route, kind]) => console.log(route.length, kind))
`

/** `folder` holds the package and maze.png. `bare` is made, and has no node_modules above it. */
export async function checkServerBundle(folder, bare) {
  writeFileSync(join(folder, 'server.mjs'), PROGRAM)
  mkdirSync(bare)
  copyFileSync(join(folder, 'maze.png'), join(bare, 'maze.png'))
  // In CommonJS, esbuild leaves import.meta empty.
  const forms = { 'server.cjs': ['cjs', { 'import.meta.url': 'undefined' }], 'server.mjs': ['esm', {}] }
  for (const [name, [format, define]] of Object.entries(forms)) {
    const output = { format, file: join(bare, name), codeSplitting: false }
    await build({
      input: join(folder, 'server.mjs'),
      platform: 'node',
      logLevel: 'silent',
      transform: { define },
      output,
    })
    const runIn = (cwd) => execFileSync(process.execPath, [output.file], { cwd, encoding: 'utf8' }).trim()
    assert.equal(runIn(folder), '2 square', name)
    assert.match(runIn(bare), /^2 .*needs the package sharp.*where the bundle runs/, name)
  }
}
