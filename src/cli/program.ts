import { createRequire } from 'node:module'
import { Command, CommanderError } from 'commander'
import { WayfolkError } from '../index.js'
import { addConvertCommand } from './convert.js'
import { addCrowdCommand } from './crowd.js'
import { addGuideCommand } from './guide.js'
import { addInfoCommand } from './info.js'
import { EXIT, printNote } from './output.js'
import { addPlayCommand } from './play.js'
import { addPublishCommand } from './publish.js'
import { addRouteCommand } from './route.js'
import { addSwarmCommand } from './swarm.js'
import { addTraceCommand } from './trace.js'
import { addWalkCommand } from './walk.js'

const { version, description } = createRequire(import.meta.url)('../../package.json') as Record<string, string>

/** By how commander's message begins. */
const ADVICE = {
  'unknown command': 'A command comes first, as in wayfolk route FILE. wayfolk --help lists them.',
  'too many arguments': 'Write a point without a space, as in --from 8,3, and quote a name that has one.',
}

function withAdvice(message: string): string {
  const found = Object.entries(ADVICE).find(([start]) => message.startsWith(`wayfolk: ${start}`))
  return found === undefined ? message : `${message}\n${found[1]}`
}

export function createProgram(): Command {
  // Commands inherit these settings, so they come first.
  const program = new Command('wayfolk')
    .description(description)
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: (text) => printNote(withAdvice(text.trimEnd().replace(/^error:/, 'wayfolk:'))) })
  addRouteCommand(program)
  addWalkCommand(program)
  addGuideCommand(program)
  addPublishCommand(program)
  addSwarmCommand(program)
  addCrowdCommand(program)
  addTraceCommand(program)
  addInfoCommand(program)
  addConvertCommand(program)
  addPlayCommand(program)
  return program
}

/** Prints the result or the mistake, and sets the process's exit status. */
export async function runCommand(args: readonly string[]): Promise<void> {
  try {
    await createProgram().parseAsync(args, { from: 'user' })
  } catch (error) {
    if (error instanceof WayfolkError) printNote(`wayfolk: ${error.message}`)
    // A fault of the program's own keeps its stack trace, but must not pass for "no route", as Node's status 1 would.
    else if (!(error instanceof CommanderError)) console.error(error)
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.done : EXIT.badInput
  }
}
