import type { Example, Sentence } from '../example.ts'
import type { Reading } from '../learners/learner.ts'

/** What a model made of one sentence of an example. */
export interface Case {
  example: Example
  sentence: Sentence
  reading: Reading
}

/** From the first letter up to but not including the last, counting no white space. */
export type LetterSpan = [number, number]

/** Methods split text into words differently, so words are compared by where their letters are. */
export function letterSpans(words: string[]): LetterSpan[] {
  let end = 0
  return words.map((word) => [end, (end += [...word.replace(/\s/g, '')].length)])
}
