// The route that the character chose, and why.
import { useEffect, useState } from 'preact/hooks'
import type { ConsideredWay } from 'wayfolk'
import {
  Button,
  formatNumber,
  type MapInfo,
  Note,
  Section,
  Stats,
  Toggle,
  Transport,
  useAnswer,
  usePainter,
} from '../../kit.js'
import type { Playback } from './playback.js'
import { spotlight } from './scenery.js'
import { engine, errand, life, type Outing } from './settings.js'

/** By the filter or tie-break that ruled a way out. */
const VERDICTS: Readonly<Record<string, string>> = {
  avoid: 'Avoided',
  known: 'Not known',
  direction: 'Wrong way',
  length: 'Too long',
  detour: 'A detour',
  'fewer-regions': 'More regions',
  'fewer-districts': 'More districts',
  'straight-line': 'Less straight',
}

export function Choice({ map, outing, playback }: { map: MapInfo; outing: Outing; playback: Playback }) {
  const { route, shortestLength, isWalked } = outing
  const meters = (length: number): string => `${formatNumber(length * map.metersPerUnit)} m`
  // Only a route that stops short, or a plan through what the mind does not know, can beat the shortest.
  const isBeaten = (shortestLength ?? 0) > (route.length ?? Infinity) * (1 + 1e-9)
  const modes = new Set(route.legs.map(({ mode }) => mode))
  return (
    <Section title={isWalked ? 'Its walk' : 'Its plan'}>
      {route.length !== null && (
        <Stats
          values={{
            Length: meters(route.length),
            [isBeaten ? 'True way' : 'Shortest']: shortestLength === null ? 'None' : meters(shortestLength),
            Time: formatTime(route.duration ?? 0),
          }}
        />
      )}
      {route.status !== 'found' && <Note tone="warning">{problemOf(outing)}</Note>}
      {isBeaten && route.status === 'found' && (
        <Note>It counts on a way that is not there, so its walk will be longer than its plan.</Note>
      )}
      <Button primary={!isWalked} onClick={playback.walk}>
        {isWalked ? 'Walk it again' : 'Walk it'}
      </Button>
      {isWalked && route.length !== null && <Transport animation={playback.animation} onRestart={playback.rewind} />}
      {isWalked && <Note>Its first plan, then what happened:</Note>}
      <ul class="mind-reasons" aria-label="Reasons">
        {route.why.sentences.map((sentence, at) => (
          <li key={at}>{sentence}</li>
        ))}
      </ul>
      {[...modes].some((mode) => mode !== 'walk') && <Note>{`Legs: ${[...modes].join(', ')}.`}</Note>}
      <Toggle label="Hurry" {...errand.bind('hurry')} />
      <Toggle label="Go as near as it can" {...errand.bind('closest')} />
    </Section>
  )
}

/** A plan's ways can be marked on the map. A walk's cannot: what it learned may have changed their districts. */
export function Ways({ map, outing }: { map: MapInfo; outing: Outing }) {
  const { ways, filters } = outing.route.why
  const [picked, setPicked] = useState<ConsideredWay | undefined>(undefined)
  useEffect(() => setPicked(undefined), [outing])
  const shown = useAnswer(() => picked && engine.outline(life.value, picked.districts), [picked]).value
  usePainter(shown && ((context, view) => spotlight(context, view, shown.rings)))
  if (ways.length === 0) return null
  const meters = (length: number): string => `${Math.round(length * map.metersPerUnit)} m`
  return (
    <Section title="Ways it considered">
      <table class="table mind-ways">
        <thead>
          <tr>
            <th scope="col">Way</th>
            <th scope="col">Is</th>
            <th scope="col">Seems</th>
            <th scope="col">Verdict</th>
          </tr>
        </thead>
        <tbody>
          {ways.map((way, at) => (
            <tr key={at}>
              <td>
                {outing.isWalked ? (
                  at + 1
                ) : (
                  <Button pressed={way === picked} onClick={() => setPicked(way === picked ? undefined : way)}>
                    {`Show ${at + 1}`}
                  </Button>
                )}
              </td>
              <td>{meters(way.length)}</td>
              <td>{meters(way.sensedLength)}</td>
              <td>{way.ruledOutBy === null ? <strong>Taken</strong> : (VERDICTS[way.ruledOutBy] ?? way.ruledOutBy)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {picked && shown && <Note>{(picked.regions.length > 1 ? picked.regions : shown.descriptions).join(' → ')}</Note>}
      <Note>{`Filters in use: ${filters.join(', ')}.`}</Note>
    </Section>
  )
}

function problemOf({ route, arrives }: Outing): string | undefined {
  if (arrives) return 'Its body does not fit at the goal, so it stops beside it.'
  return route.status === 'partial' ? 'It finds no way to the goal, so it goes as near as it can.' : route.message
}

function formatTime(seconds: number): string {
  return seconds < 120 ? `${Math.round(seconds)} s` : `${formatNumber(Math.round(seconds / 60))} min`
}
