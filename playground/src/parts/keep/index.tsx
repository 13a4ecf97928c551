import './keep.css'
import { effect } from '@preact/signals'
import {
  app,
  Button,
  defineSettings,
  ends,
  FileButton,
  Note,
  notify,
  type PanelProps,
  type Part,
  Row,
  Section,
  Select,
  Toggle,
  useAnswer,
  useBackdrop,
} from '../../kit.js'
import { openFiles } from '../open/actions.js'
import { afterEdits } from '../prepare/history.js'
import { download } from './download.js'
import { linkTo } from './links.js'
import { DRAW_THE_MAP, isMadeByCode, programOf, stemOf } from './program.js'
import { resume } from './resume.js'
import { engine, storage } from './saving.js'
import { Site } from './site.js'

/** `part` is the id of the one that is exported: at first, the one that was last in view. */
const settings = defineSettings('keep', { part: 'open', includesMap: true })

/** In characters. A program that includes its map can run to megabytes. */
const LONGEST_PREVIEW = 4000

const STORAGE_NOTES = {
  saving: 'Saving in this browser…',
  saved: 'Saved in this browser. A reload keeps your work.',
  failed: 'This browser will not store this map, so a reload loses it. Save it as a file, or delete other maps.',
  deleted: 'This map was deleted in another tab, so a reload loses it. An edit stores it again.',
}

type Subject = PanelProps & { part: Part }

/** The part that keeps what the others show. */
export function keepOf(parts: readonly Part[]): Part {
  function Panel({ map }: PanelProps) {
    const part = parts.find(({ id }) => id === settings.value.part) ?? parts[0]
    const choices = parts.map(({ id, title }) => [id, id === 'open' ? 'The map alone' : title] as const)
    const save = async (): Promise<void> =>
      download(await afterEdits(() => engine.savedFile(ends.value)), `${stemOf(map)}.wayfolk.json`)
    return (
      <>
        <Section title="Map">
          <Row>
            <Button primary icon="keep" onClick={save}>
              Save as a file
            </Button>
            <FileButton icon="open" onFiles={openFiles}>
              Open a file
            </FileButton>
          </Row>
          <Note tone={storage.value === 'failed' || storage.value === 'deleted' ? 'warning' : undefined}>
            {STORAGE_NOTES[storage.value]}
          </Note>
        </Section>
        <Section title="Share">
          <Select<string>
            label="What"
            options={choices}
            value={part.id}
            onChange={(id) => settings.set({ part: id })}
          />
          <Pictures key={part.id} map={map} part={part} />
          <Link map={map} part={part} />
        </Section>
        {map.kind !== 'voxel' && <Site map={map} />}
        <Program map={map} part={part} />
      </>
    )
  }
  const start = (): Promise<void> => {
    followTheTab()
    return resume()
  }
  return { id: 'keep', title: 'Keep', Panel, start }
}

function followTheTab(): void {
  effect(() => {
    const { tab } = app.value
    if (tab !== 'keep') settings.set({ part: tab })
  })
}

/** The stage shows the very drawing that is exported. */
function Pictures({ map, part }: Subject) {
  const { value: drawing, error } = useAnswer(() => part.drawing?.(), [map.version])
  useBackdrop(drawing)
  const isWaiting = part.drawing !== undefined && drawing === undefined && error === undefined
  const save = async (format: 'png' | 'svg'): Promise<void> =>
    download(await engine.picture(format, drawing), `${stemOf(map)}-${drawing ? part.id : 'drawing'}.${format}`)
  return (
    <>
      <Row>
        <Button disabled={isWaiting} onClick={() => save('png')}>
          Export PNG
        </Button>
        <Button disabled={isWaiting} onClick={() => save('svg')}>
          Export SVG
        </Button>
      </Row>
      {error !== undefined && <Note tone="warning">{`Only the map can be exported. ${error}`}</Note>}
    </>
  )
}

function Link({ map, part }: Subject) {
  const { value } = useAnswer(async () => ({ link: await linkTo(map, part.id) }), [map.version, part])
  const link = value?.link
  if (value !== undefined && link === undefined) return <Note>This map is too large for a link. Share its file.</Note>
  return (
    <div class="link">
      <input
        type="text"
        readOnly
        aria-label="Link"
        value={link ?? ''}
        onFocus={(event) => event.currentTarget.select()}
      />
      <Button icon="copy" disabled={link === undefined} onClick={() => copy(link ?? '', 'link')}>
        Copy link
      </Button>
    </div>
  )
}

function Program({ map, part }: Subject) {
  const includesMap = settings.value.includesMap && !isMadeByCode(map)
  const { value: program = '', error } = useAnswer(async () => {
    const worldFile = includesMap ? new TextDecoder().decode(await engine.worldFile()) : undefined
    return programOf(map, ends.value, part.code?.() ?? DRAW_THE_MAP, worldFile)
  }, [map.version, part, includesMap])
  return (
    <Section title="Code">
      {!isMadeByCode(map) && <Toggle label="Include the map" {...settings.bind('includesMap')} />}
      {error !== undefined && <Note tone="warning">{error}</Note>}
      <textarea
        class="program"
        readOnly
        aria-label="Program"
        wrap="off"
        value={program.length > LONGEST_PREVIEW ? `${program.slice(0, LONGEST_PREVIEW)}…` : program}
      />
      <Row>
        <Button icon="copy" disabled={program === ''} onClick={() => copy(program, 'program')}>
          Copy as code
        </Button>
        <Button disabled={program === ''} onClick={() => download(new Blob([program]), `${stemOf(map)}.mjs`)}>
          Download
        </Button>
      </Row>
      <Note>It runs in Node, where wayfolk is installed.</Note>
    </Section>
  )
}

async function copy(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text)
  } catch (cause) {
    throw new Error(`The browser did not let the page copy the ${what}. Allow it to use the clipboard.`, { cause })
  }
  notify(`The ${what} is on the clipboard.`)
}
