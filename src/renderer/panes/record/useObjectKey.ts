import { useRef, type RefObject } from 'react'
import { useKey } from '../../hooks/useKey.ts'

/** F gives the focus to each element with a `data-object` in turn, inside the one that is given this ref. */
export function useObjectKey(): RefObject<HTMLElement | null> {
  const area = useRef<HTMLElement>(null)
  useKey('F', () => {
    const objects = [...(area.current?.querySelectorAll<HTMLElement>('[data-object]') ?? [])]
    objects[(objects.indexOf(document.activeElement as HTMLElement) + 1) % objects.length]?.focus()
  })
  return area
}
