import { tmpdir } from 'node:os'
import { expect, test } from 'vitest'
import { wayfolk } from './run.js'

test.concurrent.each([
  ['maze.png', /unknown command 'maze.png'[\s\S]*wayfolk route FILE/],
  ['route maze.png --from 1 2', /too many arguments[\s\S]*without a space, as in --from 8,3/],
])('wayfolk %s says how to write it', async (line, advice) => {
  expect(await wayfolk(line.split(' '), tmpdir())).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(advice),
  })
})
