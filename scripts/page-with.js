import { fileURLToPath } from 'node:url'
import { build } from 'vite'

/** A blank page on which one of the built entry points, such as `formats`, is a global of that name. */
export async function pageWith(browser, name, options) {
  const lib = { entry: fileURLToPath(new URL(`../dist/${name}/index.js`, import.meta.url)), name, formats: ['iife'] }
  const [{ output }] = await build({ configFile: false, logLevel: 'error', build: { write: false, lib } })
  const page = await browser.newPage(options)
  await page.addScriptTag({ content: output[0].code })
  return page
}
