import { availableParallelism } from 'node:os'
import { defineConfig } from 'vitest/config'

// By default one core would be left idle.
const shared = { maxWorkers: availableParallelism() }
const inBrowser = {
  // One browser keeps several cores busy.
  fileParallelism: false,
  testTimeout: 120_000,
  hookTimeout: 60_000,
  expect: { poll: { timeout: 30_000 } },
}

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          ...shared,
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: ['test/data/**', 'test/browser/**', 'test/examples/**'],
          testTimeout: 60_000,
        },
      },
      { test: { ...shared, name: 'data', include: ['test/data/**/*.test.ts'], testTimeout: 600_000 } },
      { test: { ...inBrowser, name: 'browser', include: ['test/browser/**/*.test.ts'] } },
      { test: { ...inBrowser, name: 'examples', include: ['test/examples/**/*.test.ts'] } },
    ],
  },
})
