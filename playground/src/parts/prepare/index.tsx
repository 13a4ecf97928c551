import { useEffect } from 'preact/hooks'
import { Button, Note, type PanelProps, type Part, Section, Segmented } from '../../kit.js'
import { chosenFloorOf } from './chosen-floor.js'
import { Floors } from './floors.js'
import { history, redo, undo } from './history.js'
import { Links } from './links.js'
import { Paint } from './paint.js'
import { Places } from './places.js'
import { Rooms } from './rooms.js'
import { Scale } from './scale.js'
import { STEPS, settings } from './settings.js'
import { stageCode, stageDrawing } from './stages.js'
import { Walls } from './walls.js'
import './prepare.css'

function Panel({ map }: PanelProps) {
  useEffect(() => {
    addEventListener('keydown', onKeyDown)
    return () => removeEventListener('keydown', onKeyDown)
  }, [])
  const isFlat = map.kind !== 'voxel'
  const floor = chosenFloorOf(map)
  const step = isFlat ? settings.value.step : undefined
  return (
    <>
      <div class="prepare-bar">
        {isFlat && <Segmented label="Step" options={STEPS} {...settings.bind('step')} />}
        <Button quiet icon="undo" label="Undo" disabled={history.value.past.length === 0} onClick={undo} />
        <Button quiet icon="redo" label="Redo" disabled={history.value.future.length === 0} onClick={redo} />
      </div>
      {step === 'walls' && <Walls {...floor} key={floor.source.reading?.id} />}
      {step === 'rooms' && <Rooms map={map} key={map.source.opening} />}
      {step === 'paint' && <Paint map={map} />}
      {step === 'places' && <Places map={map} />}
      {(step === 'places' || !isFlat) && <Scale map={map} />}
      {step === 'floors' && <Floors map={map} />}
      {step === 'floors' && <Links map={map} />}
      {!isFlat && (
        <Section title="Voxels">
          <Note>Tracing, painting, places and floors need a flat map.</Note>
        </Section>
      )}
    </>
  )
}

function onKeyDown(event: KeyboardEvent): void {
  const key = event.key.toLowerCase()
  const isTyping = event.target instanceof HTMLInputElement && ['text', 'number'].includes(event.target.type)
  if (!(event.ctrlKey || event.metaKey) || isTyping || (key !== 'z' && key !== 'y')) return
  event.preventDefault()
  void (key === 'y' || event.shiftKey ? redo() : undo())
}

export const prepare: Part = {
  id: 'prepare',
  title: 'Prepare',
  Panel,
  // Reading a picture again and undoing both replace the world, perhaps under a slider that is being dragged.
  keepsPanel: true,
  code: stageCode,
  drawing: stageDrawing,
}
