import { countSentences } from '../evaluation/splits.ts'
import { forLearning, type Example, type Sentence } from '../example.ts'
import type { MethodName } from '../learners/methods.ts'
import { LIMITS } from '../limits.ts'
import { examplesFor } from '../simulator/kitchen/source.ts'
import { tokenize } from '../text/tokenize.ts'

/** Sentences that a model did not learn from, for one reason. */
export interface LeftOut {
  sentences: number
  /** Reads on from the count: "12 with no scene". */
  reason: string
}

type Rule = [reason: string, applies: (example: Example, sentence: Sentence) => boolean]

const NO_WORDS: Rule = ['with no words', (_, { text }) => tokenize(text).length === 0]
const longerThan = (most: number): Rule => [`of more than ${most} words`, (_, { text }) => tokenize(text).length > most]
const NO_SCENE: Rule = ['with no scene', ({ scene }) => !scene]
const NOTHING_DONE: Rule = ['with no move or target', ({ moves, targets }) => !moves?.length && !targets?.length]
const MANY_MOVES: Rule = ['with several moves', ({ moves = [] }) => moves.length > 1]
const MANY_TARGETS: Rule = ['with several targets', ({ moves, targets = [] }) => !moves?.length && targets.length > 1]
const NO_TREE: Rule = ['with no tree', (_, { tree }) => !tree?.trim()]
const NO_FORM: Rule = ['with no logical form', (_, { logicalForm }) => !logicalForm]
/** Once ccg has targets to learn from, picking an object up points it out too. */
const NO_MEANING: Rule = [
  'with neither a logical form nor a target',
  ({ moves = [], targets }, { logicalForm }) =>
    !logicalForm && !targets?.length && !(moves.length === 1 && !moves[0].to),
]

/** What can be seen of a sentence without learning, and the reason for any that are left after that. */
const UNUSABLE: Record<MethodName, { rules: Rule[]; otherwise: string }> = {
  joint: {
    rules: [NO_SCENE, NOTHING_DONE, MANY_MOVES, MANY_TARGETS],
    otherwise: 'whose move ends at a place that no landmark or offset describes',
  },
  hungarian: {
    rules: [NO_SCENE, NOTHING_DONE, MANY_MOVES],
    otherwise: 'that match no tree of what was seen, and so taught it words but no grammar',
  },
  supervised: { rules: [NO_TREE], otherwise: 'whose tree is not aligned to its words' },
  'text-only': { rules: [], otherwise: 'that it could not split into words' },
  ccg: { rules: [NO_MEANING], otherwise: 'for which it found no parse with the right form or targets' },
}

function explainSkipped(method: MethodName, examples: Example[], skipped: number): LeftOut[] {
  if (skipped === 0) return []
  const { rules, otherwise } = UNUSABLE[method]
  const isFromForms = method === 'ccg' && !examples.some(({ targets }) => targets?.length)
  const inOrder = [
    ...(isFromForms ? [NO_FORM, longerThan(LIMITS.parsedWords)] : rules),
    NO_WORDS,
    longerThan(LIMITS.sentenceWords),
  ]
  const reasons = examples.flatMap((example) =>
    example.sentences.flatMap((sentence) => inOrder.find(([, applies]) => applies(example, sentence))?.[0] ?? []),
  )
  const seen = Array.from(Map.groupBy(reasons, String), ([reason, { length }]) => ({ sentences: length, reason }))
  return skipped > reasons.length ? [...seen, { sentences: skipped - reasons.length, reason: otherwise }] : seen
}

/** What to give a method of these examples, and how to account for all that it does not learn from. */
export function lessonsFor(
  method: MethodName,
  examples: Example[],
): { lessons: Example[]; leftOut: (skipped: number) => LeftOut[] } {
  const training = forLearning(examples)
  const lessons = examplesFor(method, training)
  const test = examples.filter(({ heldOut }) => heldOut)
  const [all, heldOut, trainable, given] = [examples, test, training, lessons].map(countSentences)
  const withheld = [
    { sentences: heldOut, reason: 'held out for testing' },
    { sentences: all - heldOut - trainable, reason: 'with another version, in a conflict that is not settled' },
    { sentences: trainable - given, reason: "of the sample's kitchen scenes, which are for ccg" },
  ].filter(({ sentences }) => sentences > 0)
  return { lessons, leftOut: (skipped) => [...withheld, ...explainSkipped(method, lessons, skipped)] }
}
