import { useState } from 'preact/hooks'
import { attempt, Button, ends, Note, Row, Section, Segmented, useBackdrop, useTool } from '../../kit.js'
import { type ChosenFloor, FloorChoice } from './chosen-floor.js'
import type { Picking } from './colors.js'
import { engine } from './engine.js'
import { change } from './history.js'
import { Notes } from './how-read.js'
import { PictureOptions } from './picture-options.js'
import { PictureView } from './picture-view.js'
import { useReading } from './reading.js'
import { STAGES, settings } from './settings.js'
import { TracedStage } from './stages.js'
import { WhatBlocks } from './what-blocks.js'

const CAPTIONS = {
  picture: 'The picture as it was opened.',
  mask: 'Every cell is wall, ground or a terrain.',
  flood: 'All that can be reached from the start. Drag it to look for leaks.',
  outline: 'The exact edge of the free space.',
  walls: 'The outline as few straight lines, in alternating colors.',
}

/** How the picture becomes walls, and each stage on the way. */
export function Walls(floor: ChosenFloor) {
  const { map, name, source } = floor
  const { reading } = source
  const { options, setOptions, preview } = useReading(floor)
  const [picking, setPicking] = useState<Picking | undefined>(undefined)
  const kind = reading?.kind ?? 'other'
  const chosen = kind === 'other' && settings.value.stage === 'picture' ? 'mask' : settings.value.stage
  const stage = picking === undefined ? chosen : 'picture'
  useBackdrop(preview)
  useTool(
    picking && {
      hint: `Click the picture to pick the ${picking.purpose}`,
      onDown: (point) =>
        attempt(async () => {
          picking.onPick(await engine.colorAt(point, name))
          setPicking(undefined)
        }),
      onCancel: () => setPicking(undefined),
    },
  )
  const dropPaint = () => reading && change(['reread', reading.id, { dropsPaint: true }, ends.value])
  return (
    <>
      <Section title="Stage">
        <FloorChoice map={map} />
        <div class="prepare-stages">
          <Segmented
            label="Stage"
            options={kind === 'other' ? STAGES.slice(1) : STAGES}
            value={stage}
            onChange={(next) => {
              setPicking(undefined)
              settings.set({ stage: next })
            }}
          />
        </div>
        <Note>{CAPTIONS[stage]}</Note>
        {stage === 'picture' && kind !== 'tiles' && <PictureView {...floor} />}
        {chosen !== 'picture' && chosen !== 'mask' && (
          <TracedStage map={map} stage={chosen} isHidden={picking !== undefined || preview !== undefined} />
        )}
      </Section>
      {reading?.kind === 'tiles' && <WhatBlocks {...floor} reading={reading} showsArt={stage === 'picture'} />}
      {(kind === 'picture' || kind === 'drawing') && (
        <PictureOptions
          source={source}
          options={options}
          picking={picking}
          onPicking={setPicking}
          onChange={(changes) => {
            if (settings.value.stage === 'picture') settings.set({ stage: 'mask' })
            setOptions(changes)
          }}
        />
      )}
      {kind !== 'other' && source.paint.length > 0 && (
        <Section title="Your paint">
          <Note>It stays over the floor, however that is read.</Note>
          <Row>
            <Button onClick={dropPaint}>Remove the paint</Button>
          </Row>
        </Section>
      )}
      {source.notes.length > 0 && (
        <Section title="How it was read">
          <Notes {...floor} />
        </Section>
      )}
    </>
  )
}
