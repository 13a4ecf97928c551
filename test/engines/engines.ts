// Makes one script of the runs and the library, and runs it in a thread of its own.
import { once } from 'node:events'
import { fileURLToPath } from 'node:url'
import { Worker } from 'node:worker_threads'
import { build, type Plugin, type Rolldown } from 'vite'
import type { Digests } from './runs.js'

/** An expression whose value is a promise of the runs' digests. */
export async function scriptOfRuns(plugins: Plugin[] = []): Promise<string> {
  const entry = fileURLToPath(new URL('runs.ts', import.meta.url))
  const [{ output }] = (await build({
    configFile: false,
    logLevel: 'error',
    plugins,
    build: { write: false, minify: false, lib: { entry, formats: ['iife'], name: 'runs' } },
  })) as Rolldown.RolldownOutput[]
  return `(() => { ${output[0].code}; return runs.digestsOfRuns() })()`
}

/** The `prelude` is called in the thread before the library loads. It can use nothing from outside itself. */
export async function digestsInNode(script: string, prelude = (): void => {}): Promise<Digests> {
  const code = `(${prelude})(); ${script}.then((digests) => require('node:worker_threads').parentPort.postMessage(digests))`
  const [digests] = await once(new Worker(code, { eval: true }), 'message')
  return digests
}

/** For each run that differs, the first checkpoint at which it does. */
export function partingsOf(one: Digests, other: Digests): Record<string, number> {
  const partings = (Object.keys(one) as (keyof Digests)[]).map((name) => {
    const longer = one[name].length > other[name].length ? one[name] : other[name]
    return [name, longer.findIndex((_, at) => one[name][at] !== other[name][at])] as const
  })
  return Object.fromEntries(partings.filter(([, at]) => at >= 0))
}

/** Has the library call the engine's own functions, to show that the runs would notice. */
export const WITH_NATIVE_MATH: Plugin = {
  name: 'native-math',
  transform: (code, id) =>
    id.endsWith('src/base/math.ts')
      ? code.replace(/export function (\w+)\(/g, (head, name) =>
          name in Math ? `export const ${name} = Math.${name}\nfunction unused_${name}(` : head,
        )
      : undefined,
}
