import { distance } from 'fastest-levenshtein'

const SHORTEST_CORRECTABLE = 4
const SHORTEST_WITH_TWO_SLIPS = 8

function swapsNeighbours(word: string, other: string): boolean {
  if (word.length !== other.length) return false
  let at = 0
  while (at < word.length - 1 && word[at] === other[at]) at++
  return word.slice(0, at) + word[at + 1] + word[at] + word.slice(at + 2) === other
}

/**
 * The known word that `word` most likely misspells, the more frequent of equally near ones; or its known stem,
 * where an ending is stuck on a number or set off by a mark.
 * Numbers and short words are left alone, since one slip turns them into something else.
 */
export function nearestSpelling(word: string, frequencies: ReadonlyMap<string, number>): string | undefined {
  const stem = /^\p{N}+(?=\p{L}+$)|^\p{L}+(?=\p{P})/u.exec(word)?.[0]
  if (stem && frequencies.has(stem)) return stem
  if (word.length < SHORTEST_CORRECTABLE - 1 || /\p{N}/u.test(word)) return undefined
  const allowed = word.length >= SHORTEST_WITH_TWO_SLIPS ? 2 : 1
  let best: string | undefined
  let bestSlips = allowed
  let bestFrequency = 0
  for (const [known, frequency] of frequencies) {
    if (Math.abs(known.length - word.length) > allowed) continue
    const swapped = swapsNeighbours(word, known)
    if (!swapped && Math.max(word.length, known.length) < SHORTEST_CORRECTABLE) continue
    const slips = swapped ? 1 : distance(word, known)
    if (slips < bestSlips || (slips === bestSlips && frequency > bestFrequency)) {
      best = known
      bestSlips = slips
      bestFrequency = frequency
    }
  }
  return best
}
