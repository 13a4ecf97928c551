// Puts the code of a pool's thread into the module that starts it, so that it survives in a server's bundle.
import { bundle, write } from './bundle.js'

const THREADS = 'node:worker_threads'

export async function buildThreadProgram() {
  const output = { format: 'iife', globals: { [THREADS]: 'threads' }, codeSplitting: false, minify: true }
  const [{ code }] = await bundle('dist/node/workers-thread.js', output, { external: [THREADS] })
  const program = `import('${THREADS}').then((threads) => {\n${code}\n})`
  write('dist/node/thread-program.js', `export const THREAD_PROGRAM = ${JSON.stringify(program)}\n`)
}
