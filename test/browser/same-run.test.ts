import { expect, onTestFinished, test } from 'vitest'
import { digestsInNode, partingsOf, scriptOfRuns } from '../engines/engines.js'
import type { Digests } from '../engines/runs.js'
import { sharedBrowser } from './harness.js'

test('crowds, walkers, explorers, minds, a swarm and maps are the same to the bit in Chromium and in Node', async () => {
  const script = await scriptOfRuns()
  const page = await (await sharedBrowser()).newPage()
  onTestFinished(() => page.close())
  const [inChromium, inNode] = await Promise.all([page.evaluate<Digests>(script), digestsInNode(script)])
  expect(partingsOf(inNode, inChromium)).toEqual({})
  for (const digests of Object.values(inChromium)) expect(digests.length).toBeGreaterThan(10)
})
