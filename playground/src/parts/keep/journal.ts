// The edits that the database does not hold yet. They are noted before they run, so a reload at any moment can repeat them.
import { signal } from '@preact/signals'
import { newId } from '../../engine/floor-source.js'
import { map } from '../../kit.js'
import { readStored, writeStored } from '../../shell/tab-storage.js'

export interface JournalEntry {
  id: string
  opening: string | undefined
  /** A command of Prepare with its inputs. Nothing if they are no JSON. */
  edit: unknown[] | undefined
  /** The version of the map that first has it. */
  version?: number
}

const STORAGE_KEY = 'wayfolk-journal'

export const journal = signal<readonly JournalEntry[]>([])

/** What the page that was here before left unsaved. */
export function leftOver(): JournalEntry[] {
  const entries = readStored('sessionStorage', STORAGE_KEY)
  return Array.isArray(entries) ? entries : []
}

/** Notes an edit. Call the result once it has run, with whether it changed the map. */
export function noteEdit(edit: JournalEntry['edit']): (hasChanged: boolean) => void {
  const entry: JournalEntry = { id: newId(), opening: map.peek()?.source.opening, edit }
  write([...journal.peek(), entry])
  return (hasChanged) => {
    if (hasChanged) entry.version = map.peek()?.version
    else strikeOut([entry.id])
  }
}

/** The ids of the edits that a snapshot holds. */
export function editsUpTo(opening: string, version: number): string[] {
  return journal
    .peek()
    .flatMap((entry) => (entry.opening === opening && (entry.version ?? Infinity) <= version ? entry.id : []))
}

export function strikeOut(ids: readonly string[]): void {
  write(journal.peek().filter(({ id }) => !ids.includes(id)))
}

function write(entries: readonly JournalEntry[]): void {
  writeStored('sessionStorage', STORAGE_KEY, entries)
  journal.value = entries
}
