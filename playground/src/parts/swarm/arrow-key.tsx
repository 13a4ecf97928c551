import type { ArrowColor } from 'wayfolk'
import { formatNumber } from '../../kit.js'

/** The map's own figures: an open arrow, a solid one, and a bar. */
const ARROWS = [
  { name: 'green', meaning: 'Unexplored', color: '#15a34a', path: 'M2 7h17M13 2l6 5-6 5' },
  { name: 'yellow', meaning: 'Being explored, or the way on', color: '#eab000', path: 'M5 2l14 5-14 5z' },
  { name: 'red', meaning: 'Dead end or loop', color: '#dc2626', path: 'M2 7h15M17 2v10' },
] as const

export function ArrowKey({ counts }: { counts: Record<ArrowColor, number> }) {
  return (
    <ul class="arrow-key" aria-label="The markers' arrows">
      {ARROWS.map(({ name, meaning, color, path }) => (
        <li key={name}>
          <svg viewBox="0 0 22 14" role="img" aria-label={name}>
            <path d={path} stroke={color} fill={name === 'yellow' ? color : 'none'} />
          </svg>
          {meaning}
          <span data-testid={`arrows-${name}`}>{formatNumber(counts[name])}</span>
        </li>
      ))}
    </ul>
  )
}
