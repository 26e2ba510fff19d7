const LONGEST = 60

export const shortened = (text: string): string => (text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text)

/** A value as a message shows it, however long or deeply nested it is. */
export function quote(value: unknown): string {
  if (typeof value === 'number') return String(value)
  let shown = 0
  return shortened(JSON.stringify(value, (_, part) => (shown++ > LONGEST ? undefined : part)) ?? String(value))
}

/** A count as a message shows it. */
export const grouped = (count: number): string => count.toLocaleString('en')
