// Starts the Chromium that tests and scripts drive: the one that CHROMIUM names, or else the first on PATH.
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright-core'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome']
const OFFLINE = ['--disable-quic', '--disable-background-networking', '--disable-component-update']
/** WebGL in software, so that no graphics card is needed. */
const SOFTWARE_WEBGL = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader']

export function launchChromium({ webGl = false } = {}) {
  const folders = (process.env.PATH ?? '').split(delimiter)
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync)
  const executablePath = process.env.CHROMIUM || onPath
  if (!executablePath) throw new Error('There is no chromium on PATH. Install it, or give its path in CHROMIUM.')
  return chromium.launch({ executablePath, args: [...OFFLINE, ...(webGl ? SOFTWARE_WEBGL : ['--disable-gpu'])] })
}
