// The drop-in as CommonJS, for Jest and for a Node that cannot require an ES module.
import { readFileSync, rmSync } from 'node:fs'
import { join, relative } from 'node:path'
import { manifest, root } from '../entry-points.js'
import { declarationsOf } from '../shipped.js'
import { bundle, write } from './bundle.js'

export async function buildCommonJs() {
  const { import: source, require: target } = manifest.exports['./pathfinding']
  rmSync(join(root, 'dist/cjs'), { recursive: true, force: true })
  const external = Object.keys(manifest.dependencies)
  const [{ code }] = await bundle(source.default, { format: 'cjs', exports: 'named', comments: false }, { external })
  write(target.default, code)
  // Under this manifest, the same declarations describe CommonJS.
  write('dist/cjs/package.json', '{ "type": "commonjs" }\n')
  for (const path of declarationsOf([source.types])) {
    const inDist = relative(join(root, 'dist'), path)
    if (!inDist.startsWith('..')) write(join('dist/cjs', inDist), readFileSync(path))
  }
}
