import { formatLength, formatNumber, type MapInfo, Note, type PanelProps, Section, Stats } from '../../kit.js'
import type { Finding } from './commands.js'
import { titleOf } from './settings.js'

function figuresOf({ route, nodes, milliseconds }: Finding, map: MapInfo): Record<string, string> {
  const shown = (units: number | null): string => (units === null ? '–' : formatLength(units, map))
  return {
    Length: shown(route.length),
    Cost: shown(route.cost),
    Nodes: `${nodes.isLeast ? 'Over ' : ''}${formatNumber(nodes.count)}`,
    Time: milliseconds === undefined ? '–' : formatTime(milliseconds),
  }
}

function formatTime(milliseconds: number): string {
  if (milliseconds >= 1000) return `${(milliseconds / 1000).toFixed(1)} s`
  return `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`
}

export function Figures({ findings, map }: PanelProps & { findings: Finding[] }) {
  const columns = findings.map((finding) => figuresOf(finding, map))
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
      <Steps label="Directions" texts={steps} count={stepCount} />
      {stepCount === 0 && <Note>There is no route to follow.</Note>}
    </Section>
  )
}

/** `texts` are the first of `count` steps. */
export function Steps({ label, texts, count }: { label: string; texts: string[]; count: number }) {
  return (
    <>
      <ol class="list" aria-label={label}>
        {texts.map((text, at) => (
          <li key={at}>{text}</li>
        ))}
      </ol>
      {count > texts.length && <Note>{`And ${formatNumber(count - texts.length)} more.`}</Note>}
    </>
  )
}
