import { execFile } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { IS_QUICK } from '../support/depth.js'

export const COMMAND = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url))

interface Outcome {
  status: unknown
  stdout: string
  stderr: string
}

let lastRun: Promise<unknown> = Promise.resolve()

/** Runs the built command. A quick run takes its source in this process, since starting one takes longer than most commands. */
export function wayfolk(args: readonly string[], cwd: string): Promise<Outcome> {
  // The page that `play` serves lies beside the built command.
  if (!IS_QUICK || args[0] === 'play') return runBuilt(args, cwd)
  // Commands share this process's folder and streams, so they take turns.
  const outcome = lastRun.then(() => runHere(args, cwd))
  lastRun = outcome.catch(() => undefined)
  return outcome
}

function runBuilt(args: readonly string[], cwd: string): Promise<Outcome> {
  return new Promise((resolve) => {
    execFile(process.execPath, [COMMAND, ...args], { cwd, maxBuffer: 2 ** 26 }, (error, stdout, stderr) =>
      resolve({ status: error === null ? 0 : error.code, stdout, stderr }),
    )
  })
}

async function runHere(args: readonly string[], cwd: string): Promise<Outcome> {
  const { runCommand } = await import('../../src/cli/program.js')
  const { stdout, stderr } = process
  const [home, writeOut, writeError] = [process.cwd(), stdout.write, stderr.write]
  const [printed, notes]: unknown[][] = [[], []]
  process.chdir(cwd)
  stdout.write = (text) => printed.push(text) > 0
  stderr.write = (text) => notes.push(text) > 0
  try {
    await runCommand(args)
    return { status: process.exitCode ?? 0, stdout: printed.join(''), stderr: notes.join('') }
  } finally {
    process.chdir(home)
    stdout.write = writeOut
    stderr.write = writeError
    process.exitCode = undefined
  }
}
