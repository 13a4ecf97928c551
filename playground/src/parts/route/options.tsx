import type { Algorithm, Point } from 'wayfolk'
import { Button, ends, hasScale, NumberField, type PanelProps, Row, Section, Select, Toggle } from '../../kit.js'
import { ALGORITHMS, gravityOn, pricedKinds, settings } from './settings.js'

const ALGORITHM_CHOICES = Object.entries(ALGORITHMS) as [Algorithm, string][]

export function SearchOptions({ map }: PanelProps) {
  const uses = (algorithm: Algorithm): boolean => [settings.value.algorithm, settings.value.rival].includes(algorithm)
  return (
    <>
      <Select label="Algorithm" options={ALGORITHM_CHOICES} {...settings.bind('algorithm')} />
      <Select label="Compare with" options={[['none', 'Nothing'], ...ALGORITHM_CHOICES]} {...settings.bind('rival')} />
      <Select
        label="Movement"
        options={[
          ['default', map.isPolygons ? 'Default: any angle' : 'Default: diagonal'],
          ['orthogonal', 'Orthogonal'],
          ['diagonal', 'Diagonal'],
          ['any-angle', 'Any angle'],
        ]}
        {...settings.bind('movement')}
      />
      {uses('a-star') && (
        <Select
          label="Heuristic"
          options={[
            ['default', 'The best'],
            ['manhattan', 'Manhattan'],
            ['octile', 'Octile'],
            ['euclidean', 'Euclidean'],
          ]}
          {...settings.bind('heuristic')}
        />
      )}
      {uses('depth-limited') && (
        <NumberField label="Most steps" unit="0: any" min={0} step={1} {...settings.bind('maxDepth')} />
      )}
    </>
  )
}

export function MoreOptions({ map }: PanelProps) {
  return (
    <>
      <Section title="Gravity" folded={gravityOn(map) === undefined}>
        <Select
          label="Gravity"
          options={[
            ['default', 'Side view only'],
            ['on', 'On'],
            ['off', 'Off'],
          ]}
          {...settings.bind('gravity')}
        />
        {gravityOn(map) !== undefined && (
          <>
            <NumberField label="Body height" unit="cells" min={1} step={1} {...settings.bind('bodyHeight')} />
            <NumberField
              label="Jump distance"
              unit="cells"
              min={0}
              max={32}
              step={1}
              {...settings.bind('jumpDistance')}
            />
            <NumberField label="Jump height" unit="cells" min={0} max={32} step={1} {...settings.bind('jumpHeight')} />
            <NumberField label="Longest drop" unit="cells" min={0} step={1} {...settings.bind('drop')} />
          </>
        )}
      </Section>
      <Section title="Body" folded>
        <NumberField label="Radius" unit="cells" min={0} step={0.1} {...settings.bind('radius')} />
        <NumberField label="Footprint width" unit="cells" min={1} step={1} {...settings.bind('columns')} />
        <NumberField label="Footprint height" unit="cells" min={1} step={1} {...settings.bind('rows')} />
      </Section>
      <Section title="Shape and limits" folded>
        <Toggle label="Smooth" {...settings.bind('smooth')} />
        <Toggle label="Fewest turns" {...settings.bind('fewestTurns')} />
        <Toggle label="Cut corners" {...settings.bind('cutCorners')} />
        <Toggle label="Go as close as possible" {...settings.bind('closest')} />
        <NumberField label="Stop within" unit="cells" min={0} {...settings.bind('within')} />
        <NumberField label="Most nodes" unit="0: any" min={0} step={1} {...settings.bind('budget')} />
      </Section>
      <Costs map={map} />
      <Coordinates map={map} />
      <div class="section">
        <Row>
          <Button icon="restart" onClick={() => settings.set(settings.defaults)}>
            Reset the options
          </Button>
        </Row>
      </div>
    </>
  )
}

function Costs({ map }: PanelProps) {
  const { costs, forbid } = settings.value
  const kinds = [...pricedKinds(map)]
  if (kinds.length === 0) return null
  const setCost = (name: string, cost: number): void => settings.set({ costs: { ...costs, [name]: cost } })
  return (
    <Section title="Terrains and links" folded>
      {kinds.map(([name, usual]) => {
        const cost = Object.hasOwn(costs, name) ? costs[name] : usual
        const isAllowed = cost < Infinity && !forbid.includes(name)
        // A terrain's cost is a factor, and a link's a length.
        const isMeters = hasScale(map) && !map.terrains.some((terrain) => terrain.name === name)
        const scale = isMeters ? map.metersPerUnit : 1
        const allow = (isOn: boolean): void => {
          settings.set({ forbid: isOn ? forbid.filter((other) => other !== name) : [...forbid, name] })
          if (cost === Infinity) setCost(name, 1)
        }
        return (
          <div key={name}>
            <Toggle label={`Use ${name}`} value={isAllowed} onChange={allow} />
            {isAllowed && (
              <NumberField
                label={`Cost of ${name}`}
                unit={isMeters ? 'm' : undefined}
                min={0}
                value={Number((cost * scale).toPrecision(6))}
                onChange={(value) => setCost(name, value / scale)}
              />
            )}
          </div>
        )
      })}
    </Section>
  )
}

function Coordinates({ map }: PanelProps) {
  const { start, goals } = ends.value
  const axes = map.kind === 'voxel' ? (['x', 'y', 'z'] as const) : (['x', 'y'] as const)
  const fields = (name: string, point: Point, move: (point: Point) => void) =>
    axes.map((axis) => (
      <NumberField
        key={name + axis}
        label={`${name} ${axis}`}
        value={point[axis] ?? 0}
        onChange={(value) => move({ ...point, [axis]: value })}
      />
    ))
  return (
    <Section title="Coordinates" folded={map.kind !== 'voxel'}>
      {fields('Start', start, (moved) => ends.set({ start: moved }))}
      {goals.flatMap((goal, at) =>
        fields(goals.length > 1 ? `Goal ${at + 1}` : 'Goal', goal, (moved) =>
          ends.set({ goals: goals.with(at, moved) }),
        ),
      )}
    </Section>
  )
}
