import type { ComponentChildren } from 'preact'
import { useRef } from 'preact/hooks'
import { attempt, Button } from '../../kit.js'
import { openFiles } from './actions.js'

export function FileButton({ primary, children }: { primary?: boolean; children: ComponentChildren }) {
  const input = useRef<HTMLInputElement>(null)
  return (
    <>
      <Button primary={primary} icon="open" onClick={() => input.current?.click()}>
        {children}
      </Button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])]
          // Otherwise choosing the same file again would be no change.
          currentTarget.value = ''
          if (files.length > 0) void attempt(() => openFiles(files))
        }}
      />
    </>
  )
}
