import { leavesOf } from './chart.ts'
import type { HeardWord } from './explain.ts'
import type { Entry } from './lexicon/lexicon.ts'
import type { Parse } from './parser.ts'

/**
 * A parser that has fitted its training set is too sure of itself. These weights, from a logistic regression on
 * held-out sentences of three corpora, turn what it knows of a parse into the log-odds that the form is right.
 */
const WEIGHTS = { bias: 0.22, logOdds: 0.7, surprise: -0.78, correction: -1.27, guess: -1.06 }
const SUREST = 0.999

/** `shareOf` gives the share of a word's uses in training that had the entry's lexeme. */
export function confidenceIn(
  { probability, root }: Parse,
  words: HeardWord[],
  shareOf: (entry: Entry) => number,
): number {
  const capped = Math.min(probability, SUREST)
  let logOdds = WEIGHTS.bias + WEIGHTS.logOdds * Math.log(capped / (1 - capped))
  for (const { entry } of leavesOf(root)) logOdds -= WEIGHTS.surprise * Math.log(shareOf(entry!))
  for (const { unknown, readAs } of words) if (unknown) logOdds += readAs ? WEIGHTS.correction : WEIGHTS.guess
  return 1 / (1 + Math.exp(-logOdds))
}
