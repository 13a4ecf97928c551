import { useState } from 'preact/hooks'
import { attempt, Note, type PanelProps, Section, Segmented, useAnswer, useBackdrop, useTool } from '../../kit.js'
import type { Picking } from './colors.js'
import { engine } from './engine.js'
import { PictureOptions } from './picture-options.js'
import { PictureView, pixelAt } from './picture-view.js'
import { useReading } from './reading.js'
import { STAGES, settings } from './settings.js'
import { TracedStage } from './stages.js'

const CAPTIONS = {
  picture: 'The picture as it was opened.',
  mask: 'Every cell is wall, ground or a terrain.',
  flood: 'All that can be reached from the start. Drag it to look for leaks.',
  outline: 'The exact edge of the free space.',
  walls: 'The outline as few straight lines, in alternating colors.',
}

/** How the picture becomes walls, and each stage on the way. */
export function Walls({ map }: PanelProps) {
  const { value: picture } = useAnswer(engine.measurePicture, [])
  const { options, setOptions, preview } = useReading(map, picture?.isLarge ?? false)
  const [picking, setPicking] = useState<Picking | undefined>(undefined)
  const chosen = picture === undefined && settings.value.stage === 'picture' ? 'mask' : settings.value.stage
  const stage = picking === undefined ? chosen : 'picture'
  useBackdrop(preview)
  useTool(
    picking &&
      picture && {
        hint: `Click the picture to pick the ${picking.purpose}`,
        onDown: (point) =>
          attempt(async () => {
            picking.onPick(await engine.colorAt(pixelAt(map, picture.height, point)))
            setPicking(undefined)
          }),
        onCancel: () => setPicking(undefined),
      },
  )
  return (
    <>
      <Section title="Stage">
        <div class="prepare-stages">
          <Segmented
            label="Stage"
            options={picture === undefined ? STAGES.slice(1) : STAGES}
            value={stage}
            onChange={(next) => {
              setPicking(undefined)
              settings.set({ stage: next })
            }}
          />
        </div>
        <Note>{CAPTIONS[stage]}</Note>
        {stage === 'picture' && <PictureView map={map} />}
        {chosen !== 'picture' && chosen !== 'mask' && (
          <TracedStage map={map} stage={chosen} isHidden={picking !== undefined || preview !== undefined} />
        )}
      </Section>
      {picture !== undefined && (
        <PictureOptions
          map={map}
          options={options}
          picking={picking}
          onPicking={setPicking}
          onChange={(changes) => {
            if (settings.value.stage === 'picture') settings.set({ stage: 'mask' })
            setOptions(changes)
          }}
        />
      )}
      {map.notes.length > 0 && (
        <Section title="How it was read">
          {map.notes.map((note) => (
            <Note key={note}>{note}</Note>
          ))}
        </Section>
      )}
    </>
  )
}
