import { nearestSpelling } from '../../text/spelling.ts'
import { tokenize, wordKey, type Token } from '../../text/tokenize.ts'

/** What the parser reads. Punctuation is left out, since writers scatter it freely. */
export interface Word {
  key: string
  /** The index of its token. */
  token: number
  /** The punctuation just before it. */
  mark: string
}

/** Stands for any word not seen in training. No token is empty. */
export const UNKNOWN = ''

const SHORTEST_PART = 2

/** As `tokenize`, but a stop with no space after it still parts two words, as it does in the treebank. */
export function tokensOf(text: string): Token[] {
  return tokenize(text.replace(/(?<=\p{L})[.:](?=\p{L})/gu, '$& '))
}

export function wordsOf(tokens: Token[]): Word[] {
  const isWord = (token: Token | undefined): boolean => !token || /[^\p{P}]/u.test(token.key)
  return tokens.flatMap((token, index) =>
    isWord(token)
      ? [{ key: token.key, token: index, mark: isWord(tokens[index - 1]) ? '' : tokens[index - 1].key }]
      : [],
  )
}

/** For each of the `from` pieces of a text, the first and last of the `to` pieces that share a character with it. */
export function overlaps(from: { text: string }[], to: { text: string }[]): [number, number][] {
  const lengthOf = ({ text }: { text: string }): number => wordKey(text).replace(/\s/g, '').length
  const owners = to.flatMap((piece, index) => Array<number>(lengthOf(piece)).fill(index))
  let end = 0
  return from.map((piece) => {
    const start = end
    end += lengthOf(piece)
    return [owners[start] ?? to.length, owners[end - 1] ?? to.length]
  })
}

/** The known word that an unknown one misspells, or the two that it runs together. */
export function respell(key: string, frequencies: ReadonlyMap<string, number>): string[] | undefined {
  const nearest = nearestSpelling(key, frequencies)
  let best = nearest === undefined ? undefined : [nearest]
  let most = nearest === undefined ? 1 : frequencies.get(nearest)!
  for (let cut = SHORTEST_PART; cut <= key.length - SHORTEST_PART; cut++) {
    const parts = [key.slice(0, cut), key.slice(cut)]
    const frequency = Math.min(...parts.map((part) => frequencies.get(part) ?? 0))
    if (frequency > most) [best, most] = [parts, frequency]
  }
  return best
}
