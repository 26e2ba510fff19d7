import { printTerm } from '../../lambda/print.ts'
import { LIMITS } from '../../limits.ts'
import { tokenize } from '../../text/tokenize.ts'
import type { LexiconEntry, Model, ModelReport, Reading } from '../learner.ts'
import { explainDerivation, explainWords, type HeardWord } from './explain.ts'
import { confidenceIn, type Experience } from './confidence.ts'
import { SILENCE, UNKNOWN, type Entry } from './lexicon/lexicon.ts'
import { NO_MEANING } from './lexicon/seeding.ts'
import { standInFor } from './lexicon/stand-in.ts'
import type { Parser } from './parser.ts'
import { restoreParser, type SavedParser } from './saved.ts'

/** Below this, a form is more often wrong than right, and is withheld. */
const LEAST_CONFIDENCE = 0.45
const HAS_LETTERS = /[\p{L}\p{N}]/u

export class ParserModel implements Model, Experience {
  private readonly saved: SavedParser
  private readonly parser: Parser
  /** Words that only the seed lexicon has count as half a use. */
  private readonly frequencies = new Map<string, number>()
  private readonly usesOfLexemes = new Map<number, number>()
  private readonly everSkipped = new Set<string>()

  constructor(saved: SavedParser) {
    this.saved = saved
    this.parser = restoreParser(saved, ({ lexeme }, count) =>
      this.usesOfLexemes.set(lexeme, (this.usesOfLexemes.get(lexeme) ?? 0) + count),
    )
    for (const { phrase } of saved.entries) for (const word of phrase.split(' ')) this.frequencies.set(word, 0.5)
    for (const [word, count, skips] of saved.words) {
      this.frequencies.set(word, count)
      if (skips > 0) this.everSkipped.add(word)
    }
    for (const word of [SILENCE, UNKNOWN]) this.frequencies.delete(word)
  }

  read(text: string): Reading {
    const tokens = tokenize(text)
    if (tokens.length > LIMITS.parsedWords) {
      const problem = `This has ${tokens.length} words, and the parser reads at most ${LIMITS.parsedWords}. Say it more briefly.`
      return { problem, words: explainWords(tokens) }
    }
    const words = tokens.map((token): HeardWord => {
      if (this.frequencies.has(token.key) || !HAS_LETTERS.test(token.key)) return token
      const readAs = standInFor(token.key, this.frequencies)
      return { text: token.text, key: readAs ?? UNKNOWN, unknown: true, ...(readAs && { readAs }) }
    })
    const keys = words.map(({ key }) => key)
    const [best] = keys.every((key) => key === UNKNOWN || !HAS_LETTERS.test(key)) ? [] : this.parser.parse(keys)
    if (!best) return { problem: 'These words make no phrase that I have learned.', words: explainWords(words) }
    const confidence = confidenceIn(best, words, this)
    const explained = explainWords(words, best.root)
    // An unknown word is a reason for doubt, and never for giving no reading.
    if (confidence < LEAST_CONFIDENCE && !words.some(({ unknown }) => unknown)) {
      return { problem: 'I know these words, but no reading of them is likely enough.', words: explained }
    }
    return { logicalForm: printTerm(best.form), confidence, words: explained, derivation: explainDerivation(best.root) }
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

  shareOf({ phrase, lexeme, given }: Entry): number {
    const seen = given ? undefined : this.frequencies.get(phrase)
    return seen ? Math.min(1, ((this.usesOfLexemes.get(lexeme) ?? 0) + 1) / (seen + 1)) : 1
  }

  alwaysMeansSomething(word: string): boolean {
    return Boolean(this.frequencies.get(word)) && !this.everSkipped.has(word)
  }
}
