import { useState } from 'preact/hooks'
import { attempt, Button, Section } from '../../kit.js'
import { openExample } from '../open/actions.js'
import { FIRST_EXAMPLE } from './resume.js'
import { myMaps, openSaved, removeSaved, shownId } from './saving.js'

const WHEN = new Intl.DateTimeFormat('en-US', { month: 'short', day: 'numeric', hour: 'numeric', minute: 'numeric' })

export function MyMaps() {
  const [doomed, setDoomed] = useState<string | undefined>(undefined)
  if (myMaps.value.length === 0) return null
  const open = async ({ id, name }: { id: string; name: string }): Promise<void> => {
    if (!(await openSaved({ id }))) throw new Error(`${name} is no longer stored in this browser.`)
  }
  const remove = async (id: string): Promise<void> => {
    if (id === shownId.value) await openExample(FIRST_EXAMPLE)
    await removeSaved(id)
  }
  return (
    <Section title="My maps">
      <ul class="my-maps" aria-label="My maps">
        {myMaps.value.map((listing) => (
          <li key={listing.id}>
            <button
              type="button"
              class="my-map"
              aria-pressed={listing.id === shownId.value}
              onClick={() => attempt(() => open(listing))}
            >
              <span class="clipped">{listing.name}</span>
              {doomed !== listing.id && (
                <small>{listing.time === undefined ? 'Not stored' : WHEN.format(listing.time)}</small>
              )}
            </button>
            {doomed === listing.id ? (
              <>
                <Button onClick={() => remove(listing.id)}>Delete for good</Button>
                <Button quiet onClick={() => setDoomed(undefined)}>
                  Keep it
                </Button>
              </>
            ) : (
              <Button quiet icon="close" label={`Delete ${listing.name}`} onClick={() => setDoomed(listing.id)} />
            )}
          </li>
        ))}
      </ul>
    </Section>
  )
}
