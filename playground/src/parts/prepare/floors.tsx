import { useRef, useState } from 'preact/hooks'
import { Button, ends, type PanelProps, Row, Section, TextField } from '../../kit.js'
import { engine } from './engine.js'
import { change } from './history.js'
import { Items } from './items.js'
import { freeName } from './places.js'

export function Floors({ map }: PanelProps) {
  const [typed, setTyped] = useState('')
  const picker = useRef<HTMLInputElement>(null)
  const { floors } = map
  const name = typed.trim() || freeName('Floor', floors, Math.max(1, floors.length))
  const add = async (content: 'copy' | 'empty' | File[]): Promise<void> => {
    if (await change(() => engine.addFloor(name, content, ends.value))) setTyped('')
  }
  const remove = (floor: string) => () => change(() => engine.removeFloor(floor, ends.value))
  return (
    <Section title="Floors">
      <Items
        label="Floors"
        items={floors.map((floor) => ({ name: floor, onRemove: floors.length > 1 ? remove(floor) : undefined }))}
      />
      <TextField label="New floor" placeholder={name} value={typed} onChange={setTyped} />
      <Row>
        <Button onClick={() => add('empty')}>Add empty</Button>
        <Button onClick={() => add('copy')}>Add a copy</Button>
        <Button onClick={() => picker.current?.click()}>Add a file</Button>
      </Row>
      <input
        ref={picker}
        type="file"
        hidden
        multiple
        aria-label="A floor's file"
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])]
          currentTarget.value = ''
          if (files.length > 0) void add(files)
        }}
      />
    </Section>
  )
}
