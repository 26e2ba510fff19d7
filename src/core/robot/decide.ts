import type { Outcome, Reading } from '../learners/learner.ts'

/** Below this the arm waits to be told. */
const CONFIDENT = 0.8

const OPTION_KEYS = ['A', 'B', 'C']
const NEGLIGIBLE = 0.005

export interface Option extends Outcome {
  /** Its key, and its label in the scene. */
  letter: string
  /** Its index in `reading.alternatives`; none for the best reading. */
  alternative?: number
}

/** The arm holds one object at a time, so several targets are only marked. */
export function isDoable({ moves = [], targets = [] }: Outcome): boolean {
  return moves.length > 0 || targets.length === 1
}

/** The reasons to ask before acting. The arm acts by itself only when there are none. */
export function doubtsAbout({ words = [], confidence }: Reading): string[] {
  const doubts = words
    .filter(({ unknown, readAs }) => unknown || readAs)
    .map(({ text, readAs }) => `I do not know the word “${text}”${readAs ? `, and read it as “${readAs}”` : ''}.`)
  if (confidence === undefined) doubts.push('This model does not say how sure it is.')
  else if (!(confidence >= CONFIDENT)) doubts.push(`I am only ${Math.floor(100 * confidence)}% sure.`)
  return [...new Set(doubts)]
}

export function optionsOf(reading: Reading): Option[] {
  const alternatives = (reading.alternatives ?? [])
    .map((outcome, alternative) => ({ ...outcome, alternative }))
    .filter((outcome) => isDoable(outcome) && (outcome.confidence ?? 1) >= NEGLIGIBLE)
  return [reading, ...alternatives]
    .slice(0, OPTION_KEYS.length)
    .map((outcome, index) => ({ ...outcome, letter: OPTION_KEYS[index] }))
}
