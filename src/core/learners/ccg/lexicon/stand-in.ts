import { nearestSpelling } from '../../../text/spelling.ts'

const SHORTEST_STEM = 3

/** The known word to read for an unknown one: the one that it misspells, or the longest that it begins with. */
export function standInFor(word: string, frequencies: ReadonlyMap<string, number>): string | undefined {
  const corrected = nearestSpelling(word, frequencies)
  if (corrected || /\p{N}/u.test(word)) return corrected
  for (let end = word.length - 1; end >= Math.max(SHORTEST_STEM, (word.length - 1) / 2); end--) {
    if (frequencies.has(word.slice(0, end))) return word.slice(0, end)
  }
  return undefined
}
