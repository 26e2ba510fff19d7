import { childOf, nodesOf, toElements } from '../../rcl/elements.ts'
import type { RclNode } from '../../rcl/tree.ts'
import type { World } from '../../rcl/world.ts'
import type { Outcome } from '../learner.ts'
import { outlineOf } from './attachment.ts'
import { outcomesOf, type Denotations } from './denotations.ts'
import { phraseOf } from './lexicon.ts'
import { featuresNamed, logProbabilities, type Choice, type Weights } from './log-linear.ts'
import { sameOutcome } from './outcomes.ts'
import type { Parse } from './parser.ts'
import { symbolOf } from './treebank.ts'
import { UNKNOWN } from './words.ts'

/** A parse, with what it would do in the scene. */
export interface Candidate extends Parse, Choice {
  outcomes: Outcome[]
  loose: boolean
}

const SCORES = ['tagging', 'attaching', 'usual', 'gaps'] as const

/** The ranker starts from the parser's own view, and from a liking for readings that fit. */
export const RANKER_START: [number, number][] = Object.entries({
  tagging: 0.8,
  attaching: 0.8,
  usual: 0.6,
  gaps: 0.3,
  'fits none': -3,
  'fits several': -1,
  'fits loosely': -1,
}).map(([name, weight]) => [featuresNamed([name])[0], weight])

function treeFeatures({ tree, words }: Parse): string[] {
  const names: string[] = []
  const typeOf = (node: RclNode): string | undefined => childOf(childOf(node, 'entity'), 'type')?.value
  for (const node of nodesOf(tree)) {
    if (node.tokens && words.slice(node.tokens[0] - 1, node.tokens[1]).some(({ key }) => key === UNKNOWN)) {
      names.push('unknown said', `unknown ${node.label} ${node.tokens[1] > node.tokens[0]}`)
    }
    if (node.value !== undefined) continue
    names.push(`rule ${outlineOf(node)}`)
    for (const child of node.children) {
      const relation = childOf(child, 'relation')
      if (!relation) continue
      const phrase = relation.tokens && phraseOf(words, relation.tokens[0] - 1, relation.tokens[1])
      const link = `${symbolOf(relation)} ${Boolean(childOf(child, 'measure'))} ${typeOf(child)}`
      names.push(`link ${node.label} ${childOf(node, 'type')?.value} ${link}`, `said ${phrase} ${link}`)
    }
  }
  return names
}

export function candidatesOf(parses: Parse[], denotations: Denotations, world: World | undefined): Candidate[] {
  return parses.map((parse) => {
    const { outcomes, loose } = world
      ? outcomesOf(toElements(parse.tree), denotations, world)
      : { outcomes: [], loose: false }
    const names = [...SCORES, ...treeFeatures(parse)]
    if (world) {
      const action = nodesOf(parse.tree).find(({ label }) => label === 'action')
      names.push(`fits ${['none', 'one'][outcomes.length] ?? 'several'}`, `holding ${world.held >= 0} ${action?.value}`)
      if (loose && outcomes.length > 0) names.push('fits loosely')
    }
    const values = SCORES.map((name) => parse[name] - parses[0][name])
    return { ...parse, outcomes, loose, values, features: featuresNamed(names) }
  })
}

export interface Verdict {
  best: Candidate
  /** What may be meant, each with the mass of the readings that lead to it. Empty if `best` fits nothing. */
  outcomes: Required<Pick<Outcome, 'confidence'>>[] & Outcome[]
  /** The choices "wrong" and "right", for the first outcome. */
  doubt: Choice[]
}

/** Calibration starts from the mass itself. */
export const CALIBRATION_START: [number, number][] = [[featuresNamed(['log odds'])[0], 0.8]]
const SUREST = 1 - 1e-4

export function decide(
  candidates: Candidate[],
  ranking: Weights,
  world: World | undefined,
  unknownWords: number,
): Verdict {
  const ranked = logProbabilities(candidates, ranking)
    .map((score, index) => ({ candidate: candidates[index], probability: Math.exp(score) }))
    .sort((a, b) => b.probability - a.probability)
  const best = ranked[0].candidate
  const outcomes: (Outcome & { confidence: number })[] = []
  for (const { candidate, probability } of best.outcomes.length > 0 ? ranked : []) {
    for (const outcome of candidate.outcomes.slice(0, 8)) {
      const share = probability / candidate.outcomes.length
      const same = outcomes.find((other) => sameOutcome(other, outcome, world!.scene))
      if (same) same.confidence += share
      else outcomes.push({ ...outcome, confidence: share })
    }
  }
  // The outcome acted on has to be one of the tree that is shown.
  const own = (index: number): number => Number(index < best.outcomes.length)
  const ordered = outcomes
    .map((outcome, index) => ({ outcome, index }))
    .sort((a, b) => own(b.index) - own(a.index) || b.outcome.confidence - a.outcome.confidence)
    .map(({ outcome }) => outcome)
  const mass = Math.min(SUREST, ordered[0]?.confidence ?? 0.5)
  const right = {
    features: featuresNamed(['log odds', 'likelihood', 'unknown words', 'bias', ...(best.loose ? ['loose'] : [])]),
    values: [Math.log(mass / (1 - mass)), (best.tagging + best.attaching) / 4, unknownWords],
  }
  return { best, outcomes: ordered, doubt: [{ features: [] }, right] }
}
