import { LIMITS } from '../limits.ts'

export interface Token {
  /** As written. */
  text: string
  /** What learners compare: one form for every letter case and Unicode spelling. */
  key: string
}

// A fixed locale keeps the split the same on every machine; the rules themselves go by script.
const segmenter = new Intl.Segmenter('en', { granularity: 'word' })

/** Bounded, since the time to segment or normalise a text can grow with the square of its length. */
const CHUNK = new RegExp(`\\S{1,${LIMITS.wordCharacters}}`, 'gu')

// The segmenter costs about a microsecond a character, and corpora repeat their words.
const knownChunks = new Map<string, Token[]>()
const MAX_KNOWN_CHUNKS = 50_000

function splitChunk(chunk: string): Token[] {
  let tokens = knownChunks.get(chunk)
  if (!tokens) {
    if (knownChunks.size >= MAX_KNOWN_CHUNKS) knownChunks.clear()
    tokens = Array.from(segmenter.segment(chunk), ({ segment }) => ({ text: segment, key: wordKey(segment) }))
    knownChunks.set(chunk, tokens)
  }
  return tokens
}

export function wordKey(text: string): string {
  return text.normalize('NFKC').toLowerCase()
}

export function isPunctuation(text: string): boolean {
  return /^\p{P}+$/u.test(text)
}

/** Words and punctuation marks, covering all of the text but its white space. Splits scripts that write no spaces. */
export function tokenize(text: string): Token[] {
  return (text.match(CHUNK) ?? []).flatMap(splitChunk)
}
