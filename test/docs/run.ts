import { execFile } from 'node:child_process'
import { COMMAND } from '../cli/run.js'

/** In milliseconds. A program that leaves a worker or a timer running never ends, which is a fault too. */
const PATIENCE = 50_000

/** Resolves to what went wrong, or to '' if it exited with 0. A server is stopped once it has given its address. */
function faultOf(file: string, args: string[], cwd: string, isServer = false): Promise<string> {
  return new Promise((resolve) => {
    const options = { cwd, timeout: PATIENCE, killSignal: 'SIGKILL', maxBuffer: 2 ** 26 } as const
    const child = execFile(file, args, options, (error, stdout, stderr) =>
      resolve(error === null ? '' : `Ended with ${error.code ?? error.signal}: ${stderr}${stdout.slice(-500)}`),
    )
    if (isServer) child.stdout?.once('data', () => child.kill('SIGINT'))
  })
}

export const runProgram = (folder: string): Promise<string> =>
  faultOf(process.execPath, ['--enable-source-maps', 'page.mjs'], folder)

export const WAYFOLK = /^(npx )?wayfolk\b/

/** Runs a line that starts with `wayfolk` in a shell. */
export const runCommand = (line: string, folder: string): Promise<string> =>
  faultOf(
    'sh',
    ['-c', `exec "$0" "$1" ${line.replace(WAYFOLK, '')}`, process.execPath, COMMAND],
    folder,
    /wayfolk play\b/.test(line),
  )
