import { nearestSpelling } from '../../../text/spelling.ts'
import { tokenize } from '../../../text/tokenize.ts'
import type { HeardWord } from '../explain.ts'
import { SILENCE, UNKNOWN, type Lexicon } from '../lexicon/lexicon.ts'

/** A shorter word that the lexicon lacks is more often another word than a slip. */
const SHORTEST_SLIP = 5

/** Reads slips of the pen as the lexicon's words. */
export class Hearing {
  private readonly vocabulary = new Map<string, number>()
  private readonly seen: ReadonlyMap<string, number>

  /** `seen` counts the words of training. */
  constructor(lexicon: Lexicon, seen: ReadonlyMap<string, number>) {
    this.seen = seen
    for (const { phrase } of lexicon.entries()) {
      for (const word of phrase.split(' ')) this.vocabulary.set(word, seen.get(word) ?? 0.5)
    }
    for (const word of [SILENCE, UNKNOWN]) this.vocabulary.delete(word)
  }

  hear(text: string): HeardWord[] {
    return tokenize(text).map(({ text: written, key }) => {
      if (this.vocabulary.has(key) || !/[\p{L}\p{N}]/u.test(key)) return { text: written, key }
      const count = this.seen.get(key) ?? 0
      const near = key.length >= SHORTEST_SLIP ? nearestSpelling(key, this.vocabulary) : undefined
      // A slip is much rarer than the word that it stands for.
      if (near && 10 * count <= this.vocabulary.get(near)!)
        return { text: written, key: near, unknown: true, readAs: near }
      return count ? { text: written, key } : { text: written, key: UNKNOWN, unknown: true }
    })
  }
}
