import type { ComponentType } from 'preact'
import type { Drawing } from 'wayfolk/draw'
import type { MapInfo } from '../engine/protocol.js'

/** A piece of a Node program. `world`, `start` and `goals` are defined before it. */
export interface Code {
  /** Names by entry point, such as `{ wayfolk: ['findRoute'] }`. */
  imports: Record<string, string[]>
  body: string
}

export interface PanelProps {
  map: MapInfo
}

export interface Part {
  id: 'open' | 'prepare' | 'route' | 'swarm' | 'minds' | 'agents' | 'keep'
  title: string
  /** Mounted while its tab is chosen and there is a map, and anew for each new map unless `keepsPanel`. */
  Panel: ComponentType<PanelProps>
  keepsPanel?: boolean
  /** Called once when the page loads, in the order of the tabs, each after the last has settled. */
  start?(): void | Promise<void>
  /** The program that does what this part shows. */
  code?(): Code
  /** What this part shows, with the map, for export. */
  drawing?(): Promise<Drawing>
}

/** A JSON value as it is written in a program. */
export function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`
  if (typeof value === 'string') return /^[\w .#/-]*$/.test(value) ? `'${value}'` : JSON.stringify(value)
  if (typeof value !== 'object' || value === null) return String(value)
  const fields = Object.entries(value)
    .filter(([, field]) => field !== undefined)
    .map(([key, field]) => `${/^[a-z]\w*$/i.test(key) ? key : literal(key)}: ${literal(field)}`)
  return fields.length === 0 ? '{}' : `{ ${fields.join(', ')} }`
}
