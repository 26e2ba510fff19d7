import { useEffect, useEffectEvent } from 'react'
import { createStore } from './store.ts'

const STORED_NEEDS_ALT = 'keys-need-alt'

/** For those who dictate, or press keys by accident: no key acts without Alt. */
export const needsAltStore = createStore(localStorage.getItem(STORED_NEEDS_ALT) === 'true')
needsAltStore.subscribe(() => localStorage.setItem(STORED_NEEDS_ALT, String(needsAltStore.get())))

/** On macOS, Option makes a key type another character, so then the key goes by its place. */
function keyOf({ key, code, altKey }: KeyboardEvent): string {
  return (altKey && !/^\w$/.test(key) && /^(?:Key|Digit)(.)$/.exec(code)?.[1]) || key
}

/**
 * Runs `action` on a key: alone outside a text field, or with Alt anywhere. An open dialog silences it.
 * Written as `Alt+A` it always needs Alt, so that typing with the focus astray cannot set it off.
 */
export function useKey(key: string | undefined, action: () => void): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const pressed = event.altKey && key?.startsWith('Alt+') ? `Alt+${keyOf(event)}` : keyOf(event)
    if (pressed.toLowerCase() !== key?.toLowerCase() || event.ctrlKey || event.metaKey || event.repeat) return
    const isTyping = event.target instanceof Element && event.target.matches('input, select, textarea')
    if (((isTyping || needsAltStore.get()) && !event.altKey) || document.querySelector('dialog[open]')) return
    event.preventDefault()
    action()
  })
  useEffect(() => {
    if (!key) return undefined
    addEventListener('keydown', onKey)
    return () => removeEventListener('keydown', onKey)
  }, [key])
}
