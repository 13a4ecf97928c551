import { app, Button, ends, Note, type PanelProps, Row, Section } from '../../kit.js'
import { type ChosenFloor, chosenFloorOf, FloorChoice } from './chosen-floor.js'
import { change } from './history.js'
import { settings } from './settings.js'
import { WhatBlocks } from './what-blocks.js'

/** What Open shows of a map of the user's: how it was read, and the next thing to do. */
export function OwnMap({ map }: PanelProps) {
  const floor = chosenFloorOf(map)
  const { reading, notes } = floor.source
  return (
    <>
      {(notes.length > 0 || (reading !== undefined && map.floors.length > 1)) && (
        <Section title="How it was read">
          <FloorChoice map={map} />
          <PlanOffer {...floor} />
          <Notes {...floor} />
        </Section>
      )}
      {reading?.kind === 'tiles' && <WhatBlocks key={reading.id} {...floor} reading={reading} />}
    </>
  )
}

export function Notes({ map, source: { notes, guess, stretch } }: ChosenFloor) {
  const isGuessed = guess !== undefined && guess.toPrecision(6) === (map.metersPerUnit * stretch).toPrecision(6)
  return (
    <>
      {notes
        .filter((note) => isGuessed || !note.includes('Give the scale'))
        .map((note) => (
          <Note key={note}>{note}</Note>
        ))}
    </>
  )
}

/** For a picture or a drawing: to read it as a plan, or to look over its rooms if it is one. */
export function PlanOffer({ source: { reading } }: ChosenFloor) {
  if (reading?.kind !== 'picture' && reading?.kind !== 'drawing') return null
  const showRooms = (): void => {
    settings.set({ step: 'rooms' })
    app.set({ tab: 'prepare' })
  }
  if (reading.options.plan) {
    return app.value.tab === 'prepare' ? null : (
      <Row>
        <Button onClick={showRooms}>Check its rooms and doors</Button>
      </Row>
    )
  }
  const readAsPlan = () => change(['reread', reading.id, { options: { ...reading.options, plan: true } }, ends.value])
  return (
    <>
      <Note>All that is dark blocks. In a floor plan, doors, furniture and labels should not.</Note>
      <Row>
        <Button onClick={readAsPlan}>Read it as a floor plan</Button>
      </Row>
    </>
  )
}
