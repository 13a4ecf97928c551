import { Button } from '../controls/button.js'
import { Icon } from '../controls/icon.js'
import { busy, cancel } from '../engine/client.js'
import logo from '../logo.svg'
import { Stage } from '../stage/stage.js'
import { attempt, message } from './messages.js'
import type { Part } from './part.js'
import { app, map } from './state.js'

export function App({ parts }: { parts: readonly Part[] }) {
  const part = parts.find(({ id }) => id === app.value.tab) ?? parts[0]
  return (
    <div class="app">
      <header class="top">
        <h1>
          <img src={logo} alt="" width={26} height={26} />
          wayfolk
        </h1>
        <Tabs parts={parts} chosen={part} />
        <MapName />
      </header>
      <div class="panel" id="panel" role="tabpanel" aria-labelledby={`tab-${part.id}`} key={part.id}>
        <PartPanel part={part} />
      </div>
      <main class="main">
        <Stage />
        <div class="notices">
          <Busy />
          <Message />
        </div>
      </main>
    </div>
  )
}

function PartPanel({ part }: { part: Part }) {
  const info = map.value
  return info === undefined ? null : <part.Panel map={info} key={part.keepsPanel ? 0 : info.id} />
}

function Tabs({ parts, chosen }: { parts: readonly Part[]; chosen: Part }) {
  // Like any other action, this dismisses an error of the last one.
  const show = (tab: string) => attempt(() => app.set({ tab }))
  const onKeyDown = (event: KeyboardEvent): void => {
    const at = parts.indexOf(chosen)
    const next = { ArrowLeft: at - 1, ArrowRight: (at + 1) % parts.length, Home: 0, End: -1 }[event.key]
    if (next === undefined) return
    const { id } = parts.at(next) ?? chosen
    event.preventDefault()
    show(id)
    document.getElementById(`tab-${id}`)?.focus()
  }
  return (
    <div class="tabs" role="tablist" aria-label="Parts" onKeyDown={onKeyDown}>
      {parts.map(({ id, title }) => (
        <button
          type="button"
          role="tab"
          key={id}
          id={`tab-${id}`}
          aria-controls="panel"
          aria-selected={id === chosen.id}
          tabIndex={id === chosen.id ? 0 : -1}
          onClick={() => show(id)}
        >
          <Icon name={id} />
          {title}
        </button>
      ))}
    </div>
  )
}

function MapName() {
  if (map.value === undefined) return null
  const { source, size, isEdited, isPolygons, floors } = map.value
  const cells = [size.columns, size.rows, size.layers].filter(Boolean).join(' × ')
  const facts = [isPolygons ? 'polygons' : cells, floors.length > 1 && `${floors.length} floors`, isEdited && 'edited']
  return (
    <p class="map-name" data-testid="map-name">
      <strong>{source.name}</strong>
      <span>{facts.filter(Boolean).join(' · ')}</span>
    </p>
  )
}

function Busy() {
  if (busy.value === undefined) return null
  const { label, share } = busy.value
  return (
    <div class="notice" role="status" data-testid="busy">
      {share === undefined ? <span class="spinner" /> : <progress value={share} aria-label={label} />}
      <span>{label}…</span>
      <Button onClick={cancel}>Cancel</Button>
    </div>
  )
}

function Message() {
  if (message.value === undefined) return null
  const { text, isError } = message.value
  return (
    <div class={isError ? 'notice error' : 'notice'} role={isError ? 'alert' : 'status'}>
      <span>{text}</span>
      <button
        type="button"
        class="button quiet square"
        aria-label="Dismiss"
        onClick={() => (message.value = undefined)}
      >
        <Icon name="close" />
      </button>
    </div>
  )
}
