import { useState } from 'preact/hooks'
import { Button, Note, Row } from '../../kit.js'
import { boxBetween, useRingTool } from './ring-tool.js'
import { engine } from './settings.js'

/** The tags that minds heed, and `plain`, which takes them off. */
const PAINTS = {
  dark: ['Dark', 'It keeps out of the dark if its courage is below 50%.'],
  dangerous: ['Dangerous', 'It keeps out of danger if its courage is below 90%.'],
  crowded: ['Crowded', 'A crowded district seems up to half as long again.'],
  pleasant: ['Pleasant', 'A pleasant district seems up to a quarter shorter.'],
  plain: ['Plain', 'This takes all tags off a district.'],
} as const

type Paint = keyof typeof PAINTS

export function Districts() {
  const [paint, setPaint] = useState<Paint | undefined>('dangerous')
  const tag = paint === 'plain' ? undefined : paint
  useRingTool(
    paint && {
      hint: `Press a district to make it ${paint}${tag === undefined ? '' : ', or drag out a new one'}`,
      ringOf: tag && boxBetween,
      onRing: (ring) => tag && engine.enclose(ring, tag),
      onPress: (point) => engine.tag(point, tag),
    },
  )
  return (
    <>
      <Row>
        {(Object.keys(PAINTS) as Paint[]).map((name) => (
          <Button key={name} pressed={name === paint} onClick={() => setPaint(name === paint ? undefined : name)}>
            {PAINTS[name][0]}
          </Button>
        ))}
      </Row>
      <Note>{paint === undefined ? 'Choose a paint.' : PAINTS[paint][1]} Tags are saved with the map.</Note>
    </>
  )
}
