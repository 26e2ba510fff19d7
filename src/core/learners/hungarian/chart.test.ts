import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import type { Concept } from '../../concepts/concept.ts'
import { printTree } from '../../rcl/tree.ts'
import { bestEvents, ceilingOf, type Weights } from './chart.ts'
import { substitute } from './connect.ts'

const TAGS = ['action', 'colour', 'shape', 'location', 'direction', 'distance'] as const
const CONCEPTS = new Map(TAGS.map((tag): [string, Concept] => [tag, { id: tag, space: tag, tag, count: 1 }]))
const termsOf = (words: readonly string[]) => substitute([...words], (word) => CONCEPTS.get(word))

it('builds each tree once, in any word order', () => {
  const events = bestEvents(termsOf(['shape', 'action']), { ofTerm: () => 2, ofNode: () => 1 })
  expect(events.map(({ tree, weight }) => [printTree(tree), weight])).toEqual([
    ['(event: (entity: (shape: shape (token: 1))) (action: action (token: 2)))', 4],
    ['(event: (entity: (shape: shape (token: 1))))', 2],
  ])
})

it('finds the same best event when told a weight that it exceeds', async () => {
  const words = fc.array(fc.constantFrom(...TAGS), { minLength: 1, maxLength: 9, size: 'max' })
  const shares = fc.array(fc.constantFrom(0, 0.3, 1, 1), { minLength: 7, maxLength: 7 })
  await fc.assert(
    fc.property(words, shares, (said, share) => {
      const terms = termsOf(['shape', ...said])
      const weights: Weights = {
        ofTerm: ({ concept }) => (concept.tag === 'distance' ? 0.5 : 4),
        ofNode: (_, node) => share[printTree(node).length % share.length],
      }
      const [best] = bestEvents(terms, weights, 1)
      fc.pre(best !== undefined)
      expect(best.weight).toBeLessThanOrEqual(ceilingOf(terms.map(weights.ofTerm)))
      expect(bestEvents(terms, weights, 1, 0.99 * best.weight)).toEqual([best])
    }),
    { seed: 1 },
  )
})
