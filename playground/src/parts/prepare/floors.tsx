import { useState } from 'preact/hooks'
import { Button, ends, FileButton, type PanelProps, Row, Section, map as shownMap, TextField } from '../../kit.js'
import { withFiles } from '../open/actions.js'
import { chosenName } from './chosen-floor.js'
import { change, changeOrThrow } from './history.js'
import { Items } from './items.js'
import { freeName } from './places.js'

export function Floors({ map }: PanelProps) {
  const [typed, setTyped] = useState('')
  const { floors } = map
  const name = typed.trim() || freeName('Floor', floors, Math.max(1, floors.length))
  const add = async (content: 'copy' | 'empty' | File[]): Promise<void> => {
    await changeOrThrow(['addFloor', name, content, ends.value], { hasFiles: Array.isArray(content) })
    setTyped('')
    chosenName.value = shownMap.peek()?.floors.at(-1)
  }
  const remove = (floor: string) => () => change(['removeFloor', floor, ends.value])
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
        <FileButton onFiles={(files) => withFiles(files, add)}>Add a file</FileButton>
      </Row>
    </Section>
  )
}
