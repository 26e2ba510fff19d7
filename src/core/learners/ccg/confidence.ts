import { leavesOf } from './chart.ts'
import type { HeardWord } from './explain.ts'
import type { Entry } from './lexicon/lexicon.ts'
import type { Parse } from './parser.ts'

/** What training showed of each word. */
export interface Experience {
  /** The share of the word's uses that had this entry's lexeme. */
  shareOf(entry: Entry): number
  alwaysMeansSomething(word: string): boolean
}

/**
 * A parser that has fitted its training set is too sure of itself. These weights, from a logistic regression on
 * held-out sentences of three corpora, turn what it knows of a parse into the log-odds that the form is right.
 */
const WEIGHTS = { bias: 0.16, logOdds: 0.71, logShare: 0.45, dropped: -1.84, standIn: -0.34, guess: -0.72 }
/** The most log-odds that a parse is credited with. Past a doubtful word, the right form may not be among its rivals. */
const SUREST = { plain: 7, doubtful: 3 }
/** The chance, at best, that a word never seen was rightly skipped or guessed: nothing in the parse can vouch for it. */
const TRUST_IN_A_GUESS = 0.5

export function confidenceIn({ probability, root }: Parse, words: HeardWord[], experience: Experience): number {
  const isUsed = words.map(() => false)
  let logOdds = WEIGHTS.bias
  for (const { entry, start } of leavesOf(root)) {
    logOdds += WEIGHTS.logShare * Math.log(experience.shareOf(entry!))
    isUsed.fill(true, start, start + entry!.length)
  }
  let doubt = 0
  words.forEach(({ key, unknown, readAs }, at) => {
    if (unknown) doubt += readAs ? WEIGHTS.standIn : WEIGHTS.guess
    else if (!isUsed[at] && experience.alwaysMeansSomething(key)) doubt += WEIGHTS.dropped
  })
  const own = Math.min(Math.log(probability / (1 - probability)), doubt ? SUREST.doubtful : SUREST.plain)
  const trust = words.some(({ unknown, readAs }) => unknown && !readAs) ? TRUST_IN_A_GUESS : 1
  return trust / (1 + Math.exp(-(logOdds + doubt + WEIGHTS.logOdds * own)))
}
