import { munkres } from 'munkres'
import type { WordRuling } from '../learner.ts'
import type { Predicates } from './vision.ts'

export const FUNCTION_WORD = 'function'
/** The paper's sigma: a word that is no more consistent than this with any concept is a function word. */
const THRESHOLD = 0.6
/** The cost of a pair that is ruled out. */
const NO_GAIN = 1

export interface Observation {
  words: string[]
  predicates: Predicates
}

export interface Grounding {
  word: string
  /** A concept's id, or FUNCTION_WORD. */
  meaning: string
  count: number
}

interface WordCounts {
  uses: number
  /** How many sentences use the word once, twice, and so on. */
  sentencesByUses: Map<number, number>
  /** N_wc. Each use of a word needs its own holder of the concept. */
  together: Map<string, number>
}

function add<Key>(counts: Map<Key, number>, key: Key, amount: number): void {
  counts.set(key, (counts.get(key) ?? 0) + amount)
}

function countWords(observations: Observation[]): Map<string, WordCounts> {
  const counted = new Map<string, WordCounts>()
  for (const { words, predicates } of observations) {
    for (const [word, { length }] of Map.groupBy(words, (each) => each)) {
      const counts = counted.get(word) ?? { uses: 0, sentencesByUses: new Map(), together: new Map() }
      counted.set(word, counts)
      counts.uses += length
      add(counts.sentencesByUses, length, 1)
      for (const [concept, holders] of predicates) add(counts.together, concept, Math.min(length, holders))
    }
  }
  return counted
}

/** Gives what N_wc / N_w would be if sentences were paired with clips at random. */
function chanceAgreement(observations: Observation[]): (word: WordCounts, concept: string) => number {
  const clipsByHolders = new Map<string, Map<number, number>>()
  for (const { predicates } of observations) {
    for (const [concept, holders] of predicates) {
      if (!clipsByHolders.has(concept)) clipsByHolders.set(concept, new Map())
      add(clipsByHolders.get(concept)!, holders, 1)
    }
  }
  return (word, concept) => {
    let together = 0
    for (const [uses, sentences] of word.sentencesByUses) {
      for (const [holders, clips] of clipsByHolders.get(concept)!)
        together += sentences * clips * Math.min(uses, holders)
    }
    return together / (observations.length * word.uses)
  }
}

/** The Hungarian algorithm gives each concept a word. The words left over are synonyms: each takes its cheapest. */
function assign(costs: number[][]): number[] {
  const columns = costs.map((row) => row.indexOf(Math.min(...row)))
  for (const [row, column] of munkres(costs)) if (costs[row][column] < NO_GAIN) columns[row] = column
  return columns.map((column, row) => (costs[row][column] < NO_GAIN ? column : -1))
}

/** Section 4, with the agreement that chance gives taken off the cost and off the threshold. */
export function groundWords(observations: Observation[], rulings: WordRuling[]): Grounding[] {
  const counted = countWords(observations)
  const chanceOf = chanceAgreement(observations)
  const concepts = [...new Set(observations.flatMap(({ predicates }) => [...predicates.keys()]))]
  const pins = new Map(rulings.filter(({ verdict }) => verdict === 'pin').map(({ word, meaning }) => [word, meaning]))
  const free = [...counted].filter(([word]) => !pins.has(word))
  const costs = free.map(([word, counts]) => {
    const forbidden = rulings.filter((ruling) => ruling.word === word).map(({ meaning }) => meaning)
    const threshold = forbidden.includes(FUNCTION_WORD) ? 0 : THRESHOLD
    return concepts.map((concept) => {
      const chance = chanceOf(counts, concept)
      const gain = (counts.together.get(concept) ?? 0) / counts.uses - chance
      return gain > threshold * (1 - chance) && !forbidden.includes(concept) ? 1 - gain : NO_GAIN
    })
  })
  const columns = assign(costs)
  const meanings = [...free.map(([word], row) => [word, concepts[columns[row]] ?? FUNCTION_WORD]), ...pins]
  return meanings.map(([word, meaning]) => ({ word, meaning, count: counted.get(word)?.uses ?? 0 }))
}
