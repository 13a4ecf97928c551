import { Note, NumberField, Section, Select, Slider, Toggle } from '../../kit.js'
import { COUNTS, ERRANDS, RANGES, SENSORS, settings } from './settings.js'

const SUMMARIES = {
  crowd: 'Round bodies move freely and avoid each other.',
  walkers: 'Each has a cell to itself, and gives way in narrow passages.',
  explorers: 'They know only what they have sensed, and plan as if the rest were open.',
  gatherers: 'Each fetches the nearest item that it wants, and carries it to the start.',
}

export function Options() {
  const { kind, errand, sensor } = settings.value
  const isTraffic = kind === 'crowd' || kind === 'walkers'
  return (
    <Section title="Who walks">
      <Note>{SUMMARIES[kind]}</Note>
      {isTraffic && (
        <>
          <Select label="How many" options={COUNTS} {...settings.bind('count')} />
          <Select label="Errand" options={ERRANDS} {...settings.bind('errand')} />
          {errand === 'leave' && <Note>They take the nearest exit or, if the map names none, the nearest goal.</Note>}
        </>
      )}
      {kind === 'crowd' && (
        <>
          <Slider label="Body size" {...RANGES.size} format={(size) => `${size}×`} {...settings.bind('size')} />
          <Toggle label="Move as people do" {...settings.bind('people')} />
        </>
      )}
      {kind === 'explorers' && (
        <>
          <Slider label="How many" {...RANGES.explorers} {...settings.bind('explorers')} />
          <Select label="Sensor" options={SENSORS} {...settings.bind('sensor')} />
          <Slider
            label="Range"
            {...RANGES.range}
            disabled={sensor === 'touch'}
            format={(share) => `${Math.round(100 * share)}%`}
            {...settings.bind('range')}
          />
          <Toggle label="Share one map" {...settings.bind('team')} />
        </>
      )}
      {kind === 'gatherers' && (
        <>
          <Slider label="How many" {...RANGES.gatherers} {...settings.bind('gatherers')} />
          <Slider label="Items" {...RANGES.items} {...settings.bind('items')} />
          <Toggle label="Each wants one kind" {...settings.bind('picky')} />
        </>
      )}
      <NumberField label="Seed" {...RANGES.seed} {...settings.bind('seed')} />
    </Section>
  )
}
