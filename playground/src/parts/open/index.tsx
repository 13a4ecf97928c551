import './open.css'
import {
  app,
  Button,
  defineSettings,
  FileButton,
  latestOnly,
  Note,
  NumberField,
  type PanelProps,
  type Part,
  Row,
  Section,
  Slider,
} from '../../kit.js'
import { MyMaps } from '../keep/my-maps.js'
import { afterEdits } from '../prepare/history.js'
import { OwnMap } from '../prepare/how-read.js'
import { engine, openExample, openFiles } from './actions.js'
import { listenForMaps, openClipboard } from './drop-and-paste.js'
import { Gallery } from './gallery.js'
import { type MazeSettings, nameOfMaze } from './maze-name.js'
import { Strollers } from './strollers.js'

const maze = defineSettings<MazeSettings>('maze', { columns: 18, rows: 12, loops: 20, turn: 0, seed: 1 })
const empty = defineSettings('empty', { columns: 48, rows: 32 })

/** On a larger map the wanderers would be specks, and slow to set out. */
const MOST_CELLS_TO_WANDER = 2 ** 20
const LONGEST_SIDE = { maze: 500, empty: 4096 }

const showMaze = latestOnly(() => openExample(nameOfMaze(maze.value)))

function Panel({ map }: PanelProps) {
  const { example } = map.source
  const canWander = example !== undefined && map.size.columns * map.size.rows <= MOST_CELLS_TO_WANDER
  return (
    <>
      <Section title="Your own map">
        <Row>
          <FileButton primary icon="open" onFiles={openFiles}>
            Choose files
          </FileButton>
          <Button icon="copy" onClick={openClipboard}>
            Paste
          </Button>
        </Row>
        <Note>
          Or drop it anywhere: a picture, a floor plan, a PDF or a DXF, or a Tiled, LDtk, ROS, GeoJSON or text map.
        </Note>
      </Section>
      <MyMaps />
      {example === undefined && <OwnMap map={map} />}
      <Section title="Examples">
        <Gallery chosen={example} />
        {canWander && <Strollers key={map.id} example={example} />}
      </Section>
      <MazeSection isShown={example?.startsWith('maze-') === true} />
      <EmptySection />
    </>
  )
}

/** While a generated maze is on screen, it follows the settings. */
function MazeSection({ isShown }: { isShown: boolean }) {
  const bind = (key: keyof MazeSettings) => ({
    value: maze.value[key],
    step: 1,
    onChange(value: number): void {
      maze.set({ [key]: value })
      if (isShown) showMaze()
    },
  })
  const generate = (): void => {
    if (isShown) maze.set({ seed: maze.value.seed + 1 })
    showMaze()
  }
  return (
    <Section title="Generate a maze" folded>
      <NumberField label="Corridors across" min={2} max={LONGEST_SIDE.maze} {...bind('columns')} />
      <NumberField label="Corridors down" min={2} max={LONGEST_SIDE.maze} {...bind('rows')} />
      <Slider label="Loops" min={0} max={100} format={(value) => `${value}%`} {...bind('loops')} />
      <Slider label="Turn" min={0} max={45} format={(value) => `${value}°`} {...bind('turn')} />
      <NumberField label="Seed" min={0} max={2 ** 31 - 1} {...bind('seed')} />
      <Button onClick={generate}>{isShown ? 'Generate another' : 'Generate'}</Button>
    </Section>
  )
}

function EmptySection() {
  const start = async (): Promise<void> => {
    await afterEdits(() => engine.openEmpty(empty.value.columns, empty.value.rows))
    app.set({ tab: 'prepare' })
  }
  return (
    <Section title="Draw on an empty map" folded>
      <NumberField label="Columns" min={2} max={LONGEST_SIDE.empty} step={1} {...empty.bind('columns')} />
      <NumberField label="Rows" min={2} max={LONGEST_SIDE.empty} step={1} {...empty.bind('rows')} />
      <Button onClick={start}>Start drawing</Button>
    </Section>
  )
}

export const open: Part = { id: 'open', title: 'Open', Panel, keepsPanel: true, start: listenForMaps }
