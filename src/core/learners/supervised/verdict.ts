import { nodesOf } from '../../rcl/elements.ts'
import type { Scene } from '../../scene/scene.ts'
import type { Outcome } from '../learner.ts'
import { featuresNamed, logProbabilities, weightsNamed, type Choice, type Weights } from './log-linear.ts'
import { sameOutcome } from './outcomes.ts'
import { isGuess, type Candidate } from './ranker.ts'

type Weighed = Outcome & { confidence: number }

export interface Verdict {
  best: Candidate
  /** What to do, then what else may be meant, each with the mass of the readings that lead to it. None if `best` fits nothing. */
  outcomes: Weighed[]
  /** The choices "wrong" and "right", for the first outcome. */
  doubt: Choice[]
}

/** Calibration starts from the mass itself, and from distrust of it where words are unknown. */
export const CALIBRATION_START = weightsNamed({
  'log odds': 0.8,
  'unknown words': -0.5,
  'unknown log odds': -0.3,
  'guessed log odds': -0.25,
})
const SUREST = 1 - 1e-4
/** A reading that allows more outcomes than this gives next to nothing to each. */
const MOST_OUTCOMES = 8

export function decide(
  candidates: Candidate[],
  ranking: Weights,
  scene: Scene | undefined,
  unknownWords: number,
): Verdict {
  const ranked = logProbabilities(candidates, ranking)
    .map((score, index) => ({ candidate: candidates[index], probability: Math.exp(score) }))
    .sort((a, b) => b.probability - a.probability)
  const best = ranked[0].candidate
  if (!scene || best.outcomes.length === 0) return { best, outcomes: [], doubt: [] }
  const outcomes: Weighed[] = []
  for (const { candidate, probability } of ranked) {
    for (const outcome of candidate.outcomes.slice(0, MOST_OUTCOMES)) {
      const share = probability / candidate.outcomes.length
      const same = outcomes.find((other) => sameOutcome(other, outcome, scene))
      if (same) same.confidence += share
      else outcomes.push({ ...outcome, confidence: share })
    }
  }
  // The outcome acted on has to be one that the tree shown allows.
  outcomes.sort((a, b) => b.confidence - a.confidence)
  const chosen = outcomes.find((outcome) => best.outcomes.some((own) => sameOutcome(own, outcome, scene)))!
  const mass = Math.min(SUREST, chosen.confidence)
  const logOdds = Math.log(mass / (1 - mass))
  // An unknown word may be the very relation that the tree takes as unsaid.
  const guessed = nodesOf(best.tree).some(
    (node) => isGuess(node, best.words) || (unknownWords > 0 && node.label === 'relation' && !node.tokens),
  )
  const right = {
    features: featuresNamed([
      'log odds',
      'unknown log odds',
      'guessed log odds',
      'likelihood',
      'unknown words',
      'bias',
      ...(best.loose ? ['loose'] : []),
    ]),
    values: [
      logOdds,
      ...[unknownWords > 0, guessed].map((holds) => (holds ? Math.max(0, logOdds) : 0)),
      (best.tagging + best.attaching) / 4,
      unknownWords,
    ],
  }
  return {
    best,
    outcomes: [chosen, ...outcomes.filter((outcome) => outcome !== chosen)],
    doubt: [{ features: [] }, right],
  }
}
