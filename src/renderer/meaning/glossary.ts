import type { Concept } from '../../core/concepts/concept.ts'
import type { LexiconEntry, ModelReport } from '../../core/learners/learner.ts'
import type { MethodName } from '../../core/learners/methods.ts'
import { conceptDetail, conceptName } from '../../core/concepts/names.ts'

export const FUNCTION_MEANING = 'function'

const NAMING_WORDS = 3

/** A model's report, arranged for looking things up. */
export class Glossary {
  readonly report: ModelReport
  readonly method: MethodName
  /** Each word's entries, the likeliest first. The commonest words come first. */
  readonly byWord: Map<string, LexiconEntry[]>
  /** Each meaning's entries, the most used first. */
  readonly byMeaning: Map<string, LexiconEntry[]>
  readonly #concepts: Map<string, Concept>
  readonly #names = new Map<string, string>()

  constructor(report: ModelReport, method: MethodName) {
    this.report = report
    this.method = method
    const entries = report.lexicon.toSorted((a, b) => b.count - a.count || b.probability - a.probability)
    this.byWord = Map.groupBy(entries, ({ word }) => word)
    this.byMeaning = Map.groupBy(entries, ({ meaning }) => meaning)
    this.#concepts = new Map(report.concepts.map((concept) => [concept.id, concept]))
    for (const [name, namesakes] of Map.groupBy(report.concepts, conceptName)) {
      for (const concept of namesakes) {
        const detail = namesakes.length > 1 && conceptDetail(concept)
        this.#names.set(concept.id, detail ? `${name} (${detail})` : name)
      }
    }
  }

  concept(meaning: string): Concept | undefined {
    return this.#concepts.get(meaning)
  }

  /** The words that mostly mean this or, if there are none, those that sometimes do. */
  wordsFor(meaning: string): LexiconEntry[] {
    const entries = this.byMeaning.get(meaning) ?? []
    const mainly = entries.filter((entry) => this.byWord.get(entry.word)?.[0] === entry)
    return mainly.length > 0 ? mainly : entries
  }

  /** A meaning in plain words. A method's own notation stays as it is. */
  name(meaning: string): string {
    const name = this.#names.get(meaning)
    if (name) return name
    if (meaning === FUNCTION_MEANING) return 'function word'
    // A word class is nothing but its members.
    const members = this.method === 'text-only' ? this.wordsFor(meaning).slice(0, NAMING_WORDS) : []
    return members.length > 0 ? `like ${members.map(({ word }) => word).join(', ')}` : meaning
  }
}
