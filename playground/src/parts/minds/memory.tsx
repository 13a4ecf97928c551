// What the character knows, and what has happened to it.
import { useState } from 'preact/hooks'
import { Button, formatNumber, type MapInfo, Note, NumberField, Row, Section, Slider, Toggle } from '../../kit.js'
import { SHARE } from './character.js'
import type { Episode } from './life.js'
import { barBetween, useRingTool } from './ring-tool.js'
import { addEpisode, character, layers, type Portrait, setStory, story } from './settings.js'

const WAITS: Readonly<Record<string, number>> = { 'an hour': 3600, 'a day': 86_400, 'a year': 365 * 86_400 }
/** A barrier is half a cell thick, or this share of the map's longer side if that is more, so that it shows. */
const BARRIER_SHARE = 1 / 100

export function Memory({ map }: { map: MapInfo }) {
  const [isBlocking, setBlocking] = useState(false)
  const width = map.cellSize * Math.max(0.5, BARRIER_SHARE * Math.max(map.size.columns, map.size.rows))
  const hasBarriers = story.value.findLast(({ kind }) => kind === 'block' || kind === 'clear')?.kind === 'block'
  useRingTool(
    isBlocking
      ? {
          hint: 'Drag across a way to block it. The character is not told.',
          ringOf: (from, to) => barBetween(from, to, width),
          onRing: (ring) => addEpisode({ kind: 'block', ring }),
        }
      : undefined,
  )
  return (
    <>
      <Slider label="Knows at first" {...SHARE} {...character.bind('knowledge')} />
      <Slider label="Sight" min={0} max={60} format={(meters) => `${meters} m`} {...character.bind('sight')} />
      <Toggle label="Beliefs beside the truth" {...layers.bind('split')} />
      <Row>
        <Button pressed={isBlocking} onClick={() => setBlocking(!isBlocking)}>
          Block a way
        </Button>
        <Button disabled={!hasBarriers} onClick={() => addEpisode({ kind: 'clear' })}>
          Clear barriers
        </Button>
      </Row>
      <fieldset class="row mind-waits">
        <legend>Wait</legend>
        {Object.entries(WAITS).map(([name, seconds]) => (
          <Button key={name} onClick={() => addEpisode({ kind: 'wait', seconds })}>
            {name}
          </Button>
        ))}
      </fieldset>
      <NumberField label="Seed" min={0} step={1} {...character.bind('seed')} />
    </>
  )
}

export function Story({ map, portrait }: { map: MapInfo; portrait?: Portrait }) {
  const episodes = story.value
  if (episodes.length === 0) return null
  const tell = (episode: Episode, at: number): string => {
    if (episode.kind === 'feel') return `It felt ${episode.emotion}.`
    if (episode.kind === 'block') return 'A way was blocked.'
    if (episode.kind === 'clear') return 'The barriers were cleared.'
    if (episode.kind === 'wait') {
      return `It waited ${Object.keys(WAITS).find((name) => WAITS[name] === episode.seconds) ?? `${episode.seconds} s`}.`
    }
    const length = portrait?.walked.get(at)
    if (length === undefined) return 'It set out.'
    return length === null ? 'It found no way.' : `It walked ${formatNumber(length * map.metersPerUnit)} m.`
  }
  return (
    <Section title="Its story">
      <ol class="list" data-testid="story">
        {episodes.map((episode, at) => (
          <li key={at}>{tell(episode, at)}</li>
        ))}
      </ol>
      <Row>
        <Button icon="undo" onClick={() => setStory(episodes.slice(0, -1))}>
          Undo
        </Button>
        <Button icon="restart" onClick={() => setStory([])}>
          Start over
        </Button>
      </Row>
      <Note>If you change the character or the map, it lives this story again.</Note>
    </Section>
  )
}
