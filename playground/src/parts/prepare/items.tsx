import type { ComponentChildren } from 'preact'
import { useState } from 'preact/hooks'
import { Button } from '../../kit.js'

/** A tile map can have thousands of places or links. */
export const ROWS_AT_ONCE = 50

export interface Item {
  name: string
  detail?: string
  control?: ComponentChildren
  onRemove?(): unknown
}

export function Items({ label, items }: { label: string; items: readonly Item[] }) {
  const [count, setCount] = useState(ROWS_AT_ONCE)
  if (items.length === 0) return null
  return (
    <>
      <ul class="prepare-items" aria-label={label}>
        {items.slice(0, count).map(({ name, detail, control, onRemove }, at) => (
          <li class="prepare-item" key={at}>
            <span class="prepare-name" title={[name, detail].join(' ')}>
              {name} {detail !== undefined && <small>{detail}</small>}
            </span>
            {control}
            {onRemove !== undefined && <Button quiet icon="close" label={`Remove ${name}`} onClick={onRemove} />}
          </li>
        ))}
      </ul>
      {items.length > count && (
        <Button quiet onClick={() => setCount(count + ROWS_AT_ONCE)}>{`Show more of ${items.length}`}</Button>
      )}
    </>
  )
}
