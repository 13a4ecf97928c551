// Labeled inputs. Each takes `value` and `onChange`, which `settings.bind` gives.
import type { ComponentChildren } from 'preact'
import { useId, useState } from 'preact/hooks'

interface FieldProps<Value> {
  label: string
  value: Value
  onChange(value: Value): void
  disabled?: boolean
}

/** Values, or pairs of a value and its name. */
export type Choices<Value> = readonly (Value | readonly [Value, string])[]

interface Range {
  min?: number
  max?: number
  step?: number
}

function pairsOf<Value extends string | number>(choices: Choices<Value>): (readonly [Value, string])[] {
  return choices.map((choice) => (typeof choice === 'object' ? choice : [choice, String(choice)]))
}

function Field({ label, children }: { label: string; children: (id: string) => ComponentChildren }) {
  const id = useId()
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children(id)}
    </div>
  )
}

export function Select<Value extends string | number>(props: FieldProps<Value> & { options: Choices<NoInfer<Value>> }) {
  const pairs = pairsOf(props.options)
  return (
    <Field label={props.label}>
      {(id) => (
        <select
          id={id}
          value={props.value}
          disabled={props.disabled}
          onChange={({ currentTarget }) => props.onChange(pairs[currentTarget.selectedIndex][0])}
        >
          {pairs.map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
      )}
    </Field>
  )
}

/** A few choices side by side. Its label is for screen readers only. */
export function Segmented<Value extends string | number>(
  props: FieldProps<Value> & { options: Choices<NoInfer<Value>> },
) {
  const group = useId()
  return (
    <fieldset class="segmented" aria-label={props.label} disabled={props.disabled}>
      {pairsOf(props.options).map(([value, name]) => (
        <label key={value}>
          <input type="radio" name={group} checked={value === props.value} onChange={() => props.onChange(value)} />
          {name}
        </label>
      ))}
    </fieldset>
  )
}

export function Slider({
  label,
  value,
  onChange,
  format = String,
  ...range
}: FieldProps<number> & Range & { format?(value: number): string }) {
  return (
    <Field label={label}>
      {(id) => (
        <div class="slider">
          <input
            id={id}
            type="range"
            {...range}
            value={value}
            aria-valuetext={format(value)}
            onInput={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
          />
          <span aria-hidden="true">{format(value)}</span>
        </div>
      )}
    </Field>
  )
}

/** Passes on only numbers within its range, and whole ones if `step` is 1. Other text stays until the field is left. */
export function NumberField({
  label,
  value,
  onChange,
  unit,
  step,
  ...range
}: FieldProps<number> & Range & { unit?: string }) {
  const [typed, setTyped] = useState<string | undefined>(undefined)
  return (
    <Field label={label}>
      {(id) => (
        <div class="with-unit">
          <input
            id={id}
            type="number"
            {...range}
            step={step ?? 'any'}
            value={typed ?? value}
            onBlur={() => setTyped(undefined)}
            onInput={({ currentTarget: { value: text, valueAsNumber, validity } }) => {
              setTyped(text)
              const isOff = validity.rangeOverflow || validity.rangeUnderflow || (step === 1 && validity.stepMismatch)
              if (Number.isFinite(valueAsNumber) && !isOff) onChange(valueAsNumber)
            }}
          />
          {unit !== undefined && <span>{unit}</span>}
        </div>
      )}
    </Field>
  )
}

export function TextField({ label, onChange, ...rest }: FieldProps<string> & { placeholder?: string }) {
  return (
    <Field label={label}>
      {(id) => <input id={id} type="text" {...rest} onInput={({ currentTarget }) => onChange(currentTarget.value)} />}
    </Field>
  )
}

export function Toggle({ label, value, onChange, disabled }: FieldProps<boolean>) {
  return (
    <label class="toggle">
      {label}
      <input
        type="checkbox"
        checked={value}
        disabled={disabled}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
    </label>
  )
}
