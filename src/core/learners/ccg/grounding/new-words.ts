import { readTerm } from '../../../lambda/read.ts'
import { readSyntax } from '../grammar/syntax.ts'
import { makeEntry, meaningOf, type Entry } from '../lexicon/lexicon.ts'
import type { Parser } from '../parser.ts'
import { GRADED } from '../../../scene/degrees.ts'
import type { Classifiers } from './classifiers.ts'
import { parseClauses } from './clauses.ts'
import { Denoter } from './denote.ts'
import { describe } from './description.ts'
import type { Account } from './discourse.ts'
import type { PerObject } from './sight.ts'
import type { Pointing } from './train.ts'

export const WORD_PRIOR = 2
const FEWEST_SCENES = 4
/** In nats, over distinct scenes and targets: far more than chance gives any word with any meaning. */
const EVIDENCE = 5
const MOST_CASES = 40
const FALSE = 0.05

/** How much likelier the targets become when `truths` is known as well as `before`. */
function gain(targets: number[], before: PerObject, truths: PerObject): number {
  let [total, kept] = [0, 0]
  before.forEach((value, object) => {
    total += value
    kept += value * (FALSE + truths[object])
  })
  return targets.reduce((sum, object) => sum + Math.log(((FALSE + truths[object]) * total) / kept), 0) / targets.length
}

/** What the word might mean in this sentence: a kind of object, or a relation to what is named next. */
function candidates(word: string, { words, sight }: Pointing, parser: Parser, denoter: Denoter): [string, PerObject][] {
  const kinds = denoter.classifiers.kinds.map(({ id }): [string, PerObject] => [id, sight.ofConcept(id)])
  const form = parseClauses(words.slice(words.indexOf(word) + 1), parser)[0]?.parses[0]?.form
  const landmark = form && describe(form)
  if (landmark?.kind !== 'phrase') return kinds
  const { values } = denoter.phrase(landmark, { key: 0 })
  const relations = Object.keys(GRADED).flatMap((name): [string, PerObject][] => {
    const truths = sight.related(name, values, false)?.truths
    return truths ? [[name, truths]] : []
  })
  return [...kinds, ...relations]
}

function entriesFor(word: string, meaning: string, classifiers: Classifiers): [string, string][] {
  const tag = classifiers.concepts.byId(meaning)?.tag
  if (tag !== 'colour' && tag !== 'shape') {
    return [['PP/NP', `(lambda $0:e (lambda $1:e (${word}:<e,<e,t>> $1 $0)))`]]
  }
  const attribute = tag === 'colour' ? 'color' : 'shape'
  return ['ADJ', 'N'].map((syntax) => [syntax, `(${attribute}:<${attribute},<e,t>> ${word}:${attribute})`])
}

/** Gives a constant of its own to each word outside the lexicon that tells about the targets what the others do not. */
export function learnNewWords(
  best: ReadonlyMap<Pointing, Account | undefined>,
  parser: Parser,
  classifiers: Classifiers,
  isAllowed: (entry: Entry) => boolean,
): void {
  const known = new Set(parser.lexicon.entries().flatMap(({ phrase }) => phrase.split(' ')))
  const cases = new Map<string, Map<number[], Pointing>>()
  for (const pointing of best.keys()) {
    for (const word of pointing.gold ? [] : pointing.words) {
      if (known.has(word) || word === 'lambda' || !/^\p{L}+$/u.test(word)) continue
      // The sentences of one example share their list of targets, and count once.
      cases.set(word, (cases.get(word) ?? new Map()).set(pointing.targets, pointing))
    }
  }
  for (const [word, pointings] of cases) {
    if (pointings.size < FEWEST_SCENES) continue
    const gains = new Map<string, number>()
    for (const pointing of [...pointings.values()].slice(0, MOST_CASES)) {
      const denoter = new Denoter(pointing.sight, classifiers)
      const description = best.get(pointing)?.description
      const fit = description?.kind === 'phrase' ? denoter.phrase(description, { key: 0 }).values : undefined
      const before = pointing.sight.each((object) => FALSE / 2 + (fit?.[object] ?? 0))
      for (const [meaning, truths] of candidates(word, pointing, parser, denoter)) {
        gains.set(meaning, (gains.get(meaning) ?? 0) + gain(pointing.targets, before, truths))
      }
    }
    const [meaning, evidence] = [...gains].reduce((a, b) => (b[1] > a[1] ? b : a), ['', 0])
    if (evidence < Math.max(EVIDENCE, 0.4 * Math.min(pointings.size, MOST_CASES))) continue
    for (const [syntax, form] of entriesFor(word, meaning, classifiers)) {
      const entry = makeEntry(word, meaningOf(parser.grammar.category(readSyntax(syntax)!, readTerm(form))), WORD_PRIOR)
      if (isAllowed(entry)) parser.lexicon.add(entry)
    }
  }
}
