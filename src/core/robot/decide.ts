import type { Outcome, Reading, ReadWord } from '../learners/learner.ts'

/** Below this the arm waits to be told. */
const CONFIDENT = 0.8
const GUESS = 0.05
/** A second reading that is at least this likely, beside the best, makes a command ambiguous. */
const RIVAL = 0.5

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

/** No reading is needed to know what this means, and none should be waited for. */
export const isStop = (text: string): boolean => /^\W*stop\W*$/i.test(text)

const isDoubted = ({ unknown, readAs }: ReadWord): boolean => Boolean(unknown || readAs)

/** What can be done with a reading. It is nonsense if all that it rests on is words that the model does not know. */
export function kindOf(reading: Reading): 'nonsense' | 'problem' | 'no move' | 'move' {
  const { words = [], problem } = reading
  const isEmpty = ({ tag, meaning = 'function' }: ReadWord): boolean => tag === 'function' && meaning === 'function'
  if (words.some(isDoubted) && words.every((word) => isDoubted(word) || isEmpty(word))) return 'nonsense'
  if (problem) return 'problem'
  return isDoable(reading) ? 'move' : 'no move'
}

function notKnown(words: ReadWord[]): string[] {
  const quoted = [...new Set(words.map(({ text }) => `“${text}”`))]
  if (quoted.length === 0) return []
  const list = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(quoted)
  return [`I do not know the ${quoted.length === 1 ? 'word' : 'words'} ${list}.`]
}

/** Why nothing is offered for nonsense or a problem. A word that is not known is often the real cause. */
export function refusalOf(reading: Reading): string {
  const unknown = notKnown(reading.words?.filter(isDoubted) ?? [])
  return (kindOf(reading) === 'nonsense' ? unknown : [reading.problem, ...unknown]).join(' ')
}

function doubtOfOutcome({ confidence, alternatives = [], misfit }: Reading): string[] {
  if (misfit) return [misfit]
  if (confidence === undefined) return ['This model does not say how sure it is.']
  if (confidence >= CONFIDENT) return []
  if (!(confidence >= GUESS)) return ['This is only a guess.']
  if ((alternatives[0]?.confidence ?? 0) >= RIVAL * confidence) return ['More than one move fits.']
  return [`I am only ${Math.floor(100 * confidence)}% sure.`]
}

/** The reasons to ask before acting. The arm acts by itself only when there are none. */
export function doubtsAbout(reading: Reading): string[] {
  const { words = [] } = reading
  const respelt = words.filter(({ readAs }) => readAs).map(({ text, readAs }) => `I read “${text}” as “${readAs}”.`)
  const unknown = notKnown(words.filter((word) => word.unknown && !word.readAs))
  return [...unknown, ...new Set(respelt), ...doubtOfOutcome(reading)]
}

/** What follows the doubts. A command that most likely fits nothing is refused first, and its move is only offered. */
export function questionFor(reading: Reading): string {
  if (reading.misfit) return 'Or did you mean this?'
  return optionsOf(reading).length > 1 ? 'Which do you mean?' : 'Is this what you mean?'
}

export function optionsOf(reading: Reading): Option[] {
  const alternatives = (reading.alternatives ?? [])
    .map((outcome, alternative) => ({ ...outcome, alternative }))
    .filter((outcome) => isDoable(outcome) && (outcome.confidence ?? 1) >= NEGLIGIBLE)
  return [reading, ...alternatives]
    .slice(0, OPTION_KEYS.length)
    .map((outcome, index) => ({ ...outcome, letter: OPTION_KEYS[index] }))
}
