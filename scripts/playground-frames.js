// Measures the frame rate of a roaming crowd in the built playground, in headless Chromium without a GPU.
// Usage: node scripts/playground-frames.js [agents] [folder of the build]

import { serve } from '../dist/cli/play-server.js'
import { gatherSite } from '../dist/cli/play-site.js'
import { launchChromium } from './chromium.js'

const [agents = '5000', build = 'dist/playground'] = process.argv.slice(2)
/** In milliseconds. */
const [WARM_UP, SAMPLE] = [3000, 8000]

const server = await serve(await gatherSite(build), 0)
const browser = await launchChromium()
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } })
  const settings = JSON.stringify({ app: { tab: 'agents' }, agents: { count: Number(agents) } })
  await page.goto(`${server.url}#${new URLSearchParams({ example: 'hall', settings })}`)
  const count = await page.getByTestId('stat-Agents').innerText()
  await page.waitForTimeout(WARM_UP)
  const { frames, seconds, simulated } = await page.evaluate(async (sample) => {
    const clock = () => Number.parseFloat(document.querySelector('[data-testid=stat-Time]').textContent)
    // The stage resets a canvas once for each time that it paints it.
    const context = document.querySelector('canvas[data-layer=overlay]').getContext('2d')
    const reset = context.reset.bind(context)
    let frames = 0
    context.reset = () => {
      frames++
      reset()
    }
    const [start, before] = [performance.now(), clock()]
    await new Promise((done) => setTimeout(done, sample))
    return { frames, seconds: (performance.now() - start) / 1000, simulated: clock() - before }
  }, SAMPLE)
  const pace = (simulated / seconds).toFixed(2)
  console.log(`${count} agents: ${(frames / seconds).toFixed(1)} frames a second, at ${pace} times the clock's pace`)
} finally {
  await browser.close()
  server.close()
}
