import { useState } from 'preact/hooks'
import type { Link } from 'wayfolk'
import { Button, formatNumber, NumberField, type PanelProps, Row, Section, Select, Toggle } from '../../kit.js'
import { change } from './history.js'
import { Items } from './items.js'
import { useTwoPoints } from './two-points.js'

const KINDS = ['stairs', 'lift', 'door', 'jump', 'climb', 'teleport']
/** In meters of walking: about what a flight of stairs takes. */
const FIRST_COST = 10

export function Links({ map }: PanelProps) {
  const [kind, setKind] = useState(KINDS[0])
  const [meters, setMeters] = useState(FIRST_COST)
  const [oneWay, setOneWay] = useState(false)
  const linking = useTwoPoints(['Click where the link starts', 'Click where it ends, on any floor'], (from, to) =>
    change(['addLink', { kind, from, to, oneWay, meters }]),
  )
  const detailOf = ({ from, to, oneWay, cost }: Link): string => {
    const floors =
      from.floor === to.floor ? (oneWay ? 'one way, ' : '') : `${from.floor} ${oneWay ? '→' : '↔'} ${to.floor}, `
    return `${floors}${formatNumber(cost * map.metersPerUnit)} m`
  }
  return (
    <Section title="Links">
      <Select<string> label="Kind" options={KINDS} value={kind} onChange={setKind} />
      <NumberField label="Costs as much as" unit="m" min={0} value={meters} onChange={setMeters} />
      <Toggle label="One way" value={oneWay} onChange={setOneWay} />
      <Row>
        <Button icon="plus" pressed={linking.isOn} onClick={linking.toggle}>
          Link two points
        </Button>
        {map.floors.length > 1 && <Button onClick={() => change(['linkFloors'])}>Link stairs and lifts by name</Button>}
      </Row>
      <Items
        label="Links"
        items={map.links.map((link) => ({
          name: link.kind,
          detail: detailOf(link),
          control: <Toggle label="Open" value={link.open} onChange={(open) => change(['openLink', link.id, open])} />,
          onRemove: () => change(['removeLink', link.id]),
        }))}
      />
    </Section>
  )
}
