import { formatNumber, Note, Section, Stats } from '../../kit.js'
import type { Finding } from './commands.js'
import { titleOf } from './settings.js'

function figuresOf({ route, milliseconds }: Finding): Record<string, string> {
  const shown = (value: number | null): string => (value === null ? '–' : formatNumber(value))
  return {
    Length: shown(route.length),
    Cost: shown(route.cost),
    Nodes: shown(route.expanded),
    Time:
      milliseconds >= 1000
        ? `${(milliseconds / 1000).toFixed(1)} s`
        : `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`,
  }
}

export function Figures({ findings }: { findings: Finding[] }) {
  const columns = findings.map(figuresOf)
  if (columns.length === 1) return <Stats values={columns[0]} />
  return (
    <table class="table" aria-label="Comparison">
      <thead>
        <tr>
          <td />
          {findings.map(({ options }, at) => (
            <th key={at} scope="col">
              {titleOf(options)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {Object.keys(columns[0]).map((name) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            {columns.map((figures, at) => (
              <td key={at}>{figures[name]}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )
}

export function Directions({ finding: { steps, stepCount } }: { finding: Finding }) {
  return (
    <Section title="Directions" folded>
      <ol class="list" aria-label="Directions">
        {steps.map((text, at) => (
          <li key={at}>{text}</li>
        ))}
      </ol>
      {stepCount === 0 && <Note>There is no route to follow.</Note>}
      {stepCount > steps.length && <Note>{`And ${formatNumber(stepCount - steps.length)} more.`}</Note>}
    </Section>
  )
}
