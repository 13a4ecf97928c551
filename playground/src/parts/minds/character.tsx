// Who the character is, and what it feels.
import { useState } from 'preact/hooks'
import type { Emotion } from 'wayfolk'
import { Button, type MapInfo, Note, NumberField, Row, Select, Slider, showError, tidy, useTool } from '../../kit.js'
import { addEpisode, character, EMOTIONS, engine, type Portrait, SPECIES, TRAITS } from './settings.js'

export const SHARE = { min: 0, max: 1, step: 0.05, format: (share: number) => `${Math.round(share * 100)}%` }

const pairsOf = <Key extends string>(names: Readonly<Record<Key, string>>) => Object.entries(names) as [Key, string][]

export function Body({ map, portrait }: { map: MapInfo; portrait?: Portrait }) {
  const { species, traits } = character.value
  const metersPerCell = Number((map.metersPerUnit * map.cellSize).toPrecision(6))
  const isUnscaled = metersPerCell === 1 && map.source.floors[0].reading?.kind === 'picture'
  return (
    <>
      <Select
        label="Species"
        options={pairsOf(SPECIES)}
        value={species}
        onChange={(chosen) => character.set({ species: chosen, traits: {} })}
      />
      {pairsOf(TRAITS).map(([trait, label]) => (
        <Slider
          key={trait}
          label={label}
          {...SHARE}
          format={(traits[trait] ?? portrait) === undefined ? () => '…' : SHARE.format}
          value={traits[trait] ?? portrait?.traits[trait] ?? 0}
          onChange={(share) => character.set({ traits: { ...traits, [trait]: share } })}
        />
      ))}
      <NumberField
        label="Cell size"
        unit="m"
        min={0.001}
        value={metersPerCell}
        onChange={(meters) => engine.setScale(meters).catch(showError)}
      />
      {isUnscaled && (
        <Note tone="warning">
          {`This picture counts as ${map.size.columns} m wide. A body's size matters, so set the size of a cell.`}
        </Note>
      )}
    </>
  )
}

export function Mood({ portrait }: { portrait?: Portrait }) {
  const { emotions } = character.value
  const [emotion, setEmotion] = useState<Emotion>('fear')
  const [isPlacing, setPlacing] = useState(false)
  const setShare = (name: Emotion, share: number): void => {
    const { [name]: _, ...others } = emotions
    character.set({ emotions: share > 0 ? { ...others, [name]: share } : others })
  }
  useTool(
    isPlacing
      ? {
          hint: `Press where it feels ${emotion}`,
          onDown(point) {
            addEpisode({ kind: 'feel', emotion, at: tidy(point) })
            setPlacing(false)
          },
          onCancel: () => setPlacing(false),
        }
      : undefined,
  )
  return (
    <>
      <div class="mind-emotions">
        {pairsOf(EMOTIONS).map(([name, label]) => (
          <Slider
            key={name}
            label={label}
            {...SHARE}
            value={emotions[name] ?? 0}
            onChange={(share) => setShare(name, share)}
          />
        ))}
      </div>
      <Note>
        Arousal is <strong data-testid="arousal">{SHARE.format(portrait?.arousal ?? 0)}</strong>. It clouds judgment,
        and fades in minutes. A feeling marks its place for weeks.
      </Note>
      <Select<Emotion> label="At a place" options={pairsOf(EMOTIONS)} value={emotion} onChange={setEmotion} />
      <Row>
        <Button pressed={isPlacing} onClick={() => setPlacing(!isPlacing)}>
          Pick the place
        </Button>
        <Button onClick={() => addEpisode({ kind: 'wait', seconds: 3600 })}>Wait an hour</Button>
      </Row>
    </>
  )
}
