// The parts' settings: plain JSON, kept over a reload and carried by links.
import { batch, signal } from '@preact/signals'
import { isFromLaterRelease, SAVED_VERSIONS } from './saved-version.js'
import { readStored, writeStored } from './tab-storage.js'

export interface Settings<Values> {
  /** A component that reads this is drawn again when it changes. */
  readonly value: Readonly<Values>
  readonly defaults: Readonly<Values>
  set(changes: Partial<Values>): void
  /** A control's `value` and `onChange`. */
  bind<Key extends keyof Values>(key: Key): { value: Values[Key]; onChange: (value: Values[Key]) => void }
}

/** By part, the settings that differ from their defaults. */
export type SavedSettings = Record<string, Record<string, unknown>>

/** For a setting with more to it than its default's type: whether a value from storage or a link is usable. */
type Checks<Values> = { [Key in keyof Values]?: (value: unknown) => boolean }

const STORAGE_KEY = 'wayfolk-settings'
/** In milliseconds, so that a drag does not write to storage at every move. */
const SAVE_DELAY = 150

const stores = new Map<string, { changes(): Record<string, unknown>; load(saved: unknown): void }>()
/** A reload keeps this tab's own settings. A new tab gets those that were last changed in any. */
const storedParts = partsIn('sessionStorage') ?? partsIn('localStorage') ?? {}
const changed = new Set<string>()
let timer: ReturnType<typeof setTimeout> | undefined

export function defineSettings<Values extends object>(
  name: string,
  defaults: Values,
  checks: Checks<Values> = {},
): Settings<Values> {
  const keys = Object.keys(defaults) as (keyof Values & string)[]
  const read = (saved: unknown): Values => {
    const values = { ...defaults }
    if (!isRecord(saved)) return values
    for (const key of keys) {
      const isUsable = checks[key] ?? ((value) => defaults[key] === null || kindOf(value) === kindOf(defaults[key]))
      if (key in saved && isUsable(saved[key])) values[key] = saved[key] as Values[typeof key]
    }
    return values
  }
  const values = signal(read(storedParts[name]))
  const replace = (next: Values): void => {
    values.value = next
    changed.add(name)
    clearTimeout(timer)
    timer = setTimeout(writeStorage, SAVE_DELAY)
  }
  const differs = (key: keyof Values): boolean => JSON.stringify(values.value[key]) !== JSON.stringify(defaults[key])
  stores.set(name, {
    changes: () => Object.fromEntries(keys.filter(differs).map((key) => [key, values.value[key]])),
    load: (saved) => replace(read(saved)),
  })
  return {
    get value() {
      return values.value
    },
    defaults,
    set: (changes) => replace({ ...values.peek(), ...changes }),
    bind: (key) => ({ value: values.value[key], onChange: (value) => replace({ ...values.peek(), [key]: value }) }),
  }
}

export function saveSettings(): SavedSettings {
  const entries = [...stores].map(([name, store]) => [name, store.changes()] as const)
  return Object.fromEntries(entries.filter(([, changes]) => Object.keys(changes).length > 0))
}

/** Sets every part's settings. What is missing or unusable goes back to its default. */
export function loadSettings(saved: unknown): void {
  batch(() => {
    for (const [name, store] of stores) store.load(isRecord(saved) ? saved[name] : undefined)
  })
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return kindOf(value) === 'object'
}

export function isPoint(value: unknown): boolean {
  return isRecord(value) && Number.isFinite(value.x) && Number.isFinite(value.y)
}

/** A check that a setting is one of some labeled choices. */
export function oneOf(choices: readonly (readonly [unknown, string])[]): (value: unknown) => boolean {
  return (value) => choices.some(([choice]) => choice === value)
}

function kindOf(value: unknown): string {
  return value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value
}

function partsIn(area: 'sessionStorage' | 'localStorage'): Record<string, unknown> | undefined {
  const stored = readStored(area, STORAGE_KEY)
  return isRecord(stored) && !isFromLaterRelease('settings', stored.version) && isRecord(stored.parts)
    ? stored.parts
    : undefined
}

function writeStorage(): void {
  timer = undefined
  const [version, own] = [SAVED_VERSIONS.settings, saveSettings()]
  writeStored('sessionStorage', STORAGE_KEY, { version, parts: own })
  const shared = readStored('localStorage', STORAGE_KEY)
  if (isRecord(shared) && isFromLaterRelease('settings', shared.version)) return
  const parts = { ...partsIn('localStorage'), ...Object.fromEntries([...changed].map((name) => [name, own[name]])) }
  writeStored('localStorage', STORAGE_KEY, { version, parts })
  changed.clear()
}

addEventListener('pagehide', () => timer !== undefined && writeStorage())
