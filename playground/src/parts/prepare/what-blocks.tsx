import { useState } from 'preact/hooks'
import { attempt, Button, ends, FileButton, Note, Row, Section, Toggle, useAnswer, useTool } from '../../kit.js'
import { PixelsView } from '../open/gallery.js'
import type { ReadFloor } from './chosen-floor.js'
import { engine } from './engine.js'
import { change } from './history.js'
import { useSheet } from './picture-view.js'

const TILES_AT_ONCE = 42

/** For a tile map: its art, on which the user presses the tiles that block, and its layers, properties and objects. */
export function WhatBlocks({ map, name, reading, showsArt = true }: ReadFloor & { showsArt?: boolean }) {
  const [count, setCount] = useState(TILES_AT_ONCE)
  const { value: view, error } = useAnswer(() => engine.showTiles(name), [map.version, name])
  // The options are ahead of the view, which has to be drawn first.
  const inForce = [reading.options.walls ?? view?.walls ?? []].flat()
  const chosen = inForce.filter((choice) => choice !== 'none')
  const choose = (choice: string, blocks: boolean): Promise<boolean> => {
    const walls = blocks ? [...chosen, choice] : chosen.filter((other) => other !== choice)
    const options = { ...reading.options, walls: walls.length > 0 ? walls : 'none' }
    return change(['reread', reading.id, { options }, ends.value])
  }
  const pressTile = async (choice: string | undefined): Promise<void> => {
    const tile = view?.tiles.find((one) => one.choice === choice)
    if (tile === undefined) throw new Error('There is no tile there. Press one, or choose a layer.')
    const isChosen = chosen.includes(tile.choice)
    if (tile.blocks && !isChosen)
      throw new Error('That tile blocks by one of the switches under What blocks. Turn that off first.')
    await choose(tile.choice, !isChosen)
  }
  useSheet(showsArt ? view?.sheet : undefined)
  useTool(
    showsArt && view?.sheet !== undefined
      ? {
          hint: 'Press a tile to block or free its kind',
          onDown: (point) =>
            attempt(async () => pressTile(point.floor === name ? await engine.tileAt(point) : undefined)),
        }
      : undefined,
  )
  if (view === undefined) return error === undefined ? null : <Note tone="warning">{error}</Note>
  const isTile = (choice: string): boolean =>
    /^value:\d+$/.test(choice) && view.tiles.some((tile) => tile.choice === choice)
  const rules = [...new Set([...view.choices, ...chosen])].filter((choice) => !isTile(choice))
  return (
    <Section title="What blocks">
      {chosen.length === 0 && (
        <Note tone="warning">Nothing blocks yet. Press the tiles that do, or switch on a layer.</Note>
      )}
      <div class="prepare-tiles">
        {view.tiles.slice(0, count).map(({ choice, count, blocks, thumbnail }) => (
          <button
            type="button"
            key={choice}
            aria-label={choice.replace('value:', 'Tile ')}
            title={`${choice.replace('value:', 'Tile ')}, ${count} on the map`}
            aria-pressed={blocks}
            onClick={() => attempt(() => pressTile(choice))}
          >
            <PixelsView pixels={thumbnail} />
          </button>
        ))}
      </div>
      {view.tiles.length > count && (
        <Button
          quiet
          onClick={() => setCount(count + TILES_AT_ONCE)}
        >{`Show more of ${view.tiles.length} tiles`}</Button>
      )}
      {view.missing.length > 0 && (
        <>
          <Note>{`The map's art needs ${view.missing.join(', ')}. Until then, each tile has a color.`}</Note>
          <Row>
            <FileButton onFiles={(files) => change(['reread', reading.id, { files }, ends.value], { hasFiles: true })}>
              Add its pictures
            </FileButton>
          </Row>
        </>
      )}
      {rules.map((choice) => (
        <Toggle
          key={choice}
          label={choice.replace(':', ': ')}
          value={chosen.includes(choice)}
          onChange={(blocks) => choose(choice, blocks)}
        />
      ))}
    </Section>
  )
}
