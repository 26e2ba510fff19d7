import { learnConcepts, type Concepts } from '../../concepts/concepts.ts'
import type { Example } from '../../example.ts'
import { pick, seededRandom, shuffled, type Random } from '../../random.ts'
import { nodesOf, toElements } from '../../rcl/elements.ts'
import { printTree, type RclNode } from '../../rcl/tree.ts'
import { World, type Perception } from '../../rcl/world.ts'
import type { LearnOptions } from '../learner.ts'
import { lower, perceptionOf, type Denotations } from './denotations.ts'
import { learnDenotations } from './grounding.ts'
import { SKIP, withSkips } from './lexicon.ts'
import { trainWeights, type Decision, type Weights } from './log-linear.ts'
import { sameOutcome } from './outcomes.ts'
import { epochsFor, learnParser, type Parser } from './parser.ts'
import { candidatesOf, RANKER_START, unknownWordsIn, type Candidate } from './ranker.ts'
import { Tally } from './tally.ts'
import { annotatedSentences, type Annotated } from './treebank.ts'
import { CALIBRATION_START, decide } from './verdict.ts'

/** All that the method learns. */
export interface Knowledge {
  concepts: Concepts
  denotations: Denotations
  parser: Parser
  ranking: Weights
  calibration: Weights
  /** The annotated tags of each symbol's words. */
  tags: Tally
  /** The children of each label in the gold trees. */
  rules: Tally
  sentences: { used: number; skipped: number }
}

/** A sentence as read by a parser that never saw it. */
interface Rehearsal {
  sentence: Annotated
  world: World | undefined
  candidates: Candidate[]
  unknownWords: number
  /** The scene lacks something that it names, so any move is wrong. */
  isMisfit: boolean
}

const FOLDS = 3
/** The ranker has few weights, so it is trained on no more sentences than this. */
const MOST_REHEARSED = 3000
/** The share of sentences that are also read in a scene that lacks something they name. */
const MISFIT_SHARE = 0.1

const bareTree = (tree: RclNode): string => {
  const bare = ({ label, value, children }: RclNode): RclNode => ({ label, value, children: children.map(bare) })
  return printTree(bare(tree))
}

/** Perception that is blind to one of the colours or shapes that the tree names. */
function blinded(perception: Perception, tree: RclNode, denotations: Denotations, random: Random): Perception {
  const named = nodesOf(lower(toElements(tree), denotations)[0]).filter(
    ({ label }) => label === 'colour' || label === 'shape',
  )
  const hidden = pick(random, named)?.value
  return { ...perception, ofObject: (object) => perception.ofObject(object).filter(({ id }) => id !== hidden) }
}

function rehearse(
  sentences: Annotated[],
  concepts: Concepts,
  denotations: Denotations,
  { seed, onProgress }: LearnOptions,
): Rehearsal[] {
  const random = seededRandom(seed)
  const perception = perceptionOf(concepts, denotations)
  const groups = shuffled(random, [...Map.groupBy(sentences, ({ example }) => example.group ?? example).values()])
  const rehearsals: Rehearsal[] = []
  for (let fold = 0; fold < FOLDS && groups.length >= FOLDS; fold++) {
    onProgress?.(0.2 + (0.55 * fold) / FOLDS, 'Reading held-out sentences')
    const parser = learnParser(
      groups
        .filter((_, index) => index % FOLDS !== fold)
        .flat()
        .slice(0, MOST_REHEARSED),
      seed,
    )
    for (const sentence of groups
      .filter((_, index) => index % FOLDS === fold)
      .flat()
      .slice(0, MOST_REHEARSED / FOLDS)) {
      const { scene } = sentence.example
      const unknownWords = unknownWordsIn(parser, sentence.words)
      const views = [perception]
      if (scene && unknownWords === 0 && random() < MISFIT_SHARE)
        views.push(blinded(perception, sentence.tree, denotations, random))
      for (const view of views) {
        const world = scene && new World(scene, view)
        const candidates = candidatesOf(parser, sentence.words, denotations, world)
        if (candidates.length > 0)
          rehearsals.push({ sentence, world, unknownWords, candidates, isMisfit: view !== perception })
      }
    }
  }
  return rehearsals
}

function rankingDecision({ sentence, candidates }: Rehearsal): Decision[] {
  const gold = bareTree(sentence.tree)
  const isGold = candidates.map(({ tree }) => bareTree(tree) === gold)
  const right = isGold.indexOf(true)
  // The gold tree over other words is no rival to it.
  const choices = candidates.filter((_, index) => index === right || !isGold[index])
  return right < 0 ? [] : [{ choices, right }]
}

function calibrationDecision(
  { sentence: { example }, world, candidates, unknownWords, isMisfit }: Rehearsal,
  ranking: Weights,
): Decision[] {
  const { outcomes, doubt } = decide(candidates, ranking, world?.scene, unknownWords)
  if (!world || outcomes.length === 0 || !(example.moves?.length || example.targets?.length)) return []
  return [{ choices: doubt, right: Number(!isMisfit && sameOutcome(outcomes[0], example, world.scene)) }]
}

function countTagsAndRules(sentences: Annotated[]): Pick<Knowledge, 'tags' | 'rules'> {
  const [tags, rules] = [new Tally(), new Tally()]
  for (const sentence of sentences) {
    for (const { start, end, symbol } of withSkips(sentence)) {
      for (const tag of sentence.tags.slice(start, end)) if (tag && symbol !== SKIP) tags.add(symbol, tag)
    }
    for (const { label, children } of nodesOf(sentence.tree)) {
      if (children.length > 0) rules.add(label, children.map((child) => child.label).join(' '))
    }
  }
  return { tags, rules }
}

export function learnKnowledge(examples: Example[], options: LearnOptions): Knowledge {
  const { seed, onProgress } = options
  const sentences = annotatedSentences(examples)
  onProgress?.(0, 'Finding concepts')
  const concepts = learnConcepts(examples, seed)
  onProgress?.(0.1, 'Grounding the symbols')
  const denotations = learnDenotations(sentences, concepts)
  const rehearsals = rehearse(sentences, concepts, denotations, options)
  onProgress?.(0.75, 'Learning to choose among readings')
  const epochs = epochsFor(sentences.length)
  const ranking = trainWeights(rehearsals.flatMap(rankingDecision), { epochs, rate: 0.15, seed, start: RANKER_START })
  const calibration = trainWeights(
    rehearsals.flatMap((rehearsal) => calibrationDecision(rehearsal, ranking)),
    { epochs, rate: 0.1, seed, start: CALIBRATION_START },
  )
  onProgress?.(0.8, 'Training the parser')
  const parser = learnParser(sentences, seed)
  onProgress?.(1, 'Training the parser')
  const total = examples.reduce((sum, example) => sum + example.sentences.length, 0)
  return {
    concepts,
    denotations,
    parser,
    ranking,
    calibration,
    ...countTagsAndRules(sentences),
    sentences: { used: sentences.length, skipped: total - sentences.length },
  }
}
