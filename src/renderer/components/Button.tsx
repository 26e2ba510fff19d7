import type { LucideIcon } from 'lucide-react'
import { useRef, type ComponentProps, type ReactNode } from 'react'
import { useKey } from '../hooks/useKey.ts'

interface Props extends ComponentProps<'button'> {
  icon?: LucideIcon
  look?: 'primary' | 'quiet' | 'danger'
  /** The name of a button that shows only its icon. */
  label?: string
  /** A key that presses it, as in `useKey`. */
  shortcut?: string
}

export function Button({ icon: Icon, look, label, shortcut, children, ...rest }: Props): ReactNode {
  const button = useRef<HTMLButtonElement>(null)
  useKey(shortcut, () => button.current?.click())
  return (
    <button
      ref={button}
      type="button"
      className={`button ${look ?? ''}`}
      aria-label={label}
      aria-keyshortcuts={shortcut}
      title={label && shortcut ? `${label} (${shortcut})` : label}
      {...rest}
    >
      {Icon && <Icon />}
      {children}
      {shortcut && children && <kbd aria-hidden>{shortcut}</kbd>}
    </button>
  )
}
