import type { ComponentChildren } from 'preact'
import { useRef } from 'preact/hooks'
import { attempt } from '../shell/messages.js'
import { Button } from './button.js'
import type { IconName } from './icon.js'

interface FileButtonProps {
  /** May be async. If it fails, the error is shown. */
  onFiles(files: File[]): unknown
  children: ComponentChildren
  icon?: IconName
  primary?: boolean
}

export function FileButton({ onFiles, ...button }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null)
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])]
          // Otherwise choosing the same file again would be no change.
          currentTarget.value = ''
          if (files.length > 0) void attempt(() => onFiles(files))
        }}
      />
    </>
  )
}
