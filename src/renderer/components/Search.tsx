import { useRef, type ComponentProps, type ReactNode } from 'react'
import { useKey } from '../hooks/useKey.ts'

interface Props extends ComponentProps<'input'> {
  label: string
  onSearch: (text: string) => void
}

export function Search({ label, onSearch, ...rest }: Props): ReactNode {
  const field = useRef<HTMLInputElement>(null)
  useKey('/', () => field.current?.focus())
  return (
    <input
      ref={field}
      type="search"
      dir="auto"
      maxLength={200}
      aria-label={label}
      aria-keyshortcuts="/"
      placeholder={label}
      onChange={(event) => onSearch(event.target.value)}
      {...rest}
    />
  )
}
