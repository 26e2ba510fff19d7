import { useEffect, useEffectEvent } from 'react'

/** Runs `action` on a key: alone outside a text field, or with Alt anywhere. An open dialog silences it. */
export function useKey(key: string | undefined, action: () => void): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.key.toLowerCase() !== key?.toLowerCase() || event.ctrlKey || event.metaKey || event.repeat) return
    const isTyping = event.target instanceof Element && event.target.matches('input, select, textarea')
    if ((isTyping && !event.altKey) || document.querySelector('dialog[open]')) return
    event.preventDefault()
    action()
  })
  useEffect(() => {
    if (!key) return undefined
    addEventListener('keydown', onKey)
    return () => removeEventListener('keydown', onKey)
  }, [key])
}
