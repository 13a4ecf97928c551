import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const root = fileURLToPath(new URL('..', import.meta.url))
export const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))

/** The modules that the package exports, the main one first. `name` suits a file, and `types` is relative to the root. */
export const entryPoints = Object.entries(manifest.exports)
  .map(([subpath, target]) => [subpath, target.import ?? target])
  .filter(([, target]) => target.types)
  .map(([subpath, { types }]) => {
    const specifier = manifest.name + subpath.slice(1)
    return { specifier, name: specifier.replaceAll('/', '-'), types }
  })
