import { judge } from '../../evaluation/judge.ts'
import type { Example } from '../../example.ts'
import { tokenize } from '../../text/tokenize.ts'
import type { Model } from '../learner.ts'

/** For what training never saw, and the guess from which a rare one starts. A new pair of words is seldom a set phrase. */
const UNSEEN = { word: 0.5, pair: 0.99 }
const ROUNDS = 30

interface Attempt {
  words: string[]
  /** By the grammar alone. */
  confidence: number
  isRight: boolean
}

type Trusts = ReadonlyMap<string, number>

/** Each word, and each pair of neighbours: a word that is usable alone may mean something else beside another. */
const phrasesOf = (words: string[]): string[] => [
  ...new Set([...words, ...words.slice(1).map((word, at) => `${words[at]} ${word}`)]),
]

const priorOf = (phrase: string): number => (phrase.includes(' ') ? UNSEEN.pair : UNSEEN.word)

const product = (phrases: string[], trusts: Trusts): number =>
  phrases.reduce((all, phrase) => all * (trusts.get(phrase) ?? priorOf(phrase)), 1)

/** The chance that none of the words means something that the model has no use for. */
export const trustIn = (words: string[], trusts: Trusts): number => product(phrasesOf(words), trusts)

/** How the model does on the sentences that it answers. */
export function attemptsAt(example: Example, model: Model): Attempt[] {
  return example.sentences.flatMap(({ id, text }) => {
    const reading = model.read(text, example.scene)
    const { confidence, tallies } = judge({ example, sentence: { id, text }, reading })
    if (confidence === undefined || !tallies.recall) return []
    return { words: tokenize(text).map(({ key }) => key), confidence, isRight: tallies.recall[0] > 0 }
  })
}

/** Each phrase's chance of not spoiling a reading. EM shares out the blame that the grammar's own doubt leaves. */
export function learnTrusts(attempts: Attempt[]): Trusts {
  const uses = new Map<string, number>()
  for (const phrase of attempts.flatMap(({ words }) => phrasesOf(words))) uses.set(phrase, (uses.get(phrase) ?? 0) + 1)
  const failures = attempts
    .filter(({ isRight }) => !isRight)
    .map(({ words, confidence }) => ({ phrases: phrasesOf(words), confidence }))
  // Words and pairs start level, or the words would take all of the blame.
  let trusts: Trusts = new Map([...uses.keys()].map((phrase) => [phrase, UNSEEN.word]))
  for (let round = 0; round < ROUNDS; round++) {
    const blames = new Map<string, number>()
    for (const { phrases, confidence } of failures) {
      const risk = 1 - confidence * product(phrases, trusts)
      for (const phrase of phrases) blames.set(phrase, (blames.get(phrase) ?? 0) + (1 - trusts.get(phrase)!) / risk)
    }
    trusts = new Map(
      [...uses].map(([phrase, count]) => [phrase, (count - (blames.get(phrase) ?? 0) + priorOf(phrase)) / (count + 1)]),
    )
  }
  return trusts
}
