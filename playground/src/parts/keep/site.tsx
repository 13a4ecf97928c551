import { useState } from 'preact/hooks'
import { Button, defineSettings, Note, type PanelProps, Row, Section, Select, TextField } from '../../kit.js'
import { afterEdits } from '../prepare/history.js'
import { download } from './download.js'
import { stemOf } from './program.js'
import { engine } from './saving.js'

const settings = defineSettings('site', { title: '', from: '' })

/** The site in which visitors find their way, as `wayfolk publish` writes it. */
export function Site({ map }: PanelProps) {
  const [notes, setNotes] = useState<string[]>([])
  const isShared = (name: string): boolean => map.places.filter((place) => place.name === name).length > 1
  const names = map.places.map(({ name, position }) => (isShared(name) ? `${name} (${position.floor})` : name))
  const from = names.includes(settings.value.from) ? settings.value.from : ''
  const save = async (): Promise<void> => {
    const site = await afterEdits(() =>
      engine.site({ title: settings.value.title.trim() || undefined, from: from || undefined }),
    )
    download(site.zip, `${stemOf(map)}-site.zip`)
    setNotes(site.notes)
  }
  return (
    <Section title="A site for visitors">
      <TextField label="Title" placeholder="Find your way" {...settings.bind('title')} />
      <Select<string>
        label="Routes start at"
        options={[['', 'Where visitors say'], ...names.sort()]}
        value={from}
        onChange={(name) => settings.set({ from: name })}
      />
      <Row>
        <Button icon="keep" onClick={save}>
          Download the site
        </Button>
      </Row>
      {notes.map((note) => (
        <Note key={note} tone="warning">
          {note}
        </Note>
      ))}
      <Note>Unzip it and open index.html, or copy its files to any host.</Note>
    </Section>
  )
}
