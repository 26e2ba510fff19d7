import type { Learner, LexiconEntry, Model, ModelReport } from '../learner.ts'
import { learnKnowledge, type Knowledge } from './learn.ts'
import { SKIP } from './lexicon.ts'
import { meaningOf, read } from './read.ts'
import { restore, store } from './stored.ts'
import { Tally } from './tally.ts'

function entriesOf(tally: Tally): LexiconEntry[] {
  return tally
    .keys()
    .flatMap((word) =>
      [...tally.of(word)].map(([meaning, count]) => ({ word, meaning, count, probability: count / tally.total(word) })),
    )
}

function report({ concepts, denotations, parser, rules, sentences }: Knowledge): ModelReport {
  const meanings = new Tally()
  for (const { word, meaning: symbol, count } of entriesOf(parser.lexicon.words)) {
    meanings.add(word, symbol === SKIP ? 'function' : meaningOf(symbol, denotations), count)
  }
  return {
    spaces: concepts.spaces,
    concepts: concepts.all,
    lexicon: entriesOf(meanings),
    rules: entriesOf(rules).map(({ word, meaning, probability }) => ({
      left: word,
      right: meaning.split(' '),
      probability,
    })),
    sentences,
  }
}

function modelOf(knowledge: Knowledge): Model {
  return {
    read: (text, scene) => read(knowledge, text, scene),
    report: () => report(knowledge),
    save: () => store(knowledge),
  }
}

/** The upper baseline: a tagger and parser trained on gold trees, with the scene choosing among their readings. */
export const supervised: Learner = {
  learn: (examples, options) => modelOf(learnKnowledge(examples, options)),
  load: (saved) => modelOf(restore(saved)),
}
