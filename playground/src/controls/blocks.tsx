// The pieces that a panel is laid out with.
import type { ComponentChildren } from 'preact'
import type { Animation } from '../shell/animation.js'
import { inPageWords } from '../shell/wording.js'
import { Button } from './button.js'

interface Parent {
  children?: ComponentChildren
}

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16]

/** A titled group. A `folded` one opens on a click. */
export function Section({ title, folded, children }: Parent & { title: string; folded?: boolean }) {
  const body = <div class="stack">{children}</div>
  return folded ? (
    <details class="section">
      <summary>{title}</summary>
      {body}
    </details>
  ) : (
    <section class="section" aria-label={title}>
      <h2>{title}</h2>
      {body}
    </section>
  )
}

export function Row({ children }: Parent) {
  return <div class="row">{children}</div>
}

export function Note({ tone, children }: Parent & { tone?: 'good' | 'warning' | 'error' }) {
  return (
    <p class={`note ${tone ?? ''}`} role={tone && 'status'}>
      {typeof children === 'string' ? inPageWords(children) : children}
    </p>
  )
}

/** Figures by name. Each has the test id `stat-<name>`. */
export function Stats({ values }: { values: Readonly<Record<string, string | number>> }) {
  return (
    <dl class="stats">
      {Object.entries(values).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd data-testid={`stat-${name}`}>{typeof value === 'number' ? formatNumber(value) : value}</dd>
        </div>
      ))}
    </dl>
  )
}

/** Colors by what they mean. */
export function Legend({ colors }: { colors: Readonly<Record<string, string>> }) {
  return (
    <ul class="legend">
      {Object.entries(colors).map(([name, background]) => (
        <li key={name}>
          <span style={{ background }} />
          {name}
        </li>
      ))}
    </ul>
  )
}

export function Transport({ animation, onRestart }: { animation: Animation; onRestart?(): unknown }) {
  const { isPlaying, play, pause, step, speed, setSpeed } = animation
  return (
    <div class="transport">
      <Button primary icon={isPlaying ? 'pause' : 'play'} onClick={isPlaying ? pause : play}>
        {isPlaying ? 'Pause' : 'Play'}
      </Button>
      <Button icon="step" label="Step" onClick={step} />
      {onRestart !== undefined && <Button icon="restart" label="Restart" onClick={onRestart} />}
      <select aria-label="Speed" value={speed} onChange={({ currentTarget }) => setSpeed(Number(currentTarget.value))}>
        {SPEEDS.map((value) => (
          <option key={value} value={value}>{`${value}×`}</option>
        ))}
      </select>
    </div>
  )
}

const NUMBER_FORMATS = [2, 1, 0].map(
  (maximumFractionDigits) => new Intl.NumberFormat('en-US', { maximumFractionDigits }),
)

/** With fewer decimals the larger it is. */
export function formatNumber(value: number): string {
  return NUMBER_FORMATS[Math.abs(value) < 10 ? 0 : Math.abs(value) < 1000 ? 1 : 2].format(value)
}
