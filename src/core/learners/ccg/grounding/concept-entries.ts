import type { LexiconEntry } from '../../learner.ts'
import type { Lexicon } from '../lexicon/lexicon.ts'
import type { Classifiers } from './classifiers.ts'
import type { SavedGrounded } from './saved.ts'

const LEAST_SHARE = 0.2

/** For each word of training that brings a property, the concepts that the property's classifier came to stand for. */
export function conceptEntries(lexicon: Lexicon, classifiers: Classifiers, saved: SavedGrounded): LexiconEntry[] {
  return saved.words.flatMap(([word, , , uses]) => {
    const properties = lexicon
      .of(word)
      .flatMap(({ atoms }) => atoms)
      .filter(({ head, value }) => value || head.type.shape.text === '<e,t>')
    const shares = new Map<string, number>()
    for (const { head, value } of uses > 0 ? properties : []) {
      const choice = classifiers.of({ kind: 'property', name: (value ?? head).name, attribute: value && head.name })
      choice.options.forEach((option, at) => {
        const isLearned = choice.uses > 0 && choice.shares[at] >= LEAST_SHARE && classifiers.concepts.byId(option)
        if (isLearned) shares.set(option, Math.max(choice.shares[at], shares.get(option) ?? 0))
      })
    }
    return [...shares].map(([meaning, probability]) => ({ word, meaning, probability, count: probability * uses }))
  })
}
