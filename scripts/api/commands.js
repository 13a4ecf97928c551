// The reference page of the command, from the same texts as its --help.
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { root } from '../entry-points.js'

const HEAD = `<!-- Generated from the command's help by \`npm run api\`. -->

# The command's flags

\`wayfolk COMMAND --help\` prints the same. [The manual](../command.md) has examples.`

const escaped = (text) => text.replace(/[\\|<*_~]/g, '\\$&')
const titleOf = (heading) => heading.replace(/:$/, '')
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^a-z ]/g, '')
    .replaceAll(' ', '-')

function tableOf(kind, rows) {
  const lines = rows.map(([name, meaning]) => `| \`${name}\` | ${escaped(meaning)} |`)
  return rows.length === 0 ? [] : [[`| ${kind} | Meaning |`, '| --- | --- |', ...lines].join('\n')]
}

/** The page by its path from the root. Groups of flags that commands share stand once, at its end. */
export async function makeCommandPage() {
  const { createProgram } = await import(pathToFileURL(join(root, 'dist', 'cli', 'program.js')).href)
  const program = createProgram()
  const help = program.createHelp()
  const rowOf = (option) => [option.flags, help.optionDescription(option)]
  const optionsIn = (command, heading) =>
    command.options.filter(({ hidden, helpGroupHeading }) => !hidden && helpGroupHeading === heading)

  const groups = new Map()
  for (const option of program.commands.flatMap(({ options }) => options)) {
    const { hidden, helpGroupHeading: heading } = option
    if (!hidden && heading !== undefined) groups.set(heading, (groups.get(heading) ?? new Map()).set(...rowOf(option)))
  }

  function sectionOf(command) {
    const shared = [...groups].flatMap(([heading, all]) => {
      const taken = optionsIn(command, heading)
      const only = taken.length < all.size ? `: only ${taken.map(({ long }) => `\`${long}\``).join(', ')}` : ''
      return taken.length === 0 ? [] : [`- [${titleOf(heading)}](#${anchorOf(heading)})${only}`]
    })
    const args = command.registeredArguments.map((argument) => [argument.name(), argument.description])
    return [
      `## ${command.name()}`,
      `\`${help.commandUsage(command)}\`: ${escaped(command.description())}.`,
      ...tableOf('Argument', args),
      ...tableOf('Flag', optionsIn(command, undefined).map(rowOf)),
      ...(shared.length === 0 ? [] : ['It also takes these groups of flags:', shared.join('\n')]),
    ]
  }

  const sharedSections = [...groups].flatMap(([heading, rows]) => [
    `## ${titleOf(heading)}`,
    ...tableOf('Flag', [...rows]),
  ])
  return ['docs/api/command.md', `${[HEAD, ...program.commands.flatMap(sectionOf), ...sharedSections].join('\n\n')}\n`]
}
