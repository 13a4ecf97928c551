import type { Shape } from 'wayfolk/draw'
import {
  defineSettings,
  Legend,
  Note,
  type PanelProps,
  type Part,
  Section,
  Segmented,
  Stats,
  Toggle,
  useAnswer,
  useEnds,
} from '../../kit.js'
import { Body, Mood } from './character.js'
import { Choice, Ways } from './choice.js'
import { codeOf } from './code.js'
import { Districts } from './districts.js'
import { Memory, Story } from './memory.js'
import { usePlayback } from './playback.js'
import { useScenery } from './scenery.js'
import { engine, layers, life, type Outing, type Portrait, trip } from './settings.js'
import './minds.css'

const PAGES = ['Body', 'Mood', 'Memory', 'Paint', 'Show']
/** The labels that `drawMind` gives to the marks which need explaining. */
const MARKS =
  /^(route|shortest route|region border|doorway|entrance|bend|border|(unknown|imagined) wall|link believed (open|shut))$/

const panel = defineSettings('minds', { page: PAGES[0] }, { page: (page) => PAGES.some((one) => one === page) })

function Panel({ map }: PanelProps) {
  const { districts, focalPoints, split } = layers.value
  const mind = [map.version, life.value]
  const choice = useAnswer(() => engine.choose(life.value, trip.value), [...mind, trip.value])
  const picture = useAnswer(
    () => engine.portray(life.value, { districts, focalPoints }, split),
    [...mind, districts, focalPoints, split],
  )
  const [outing, portrait, error] = [choice.value, picture.value, choice.error ?? picture.error]
  const playback = usePlayback(outing)
  useEnds()
  useScenery(portrait, outing, playback.walked)
  if (map.kind === 'voxel') {
    return (
      <Section title="Character">
        <Note tone="warning">A mind walks on flat floors, not in voxels. Open another map.</Note>
      </Section>
    )
  }
  const { page } = panel.value
  return (
    <>
      <Section title="Character">
        <Segmented label="Settings" options={PAGES} {...panel.bind('page')} />
        {page === 'Body' && <Body map={map} portrait={portrait} />}
        {page === 'Mood' && <Mood portrait={portrait} />}
        {page === 'Memory' && <Memory map={map} />}
        {page === 'Paint' && <Districts />}
        {page === 'Show' && <Shown portrait={portrait} />}
        {error !== undefined && <Note tone="error">{error}</Note>}
      </Section>
      {outing !== undefined && <Choice map={map} outing={outing} playback={playback} />}
      <Story map={map} portrait={portrait} />
      {outing !== undefined && <Ways map={map} outing={outing} />}
      {portrait !== undefined && (
        <Section title="Legend">
          <Legend colors={legendOf(portrait, outing)} />
        </Section>
      )}
    </>
  )
}

function Shown({ portrait }: { portrait?: Portrait }) {
  return (
    <>
      <Toggle label="Districts" {...layers.bind('districts')} />
      <Toggle label="Focal points" {...layers.bind('focalPoints')} />
      <Toggle label="Wrong beliefs" {...layers.bind('beliefs')} />
      <Toggle label="Shortest route" {...layers.bind('shortest')} />
      {portrait !== undefined && (
        <Stats
          values={{
            Regions: portrait.regionCount,
            Districts: portrait.districtCount,
            'Focal points': portrait.focalPointCount,
          }}
        />
      )}
    </>
  )
}

function legendOf({ drawing, mistakes }: Portrait, outing: Outing | undefined): Record<string, string> {
  const { beliefs, shortest, split } = layers.value
  const shown: Shape[] = [
    ...(outing?.shapes ?? []),
    ...((shortest && outing?.shortestShapes) || []),
    ...(beliefs && !split ? mistakes : []),
    ...drawing.shapes.filter(({ kind }) => kind === 'segments'),
  ]
  return Object.fromEntries(
    shown.flatMap((shape) => ('label' in shape && MARKS.test(shape.label ?? '') ? [[shape.label, shape.color]] : [])),
  )
}

export const minds: Part = {
  id: 'minds',
  title: 'Minds',
  Panel,
  code: () => codeOf(life.value, trip.value),
  drawing() {
    const { split: _, ...shown } = layers.value
    return engine.draw(life.value, trip.value, shown)
  },
}
