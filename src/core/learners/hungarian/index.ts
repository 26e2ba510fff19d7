import { learnConcepts, type Concepts } from '../../concepts/concepts.ts'
import { InputError } from '../../errors.ts'
import { World } from '../../rcl/world.ts'
import { tokenize, wordKey } from '../../text/tokenize.ts'
import { MAX_WORDS, type Learner, type WordRuling } from '../learner.ts'
import { checkSaved } from '../refusals.ts'
import { substitute } from './connect.ts'
import { countRules } from './grammar.ts'
import { FUNCTION_WORD, groundWords } from './grounding.ts'
import { treeFinder } from './match.ts'
import { HungarianModel, savedSchema } from './model.ts'
import { attemptsAt, learnTrusts } from './trust.ts'
import { clipOf } from './vision.ts'

function checked({ word, meaning, verdict }: WordRuling, concepts: Concepts): WordRuling {
  if (verdict === 'pin' && meaning !== FUNCTION_WORD && !concepts.byId(meaning)) {
    throw new InputError(`"${word}" is pinned to "${meaning}", which is no concept of this data. Remove that pin.`)
  }
  return { word: wordKey(word), meaning, verdict }
}

/** Alomari et al. 2017, sections 3 to 6. */
export const hungarian: Learner = {
  learn(examples, { seed, rulings = [], onProgress }) {
    onProgress?.(0, 'Finding concepts')
    const concepts = learnConcepts(examples, seed)
    const clips = examples.flatMap((example) => {
      const clip = clipOf(example, concepts)
      const sentences = example.sentences
        .map(({ text }) => tokenize(text).map(({ key }) => key))
        .filter(({ length }) => length > 0 && length <= MAX_WORDS)
      return clip && sentences.length > 0 ? [{ ...clip, sentences }] : []
    })
    if (clips.length === 0) {
      throw new InputError(
        'There is nothing to learn from. Add examples with a scene, one move or targets, and a sentence.',
      )
    }

    onProgress?.(0.1, 'Grounding words')
    const groundings = groundWords(
      clips.flatMap(({ sentences, predicates }) => sentences.map((words) => ({ words, predicates }))),
      rulings.map((ruling) => checked(ruling, concepts)),
    )
    const meanings = new Map(groundings.map(({ word, meaning }) => [word, concepts.byId(meaning)]))

    const matches = clips.flatMap((clip, done) => {
      onProgress?.(0.2 + (0.4 * done) / clips.length, 'Inducing the grammar')
      const findTree = treeFinder(clip.tree, new World(clip.scene, concepts))
      return clip.sentences.flatMap((words) => {
        const terms = substitute(words, (word) => meanings.get(word))
        const tree = findTree(terms)
        return tree ? [{ terms, tree }] : []
      })
    })

    const total = examples.reduce((sum, { sentences }) => sum + sentences.length, 0)
    const learned = {
      spaces: concepts.spaces,
      groundings,
      rules: countRules(matches),
      pointsAtSets: clips.some(({ tree }) => tree.entity.length > 1),
      sentences: { used: matches.length, skipped: total - matches.length },
    }
    const untried = new HungarianModel(learned)
    const attempts = examples.flatMap((example, done) => {
      onProgress?.(0.6 + (0.4 * done) / examples.length, 'Checking the grammar')
      return attemptsAt(example, untried)
    })
    onProgress?.(1, 'Checking the grammar')
    return new HungarianModel({ ...learned, trusts: [...learnTrusts(attempts)] })
  },

  load: (saved) => new HungarianModel(checkSaved('hungarian', savedSchema, saved)),
}
