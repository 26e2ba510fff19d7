import type { Example } from '../core/example.ts'
import { quote } from './text.ts'

const describe = (length: number): string => (length === 0 ? 'a category' : `a list of length ${length}`)

/**
 * A feature is one space: always a category, or always as many numbers. The check remembers the place where it first
 * met each feature, and says how a later example clashes with that.
 */
export function featureChecker(): (example: Example, place: string) => string | undefined {
  const firsts = new Map<string, { length: number; place: string }>()
  return ({ scene }, place) => {
    for (const { id, features } of scene?.objects ?? []) {
      for (const name in features) {
        const value = features[name]
        // It would pass for a category of its own.
        if (typeof value === 'string' && value !== value.trim())
          return `the feature ${quote(name)} of object ${quote(id)} is ${quote(value)}. Remove the spaces round it.`
        const length = Array.isArray(value) ? value.length : 0
        const first = firsts.get(name)
        if (!first) firsts.set(name, { length, place })
        else if (first.length !== length) {
          return (
            `the feature ${quote(name)} of object ${quote(id)} is ${describe(length)}, but ${first.place} ` +
            `it is ${describe(first.length)}. Make them alike, or rename one.`
          )
        }
      }
    }
    return undefined
  }
}
