// Puts the code of a published site's page into a module, so that writing a site needs no file system.
import { bundle, minify, write } from './bundle.js'

export async function buildSiteScript() {
  const output = { format: 'iife', codeSplitting: false, minify }
  const [{ code }] = await bundle('dist/site/page/main.js', output, { platform: 'browser' })
  write('dist/site/site-script.js', `export const SITE_SCRIPT = ${JSON.stringify(code)}\n`)
}
