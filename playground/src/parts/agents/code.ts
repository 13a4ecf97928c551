// The program is the text of the scripts that the engine runs, so the two cannot differ.
import colony from '../../../../examples/gatherers/colony.js?raw'
import { type Code, literal } from '../../kit.js'
import type { Order } from './protocol.js'
import expedition from './scripts/expedition.js?raw'
import settle from './scripts/settle.js?raw'
import survey from './scripts/survey.js?raw'
import traffic from './scripts/traffic.js?raw'
import { commanded, dropped } from './settings.js'

/** In seconds: the end of a run that has none of its own, counted from the last command. */
const RUN_TIME = { roam: 30, meet: 120, leave: 1800, stand: 60 }

export function codeOf(order: Order): Code {
  const { start: _, ...cast } = order.cast
  const options = literal(cast)
  const opening = `const survey = new Survey(world, start, ${cast.seed})`
  if (cast.kind === 'explorers') {
    return programOf(
      [survey, expedition],
      `${opening}
const expedition = new Expedition(survey, goals, ${options})
const { group } = expedition
const countOf = (state) => group.ids.filter((id) => group.agent(id).state === state).length
while (countOf('moving') > 0) expedition.step()
console.log(\`\${countOf('arrived')} of \${group.count} arrived in \${group.time.toFixed(1)} s\`)`,
    )
  }
  if (cast.kind === 'gatherers') {
    const drops = dropped.value.map(({ kind, position }) => `colony.addItem(${literal(kind)}, ${literal(position)})\n`)
    return programOf(
      [colony, survey, settle],
      `${opening}
const { colony } = settle(survey, ${options})
${drops.join('')}while (!colony.isDone) colony.step(0.05)
console.log('Gathered', Object.fromEntries(colony.stock))`,
    )
  }
  const commands = commanded.value.map(
    ({ tick, ids, ...command }) =>
      `while (traffic.ticks < ${tick}) traffic.step()\ntraffic.command(${literal(ids)}, ${literal(command)})\n`,
  )
  return programOf(
    [survey, traffic],
    `${opening}
const traffic = new Traffic(survey, goals, ${options})
const { group } = traffic
const { count } = group
${commands.join('')}const end = group.time + ${RUN_TIME[cast.errand]}
while (group.count > 0 && group.time < end) traffic.step()
console.log(\`\${count} agents, \${traffic.arrivals} arrivals in \${group.time.toFixed(1)} s\`)`,
  )
}

/** Joins modules into one program, without their imports, their opening remarks and their types. */
function programOf(scripts: readonly string[], ending: string): Code {
  const names = scripts.flatMap((text) => /^import \{ (.*) \} from 'wayfolk'/m.exec(text)?.[1].split(', ') ?? [])
  const bodies = scripts.map((text) =>
    text
      .replace(/^(\/\/|import ).*\n/gm, '')
      .replace(/^ *(\/\*\*|\*) @.*\n/gm, '')
      .replace(/ @(param|type) .* \*\//g, ' */')
      .replace(/^export /gm, '')
      .trim(),
  )
  return { imports: { wayfolk: [...new Set(names)] }, body: [...bodies, ending].join('\n\n') }
}
