import { CornerDownLeft } from 'lucide-react'
import { useEffect, useRef, type KeyboardEvent, type ReactNode, type RefObject } from 'react'
import { Button } from '../../components/Button.tsx'
import { useKey } from '../../hooks/useKey.ts'

interface Props {
  field: RefObject<HTMLInputElement | null>
  text: string
  onText: (text: string) => void
  /** Earlier commands, newest first. */
  history: string[]
  disabled: boolean
  onCommand: () => void
}

export function CommandBar({ field, text, onText, history, disabled, onCommand }: Props): ReactNode {
  /** The place in the history, and what was being typed before the user went there. */
  const recalled = useRef({ age: -1, draft: '' })
  useKey('/', () => field.current?.select())
  useEffect(() => {
    // Someone who is moving along the tabs by arrow keys keeps their place.
    if (!document.activeElement?.matches('[role=tab]:focus-visible')) field.current?.focus()
  }, [field])

  const recall = (event: KeyboardEvent): void => {
    if ((event.key !== 'ArrowUp' && event.key !== 'ArrowDown') || event.nativeEvent.isComposing) return
    event.preventDefault()
    const place = history[recalled.current.age] === text ? recalled.current : { age: -1, draft: text }
    const age = Math.max(-1, Math.min(history.length - 1, place.age + (event.key === 'ArrowUp' ? 1 : -1)))
    recalled.current = { ...place, age }
    onText(history[age] ?? place.draft)
  }

  return (
    <form
      className="command row"
      onSubmit={(event) => {
        event.preventDefault()
        onCommand()
        field.current?.select()
      }}
    >
      <input
        ref={field}
        className="grow"
        dir="auto"
        aria-label="Command"
        placeholder="Tell the robot what to do"
        autoComplete="off"
        spellCheck={false}
        value={text}
        onChange={(event) => onText(event.target.value)}
        onKeyDown={recall}
      />
      <Button type="submit" look="primary" icon={CornerDownLeft} disabled={disabled || !text.trim()}>
        Go
      </Button>
    </form>
  )
}
