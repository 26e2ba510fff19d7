import type { RclNode } from '../../rcl/tree.ts'
import type { World } from '../../rcl/world.ts'
import { bestEvents, ceilingOf, type Weights } from './chart.ts'
import type { Term } from './connect.ts'
import { queriesOf } from './queries.ts'
import type { VisionTree } from './vision.ts'

/** The search prefers a tree that uses one more term to one that is up to this many times less ambiguous. */
const TERM_ODDS = 4

/** Gives a search (algorithm 1) for the language tree that best matches this vision tree. */
export function treeFinder(vision: VisionTree, world: World): (terms: Term[]) => RclNode | undefined {
  const queries = queriesOf(vision, world)
  const weights: Weights = {
    ofNode: (element, node) => queries[element](node),
    ofTerm: ({ concept }) => (concept.tag === 'action' && concept.id !== vision.action ? 0 : TERM_ODDS),
  }
  // Most sentences have a tree that passes over few terms, so the search allows none, then 1, 2, 4 and so on.
  return (terms) => {
    const ceiling = ceilingOf(terms.map(weights.ofTerm))
    for (let spare = 0; ; spare = 2 * spare || 1) {
      const least = ceiling / TERM_ODDS ** (spare + 0.5)
      const [best] = bestEvents(terms, weights, 1, least)
      if (best?.weight > least || least < 1) return best?.tree
    }
  }
}
