import type { ReadOptions } from 'wayfolk/formats'
import { Button, NumberField, Row } from '../../kit.js'

/** A color that the user is about to pick from the picture. */
export interface Picking {
  /** Such as "wall color". */
  purpose: string
  onPick(color: string): void
}

export interface ColorProps {
  options: ReadOptions
  onChange(changes: ReadOptions): void
  picking: Picking | undefined
  onPicking(picking: Picking | undefined): void
}

const FIRST_COST = 3

function PickButton({ purpose, onPick, picking, onPicking, children }: ColorProps & Picking & { children: string }) {
  const isPicking = picking?.purpose === purpose
  return (
    <Button pressed={isPicking} onClick={() => onPicking(isPicking ? undefined : { purpose, onPick })}>
      {children}
    </Button>
  )
}

export function ColorChoice({
  name,
  label,
  ...props
}: ColorProps & { name: 'wallColor' | 'floorColor'; label: string }) {
  const choose = (color: string): void => props.onChange({ [name]: color })
  return (
    <div class="field">
      <label for={name}>{label}</label>
      <div class="prepare-pair">
        <input
          id={name}
          type="color"
          value={inFull(props.options[name] ?? '')}
          onInput={({ currentTarget }) => choose(currentTarget.value)}
        />
        <PickButton {...props} purpose={label.toLowerCase()} onPick={choose}>
          Pick
        </PickButton>
      </div>
    </div>
  )
}

export function ColorTerrains(props: ColorProps) {
  const { colors = {} } = props.options
  const set = (next: typeof colors): void => props.onChange({ colors: Object.keys(next).length > 0 ? next : undefined })
  return (
    <>
      {Object.entries(colors).map(([color, entry]) => {
        const terrain = typeof entry === 'string' ? { name: entry } : entry
        const { [color]: _, ...others } = colors
        const name = terrain.name ?? color
        return (
          <div class="prepare-item" key={color}>
            <span class="prepare-swatch" style={{ background: inFull(color) }} />
            <input
              type="text"
              aria-label={`Terrain of ${color}`}
              key={name}
              defaultValue={name}
              onChange={({ currentTarget: { value } }) => {
                const isBuiltIn = value === 'wall' || value === 'ground'
                set({ ...colors, [color]: isBuiltIn ? value : { ...terrain, name: value.trim() || color } })
              }}
            />
            {name !== 'wall' && name !== 'ground' && (
              <NumberField
                label="Cost"
                min={0}
                value={terrain.cost ?? 1}
                onChange={(cost) => set({ ...colors, [color]: { ...terrain, cost } })}
              />
            )}
            <Button quiet icon="close" label={`Remove ${name}`} onClick={() => set(others)} />
          </div>
        )
      })}
      <Row>
        <PickButton
          {...props}
          purpose="terrain's color"
          onPick={(color) => set({ [color]: { name: color, cost: FIRST_COST }, ...colors })}
        >
          Add a color from the picture
        </PickButton>
      </Row>
    </>
  )
}

/** The reader also takes `36f`, and a color input only `#3366ff`. */
function inFull(color: string): string {
  const digits = color.replace('#', '')
  return `#${digits.length === 3 ? digits.replace(/./g, '$&$&') : digits}`
}
