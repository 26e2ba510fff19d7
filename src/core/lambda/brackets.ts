import { LIMITS } from '../limits.ts'
import { faultAt, type Line } from './place.ts'

/** An atom, or a bracketed list. `at` is its offset in the source. */
export type Expression = { at: number; atom: string; items?: undefined } | { at: number; items: Expression[] }

/** The top-level expressions of a text in Lisp's notation. */
export function readExpressions(source: Line): Expression[] {
  const open: { at: number; items: Expression[] }[] = [{ at: 0, items: [] }]
  for (const { 0: token, index: at } of source.text.matchAll(/[()]|[^\s()]+/g)) {
    if (token === '(') {
      if (open.length > LIMITS.nesting)
        throw faultAt(source, at, `brackets nest more than ${LIMITS.nesting} deep. Simplify it.`)
      open.push({ at, items: [] })
    } else if (token === ')' && open.length === 1) {
      throw faultAt(source, at, 'unbalanced bracket: this ")" closes nothing. Remove it, or add the missing "(".')
    } else {
      const finished = token === ')' ? open.pop()! : { at, atom: token }
      open.at(-1)!.items.push(finished)
    }
  }
  if (open.length > 1) {
    throw faultAt(source, open.at(-1)!.at, 'unbalanced bracket: this "(" is never closed. Add the missing ")".')
  }
  return open[0].items
}
