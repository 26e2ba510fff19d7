import { sameForm } from '../lambda/index.ts'
import { nodesOf } from '../rcl/elements.ts'
import type { Move, Scene } from '../scene/scene.ts'
import type { Case } from './case.ts'
import { groupOf } from './splits.ts'
import { pairTags, type TagPair } from './tags.ts'
import { sameTree, subtreeMatch, treeIn } from './trees.ts'

/** Each with what it counts, in words for a legend. */
export const MEASURES = {
  execution: 'The right object, held or put within half its width of the right place',
  object: 'The right object',
  targets: 'Exactly the right set of objects',
  precision: 'Right answers among those given',
  recall: 'Right answers among all sentences',
  tags: 'Words with the right tag',
  exactTree: 'The gold tree exactly, alignments aside',
  subtreeMatch: "The share of the gold tree's subtrees that were found",
  formPrecision: 'Right logical forms among those given',
  formRecall: 'Right logical forms among all sentences',
  formF1: 'The harmonic mean of form precision and form recall',
} as const

export type Measure = keyof typeof MEASURES

export const MEASURE_NAMES = Object.keys(MEASURES) as Measure[]

/** Credit won, then credit possible. A score is the ratio of their sums. */
export type Tally = [number, number]

/** All that scores need to know of a sentence. */
export interface Credit {
  group: string
  /** Only the measures that the sentence has gold for. */
  tallies: Partial<Record<Measure, Tally>>
  confidence?: number
}

export interface Judgement extends Credit {
  tags?: TagPair[]
  /** Why it lost credit, in plain words, by measure. */
  reasons: Partial<Record<Measure, string>>
}

const NO_ANSWER = 'No answer was given.'

/** With `unseenAsFunction`, words not seen in training count as tagged `function`, as in the paper's protocol. */
export function judge({ example, sentence, reading }: Case, { unseenAsFunction = false } = {}): Judgement {
  const { scene, moves, targets } = example
  const judgement: Judgement = { group: groupOf(example), tallies: {}, reasons: {} }
  const { tallies, reasons } = judgement
  const unanswered = reading.problem ?? NO_ANSWER
  if (reading.confidence !== undefined) judgement.confidence = reading.confidence

  function record(measure: Measure, fault: string | undefined, tally: Tally = [fault === undefined ? 1 : 0, 1]): void {
    tallies[measure] = tally
    if (fault !== undefined) reasons[measure] = fault
  }

  /** The last call wins: moves before targets, and targets before the form. */
  function recordAnswer(fault: string | undefined, isGiven: boolean): void {
    delete reasons.precision
    delete reasons.recall
    record('recall', fault)
    if (isGiven) record('precision', fault)
    else record('precision', undefined, [0, 0])
  }

  if (sentence.logicalForm) {
    const given = reading.logicalForm
    const isRight = given !== undefined && sameForm(sentence.logicalForm, given)
    const fault = isRight ? undefined : given ? formFault(sentence.logicalForm, given) : unanswered
    record('formRecall', fault)
    record('formPrecision', given ? fault : undefined, [Number(isRight), given ? 1 : 0])
    record('formF1', fault, [2 * Number(isRight), given ? 2 : 1])
    recordAnswer(fault, Boolean(given))
  }
  if (targets) {
    const fault = reading.targets || targets.length === 0 ? targetsFault(targets, reading.targets ?? []) : unanswered
    record('targets', fault)
    recordAnswer(fault, reading.targets !== undefined || fault === undefined)
  }
  if (scene && moves?.length) {
    const made = reading.moves ?? []
    const fault = made.length > 0 ? movesFault(scene, moves, made) : unanswered
    record('execution', fault)
    record('object', made[0]?.object === moves[0].object ? undefined : fault)
    recordAnswer(fault, made.length > 0)
  }
  if (sentence.words) {
    const { words } = sentence
    const pairs = (judgement.tags = pairTags(words, reading.words, unseenAsFunction))
    const slips = pairs.flatMap(([gold, given], index) =>
      gold === given ? [] : `"${words[index].text}" is ${gold}, but was tagged ${given ?? 'as nothing'}.`,
    )
    const fault = slips.length === 0 ? undefined : reading.words ? slips.join(' ') : unanswered
    record('tags', fault, [pairs.length - slips.length, pairs.length])
  }
  if (sentence.tree) {
    const [gold, read] = [treeIn(sentence.tree), treeIn(reading.tree)]
    const missing = !gold
      ? 'The gold tree cannot be read.'
      : !read
        ? (reading.problem ?? 'No tree was given.')
        : undefined
    const isExact = gold && read && sameTree(gold, read)
    record('exactTree', isExact ? undefined : (missing ?? 'The tree differs from the gold one.'))
    if (gold && nodesOf(gold).some(({ tokens }) => tokens)) {
      const share = read ? subtreeMatch(sentence, gold, reading, read) : 0
      const fault = missing ?? `It found ${Math.floor(100 * share)}% of the gold tree's subtrees.`
      record('subtreeMatch', share === 1 ? undefined : fault, [share, 1])
    }
  }
  return judgement
}

function formFault(gold: string, given: string): string {
  const [wanted, used] = [gold, given].map((form) => new Set(form.match(/(?<=^|[\s(])[^\s():$]+(?=:)/g)))
  const faults = [
    ['lacks', ...wanted.difference(used)],
    ['should not have', ...used.difference(wanted)],
  ].flatMap(([verb, ...names]) => (names.length > 0 ? `${verb} ${names.join(', ')}` : []))
  return `The form ${faults.join(' and ') || 'has the right constants, but combines them differently'}.`
}

function targetsFault(gold: string[], given: string[]): string | undefined {
  const missed = gold.filter((id) => !given.includes(id))
  const extra = given.filter((id) => !gold.includes(id))
  const faults = [
    missed.length > 0 && `missed ${missed.join(', ')}`,
    extra.length > 0 && `wrongly chose ${extra.join(', ')}`,
  ]
  return faults.some(Boolean) ? `It ${faults.filter(Boolean).join(' and ')}.` : undefined
}

function movesFault(scene: Scene, gold: Move[], made: Move[]): string | undefined {
  if (made.length !== gold.length) return `The number of moves was ${made.length}, not ${gold.length}.`
  return gold.map((move, index) => moveFault(scene, move, made[index])).find(Boolean)
}

function moveFault(scene: Scene, gold: Move, made: Move): string | undefined {
  if (made.object !== gold.object) return `It moved the wrong object: ${made.object}, not ${gold.object}.`
  const { to } = made
  if (!gold.to) return to && 'It put the object down, but should have kept it in the gripper.'
  if (!to) return 'It kept the object in the gripper, but should have put it down.'
  const [width] = scene.objects.find(({ id }) => id === gold.object)!.size
  const miss = Math.hypot(...gold.to.map((value, axis) => value - to[axis]))
  return miss <= width / 2 ? undefined : `It put the right object ${(100 * miss).toFixed(1)} cm from the right place.`
}
