import type { ComponentChildren } from 'preact'
import { attempt } from '../shell/messages.js'
import { Icon, type IconName } from './icon.js'

interface ButtonProps {
  /** May be async. If it fails, the error is shown. */
  onClick(): unknown
  children?: ComponentChildren
  icon?: IconName
  /** The name of a button that shows only an icon. */
  label?: string
  primary?: boolean
  quiet?: boolean
  /** For a button that stays down, such as a tool's. */
  pressed?: boolean
  disabled?: boolean
}

export function Button({ onClick, children, icon, label, primary, quiet, pressed, disabled }: ButtonProps) {
  const classes = ['button', primary && 'primary', quiet && 'quiet', children === undefined && 'square']
  return (
    <button
      type="button"
      class={classes.filter(Boolean).join(' ')}
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={() => attempt(onClick)}
    >
      {icon !== undefined && <Icon name={icon} />}
      {children}
    </button>
  )
}
