import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { hashText } from '../../lambda/hash.ts'
import { printTerm } from '../../lambda/print.ts'
import { typeOf } from '../../lambda/term.ts'
import { Hierarchy } from '../../lambda/types.ts'
import { fillChart, type Scores } from './chart.ts'
import { explainDerivation } from './explain.ts'
import { Grammar, printCategory } from './grammar/grammar.ts'
import { rulesFor } from './grammar/rules.ts'
import { readSeeds } from './lexicon/files.ts'
import { makeEntry, meaningOf } from './lexicon/lexicon.ts'
import { Parser } from './parser.ts'

const LEXICON = String.raw`
the :- NP/N : the:<<e,t>,e>
:- NP/N : a:<<e,t>,e>
bowl :- N : bowl:<e,t>
red :- ADJ : red:<e,t>
red :- N : red:<e,t>
blue :- ADJ : blue:<e,t>
next to :- PP/NP : (lambda $0:e (lambda $1:e (next_to:<e,<e,t>> $1 $0)))
it :- NP : it:e
touches :- S\NP/NP : (lambda $0:e (lambda $1:e (touch:<e,<e,t>> $1 $0)))
that :- PP/(S/NP) : (lambda $0:<e,t> $0)
or :- C : disj:c
or :- C : plus:<e*,e>
`

function makeParser() {
  const parser = new Parser(new Grammar(new Hierarchy()))
  for (const { phrase, syntax, term } of readSeeds([{ name: 'test.lex', text: LEXICON }], {}).entries) {
    parser.lexicon.add(makeEntry(phrase, meaningOf(parser.grammar.category(syntax, term)), phrase ? 5 : -1))
  }
  return parser
}

/** Every derivation of words[start, end), with no packing, memory or pruning. */
function derivations(matches, scores, start, end) {
  const joined = (lefts, rights, split) =>
    lefts.flatMap((left) =>
      rights.flatMap((right) => {
        const [a, b] = [left, right].map(({ syntax, term }) => ({ syntax, shape: typeOf(term).shape }))
        return rulesFor(a, b).map((rule) => ({
          syntax: rule.syntax,
          term: rule.build(left.term, right.term),
          score: left.score + right.score + scores.rule(rule, split),
        }))
      }),
    )
  const leaf = (entry) => ({ ...entry.category, score: scores.entry(entry, start) })
  const found = []
  for (const { entry } of matches.filter((match) => match.entry.length && match.start === start)) {
    let skips = 0
    for (let at = start + entry.length; at < end; at++) skips += scores.skip(at)
    if (start + entry.length <= end) found.push({ ...leaf(entry), score: leaf(entry).score + skips })
  }
  for (let split = start + 1; split < end; split++) {
    found.push(...joined(derivations(matches, scores, start, split), derivations(matches, scores, split, end), split))
  }
  const silent = matches.filter(({ entry }) => !entry.length).map(({ entry }) => leaf(entry))
  return [...found, ...joined(silent, found, start)]
}

function bestScores(items) {
  const best = new Map()
  for (const { syntax, term, score } of items.filter((item) => !item.syntax.slash)) {
    const key = printCategory({ syntax, term })
    best.set(key, Math.max(score, best.get(key) ?? -Infinity))
  }
  return best
}

test('the chart finds every form that brute force does, each with its best score', () => {
  const { grammar, lexicon } = makeParser()
  const phrases = ['the', 'bowl', 'bowl', 'red', 'blue', 'next to', 'it', 'touches', 'that', 'or', 'um']
  const sentences = fc.array(fc.constantFrom(...phrases), { minLength: 1, maxLength: 6, size: 'max' })
  const property = fc.property(sentences, fc.nat(), (sentence, salt) => {
    const words = sentence.join(' ').split(' ')
    const noise = (...keys) => (hashText([salt, ...keys].join()) % 200) - 100
    const scores: Scores = {
      entry: (entry, start) => noise(entry.category.id, start),
      skip: (at) => noise('skip', at),
      rule: (_, split) => noise('rule', split),
      category: ({ id }) => noise('category', id),
    }
    const matches = lexicon.matches(words)
    const beam = { width: Infinity, margin: Infinity, reach: Infinity }
    const roots = fillChart(grammar, words.length, matches, scores, beam).filter(({ start }) => start === 0)
    expect(bestScores(roots.map(({ category, score }) => ({ ...category, score })))).toEqual(
      bestScores(derivations(matches, scores, 0, words.length)),
    )
  })
  return fc.assert(property, { seed: 1, numRuns: 400 })
})

const rulesIn = ({ rule, children }) => [rule, ...children.flatMap(rulesIn)]

test.each([
  ['red bowl', '(red 0) (bowl 0)', ['shift', 'forward application']],
  ['bowl um next to it', '(next_to 0 it)', ['skip', 'shift', 'backward application']],
  ['bowl that it touches', '(touch it 0)', ['raise', 'forward composition']],
  ['bowl next to red or blue bowl', '(or (red 1) (blue 1))', ['coordination', 'silent']],
])('"%s" has a derivation with the steps that it needs', (text, parts, rules) => {
  const short = (form) => printTerm(form).replace(/:[^\s)]+|\$/g, '')
  const hasParts = ({ form }) => parts.match(/\([^()]+\)|\(or/g).every((part) => short(form).includes(part))
  const parses = makeParser().parse(text.split(' ')).filter(hasParts)
  expect(parses.some(({ root }) => rules.every((rule) => rulesIn(explainDerivation(root)).includes(rule)))).toBe(true)
})

test('parses are distinct forms, best first, whose probabilities sum to one', () => {
  const parses = makeParser().parse('the red bowl next to the bowl next to it'.split(' '))
  expect(new Set(parses.map(({ form }) => printTerm(form))).size).toBe(parses.length)
  expect(parses.length).toBeGreaterThan(2)
  expect(parses).toEqual(parses.toSorted((a, b) => b.score - a.score))
  expect(parses.reduce((sum, { probability }) => sum + probability, 0)).toBeCloseTo(1)
})

test('features keep the hashes under which saved models hold their weights', () => {
  const parser = makeParser()
  const words = 'um the red bowl um next to it'.split(' ')
  const features = parser.features(words, parser.parse(words)[0])
  expect(hashText(features.toSorted((a, b) => a - b).join())).toBe(325221245)
})
