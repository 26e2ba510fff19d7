import { printTerm } from '../../lambda/print.ts'
import { nearestSpelling } from '../../text/spelling.ts'
import { tokenize } from '../../text/tokenize.ts'
import type { LexiconEntry, Model, ModelReport, Reading } from '../learner.ts'
import { explainDerivation, explainWords, type HeardWord } from './explain.ts'
import { confidenceIn } from './confidence.ts'
import { SILENCE, UNKNOWN, type Entry } from './lexicon/lexicon.ts'
import { NO_MEANING } from './lexicon/seeding.ts'
import { MAX_PARSED_WORDS, type Parse, type Parser } from './parser.ts'
import { restoreParser, type SavedParser } from './saved.ts'

/** What the parser makes of a sentence, before any form is chosen. */
export interface Analysis {
  words: HeardWord[]
  /** Distinct forms, best first. Empty if there is a problem. */
  parses: Parse[]
  /** The chance that the right form is among them at all, given the words that had to be guessed. */
  trust: number
  problem?: string
}

/** A form less likely than this is more often wrong than right. */
const LEAST_CONFIDENCE = 0.4
const TRUST_IN_A_CORRECTION = 0.9
const TRUST_IN_A_GUESS = 0.6

export class ParserModel implements Model {
  private readonly saved: SavedParser
  private readonly parser: Parser
  private readonly frequencies = new Map<string, number>()
  /** How often each lexeme was used in training. */
  private readonly uses = new Map<number, number>()

  constructor(saved: SavedParser) {
    this.saved = saved
    this.parser = restoreParser(saved, ({ lexeme }, count) =>
      this.uses.set(lexeme, (this.uses.get(lexeme) ?? 0) + count),
    )
    for (const { phrase } of saved.entries) for (const word of phrase.split(' ')) this.frequencies.set(word, 0.5)
    for (const [word, count] of saved.words) this.frequencies.set(word, count)
    for (const word of [SILENCE, UNKNOWN]) this.frequencies.delete(word)
  }

  analyse(text: string): Analysis {
    const tokens = tokenize(text)
    if (tokens.length > MAX_PARSED_WORDS) {
      const problem = `This has ${tokens.length} words, and the parser reads at most ${MAX_PARSED_WORDS}. Say it more briefly.`
      return { words: tokens, parses: [], trust: 0, problem }
    }
    let trust = 1
    const words = tokens.map((token): HeardWord => {
      if (this.frequencies.has(token.key) || !/[\p{L}\p{N}]/u.test(token.key)) return token
      const readAs = nearestSpelling(token.key, this.frequencies)
      trust *= readAs ? TRUST_IN_A_CORRECTION : TRUST_IN_A_GUESS
      return { text: token.text, key: readAs ?? UNKNOWN, unknown: true, ...(readAs && { readAs }) }
    })
    const keys = words.map(({ key }) => key)
    const parses = keys.every((key) => key === UNKNOWN) ? [] : this.parser.parse(keys)
    return {
      words,
      parses,
      trust,
      ...(!parses.length && { problem: 'These words make no phrase that I have learned.' }),
    }
  }

  read(text: string): Reading {
    const { words, parses, problem } = this.analyse(text)
    if (problem) return { problem, words: explainWords(words) }
    const [{ form, root }] = parses
    const confidence = confidenceIn(parses[0], words, (entry) => this.shareOf(entry))
    if (confidence < LEAST_CONFIDENCE && !words.some(({ unknown }) => unknown)) {
      return { problem: 'This has several readings, and none is likely enough.', words: explainWords(words, root) }
    }
    return {
      logicalForm: printTerm(form),
      confidence,
      words: explainWords(words, root),
      derivation: explainDerivation(root),
    }
  }

  report(): ModelReport {
    const { entries, words, rules, sentences } = this.saved
    const uses = [
      ...entries
        .filter(({ phrase, count, given }) => phrase !== SILENCE && phrase !== UNKNOWN && (count > 0 || given))
        .map(({ phrase, category, count }) => ({ word: phrase, meaning: category, count })),
      ...words.filter(([, , skips]) => skips > 0).map(([word, , count]) => ({ word, meaning: NO_MEANING, count })),
    ]
    const lexicon = [...Map.groupBy(uses, ({ word }) => word).values()].flatMap((meanings): LexiconEntry[] => {
      const total = meanings.reduce((sum, { count }) => sum + count, 0)
      return meanings.map((use) => ({ ...use, probability: total ? use.count / total : 1 / meanings.length }))
    })
    return { spaces: [], concepts: [], lexicon: lexicon.sort((a, b) => b.count - a.count), rules, sentences }
  }

  save(): SavedParser {
    return this.saved
  }

  /** 1 where there is nothing to doubt, as in an entry that a person gave. */
  private shareOf({ phrase, lexeme, given }: Entry): number {
    const seen = given ? undefined : this.frequencies.get(phrase)
    return seen ? Math.min(1, ((this.uses.get(lexeme) ?? 0) + 1) / (seen + 1)) : 1
  }
}
