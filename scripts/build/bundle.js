import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { build } from 'rolldown'
import { root } from '../entry-points.js'

/** A script is read in the page's encoding, which need not be UTF-8. */
export const minify = { compress: true, mangle: true, codegen: { removeWhitespace: true, asciiOnly: true } }

/** The chunks of a bundle, the entry first. */
export async function bundle(input, output, options = {}) {
  const result = await build({ cwd: root, input, ...options, output: { strict: true, ...output }, write: false })
  return result.output
}

/** `path` is from the root. */
export function write(path, text) {
  mkdirSync(dirname(join(root, path)), { recursive: true })
  writeFileSync(join(root, path), text)
}
