// Removes from dist what no user needs: the output of sources that are gone, and types that no entry point reaches.
import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { root } from './entry-points.js'
import { makeIsNeeded } from './shipped.js'

const isNeeded = makeIsNeeded()
for (const name of readdirSync(join(root, 'dist'), { recursive: true })) {
  if (!isNeeded(join('dist', name))) rmSync(join(root, 'dist', name), { recursive: true, force: true })
}
