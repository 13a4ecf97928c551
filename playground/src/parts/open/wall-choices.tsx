import { attempt, Note, type PanelProps, Section, Toggle, useAnswer } from '../../kit.js'
import { engine, openMap } from './actions.js'

/** For a tile map: its layers, properties, values and objects, any of which may be the walls. */
export function WallChoices({ map }: PanelProps) {
  const { files = [], options = {} } = map.source
  const { value: choices = [] } = useAnswer(() => engine.wallChoices(), [map.id])
  if (choices.length === 0) return null
  const chosen = [options.walls ?? []].flat().filter((choice) => choice !== 'none')
  const choose = (choice: string, blocks: boolean): void => {
    const walls = blocks ? [...chosen, choice] : chosen.filter((other) => other !== choice)
    void attempt(() => openMap(files, { ...options, walls: walls.length > 0 ? walls : undefined }))
  }
  const isUndecided = options.walls === 'none'
  return (
    <Section title="What blocks" folded={options.walls === undefined}>
      {isUndecided && <Note tone="warning">This map does not say what blocks. Choose its walls.</Note>}
      {choices.map((choice) => (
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
