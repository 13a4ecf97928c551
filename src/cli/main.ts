#!/usr/bin/env node
import { EXIT, printNote } from './output.js'
import { runCommand } from './program.js'

for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may leave early. That is no fault, and the exit status stays that of the work.
    if (error.code === 'EPIPE') return
    if (stream === process.stdout) printNote(`wayfolk: Cannot write the output: ${error.message}.`)
    process.exit(EXIT.badInput)
  })
}

await runCommand(process.argv.slice(2))
