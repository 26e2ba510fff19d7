import { describe, expect, test } from 'vitest'
import { printTerm } from '../../lambda/print.ts'
import { readTerm } from '../../lambda/read.ts'
import { ccg } from './index.ts'
import { printGrammarFile } from './lexicon/writing.ts'
import { checkParser } from './saved.ts'

const colour = (name, x) => `(color:<color,<e,t>> ${name}:color ${x})`
const shape = (name, x) => `(shape:<shape,<e,t>> ${name}:shape ${x})`
const the = (x, ...parts) => `(the:<<e,t>,e> (lambda ${x}:e (and:<t*,t> ${parts.join(' ')})))`
const thing = (c, s, ...more) => the('$0', colour(c, '$0'), shape(s, '$0'), ...more)
const related = (relation, c, s) => `(${relation}:<e,<e,t>> $0 ${the('$1', colour(c, '$1'), shape(s, '$1'))})`
const onThe = (side) => `(${side}:<e,<e,t>> $0 plane:env)`
const TWO = '(count:<i,<e,t>> 2:i $0) (plural:<e,t> $0)'

/** Red mugs are never named, so reading one shows that the parser composes. */
const THINGS = ['red bowl', 'green bowl', 'green mug', 'blue bowl', 'blue mug'].map((each) => each.split(' '))
const RELATIONS = {
  'next to': 'next_to',
  'adjacent to': 'next_to',
  'to the right of': 'right',
  'to the left of': 'left',
}
const pairs = THINGS.flatMap(([c, s], at) => [
  [`the ${c} ${s}`, thing(c, s)],
  [`the two ${c} ${s}s`, thing(c, s, TWO)],
  [`the ${c} ${s}s`, thing(c, s, '(plural:<e,t> $0)')],
  [`the two ${c} ${s}s on the right`, thing(c, s, TWO, onThe('right'))],
  ...['left', 'right'].map((side) => [`the ${c} ${s} on the ${side}`, thing(c, s, onThe(side))]),
  ...Object.entries(RELATIONS).map(([words, relation], step) => {
    const [c2, s2] = THINGS[(at + step + 1) % THINGS.length]
    return [
      `the ${c} ${s} ${step % 2 ? 'directly ' : ''}${words} the ${c2} ${s2}`,
      thing(c, s, related(relation, c2, s2)),
    ]
  }),
])
const examplesOf = (list) =>
  list.map(([text, logicalForm], at) => ({ id: `${at}`, sentences: [{ id: `s${at}`, text, logicalForm }] }))
const learn = (options = {}, list = pairs) => ccg.learn(examplesOf(list), { seed: 1, ...options })
const files = ({ types, ontology, lexicon }: any) => ({
  types: types && { name: 'my.types', text: types },
  ontologies: ontology ? [{ name: 'my.ont', text: ontology }] : [],
  lexicons: lexicon ? [{ name: 'my.lex', text: lexicon }] : [],
})
const expectForm = (reader, text, form) => expect(reader.read(text).logicalForm).toBe(printTerm(readTerm(form)))
const meaningsOf = (reader, word) =>
  reader.report().lexicon.flatMap((entry) => (entry.word === word ? entry.meaning : []))
const model = learn()

describe('a parser learned with no grammar files', () => {
  test.each([
    ['the red mug', thing('red', 'mug')],
    ['The red mug directly next to the red mug!', thing('red', 'mug', related('next_to', 'red', 'mug'))],
    ['the red mug adjacent to the blue bowl', thing('red', 'mug', related('next_to', 'blue', 'bowl'))],
    ['the red mug to the right of the blue mug', thing('red', 'mug', related('right', 'blue', 'mug'))],
    ['the red mug on the right', thing('red', 'mug', onThe('right'))],
    ['the two red mugs on the left', thing('red', 'mug', TWO, onThe('left'))],
  ])('reads "%s"', (text, form) => expectForm(model, text, form))

  test('does not take "right" to mean two', () => {
    expect(meaningsOf(model, 'right').join()).toContain('right:')
    expect(meaningsOf(model, 'right').join()).not.toContain('2:i')
  })

  test('tags every word, and gives a derivation of the whole sentence', () => {
    const { words, derivation, logicalForm } = model.read('please, the red mug next to the bowl')
    expect(words.map(({ text }) => text).join(' ')).toBe('please , the red mug next to the bowl')
    expect(words.map(({ tag }) => tag)).toEqual(expect.arrayContaining(['colour', 'shape', 'relation', 'function']))
    expect(derivation).toMatchObject({ span: [0, 9], category: `NP : ${logicalForm}` })
  })

  test('reads through misspelt and unknown words, with less confidence', () => {
    const [clean, misspelt, unknown] = ['the green mug', 'the grene mug', 'the constructor green mug'].map((text) =>
      model.read(text),
    )
    expect([misspelt.logicalForm, unknown.logicalForm]).toEqual([clean.logicalForm, clean.logicalForm])
    expect(misspelt.words[1]).toMatchObject({ unknown: true, readAs: 'green' })
    expect(misspelt.confidence).toBeLessThan(clean.confidence)
    expect(unknown.confidence).toBeLessThan(misspelt.confidence)
  })

  test('is never more sure than not of a form with a word that it skipped or guessed', () => {
    for (const text of ['the purple mug', 'the purple mug next to the green bowl', 'the green mug on the sill'])
      expect(model.read(text).confidence, text).toBeLessThan(0.5)
  })

  test('reads a new word as the known one that it begins with', () => {
    expectForm(model, 'the greenish mug', thing('green', 'mug'))
  })

  test('withholds a form that drops words which always mean something', () => {
    expect(model.read('next next next the red bowl').problem).toMatch(/likely enough/)
  })

  test.each(['', '?!', 'xyzzy plugh'])('has no reading of "%s"', (text) => {
    expect(model.read(text)).toEqual({ problem: expect.any(String), words: expect.any(Array) })
  })

  test('refuses a sentence past the limit, and leaves one out of learning', () => {
    const long = 'the red bowl '.repeat(20)
    expect(model.read(long).problem).toMatch(/60 words.*at most 50/)
    expect(learn({}, [...pairs, [long, thing('red', 'bowl')]]).report().sentences).toEqual({
      used: pairs.length,
      skipped: 1,
    })
  })

  test('learns a language with another word order', () => {
    const backwards = (text) => text.split(' ').reverse().join(' ')
    const mirrored = learn(
      {},
      pairs.map(([text, form]) => [backwards(text), form]),
    )
    expectForm(
      mirrored,
      backwards('the red mug next to the blue mug'),
      thing('red', 'mug', related('next_to', 'blue', 'mug')),
    )
  })

  test('makes templates for a type that no built-in one takes', () => {
    const between = (a, b) => the('$0', shape('bowl', '$0'), `(between:<e,<e,<e,t>>> $0 ${a}:e ${b}:e)`)
    const names = [
      ['ann', 'bob'],
      ['bob', 'cat'],
      ['cat', 'dan'],
      ['dan', 'ann'],
      ['bob', 'dan'],
    ]
    const more = names.map(([a, b]) => [`the bowl between ${a} and ${b}`, between(a, b)])
    expectForm(learn({}, [...pairs, ...more]), 'the bowl between cat and ann', between('cat', 'ann'))
  })
})

describe('a saved model', () => {
  const saved = JSON.parse(JSON.stringify(model.save()))

  test('is the same for the same data and seed', () => expect(learn().save()).toEqual(saved))

  test('reads and reports exactly as the learned one', () => {
    const loaded = ccg.load(saved)
    for (const [text] of pairs.toReversed()) expect(loaded.read(text)).toEqual(model.read(text))
    expect(loaded.report()).toEqual(model.report())
  })

  test.each([
    [null, /damaged/],
    [{ ...saved, version: 99 }, /release/],
    [{ ...saved, weights: [[-1, 1]] }, /damaged \(weights/],
    [{ ...saved, entries: [{ ...saved.entries[0], category: 'N : (oops' }] }, /damaged.*bracket/],
  ])('is refused when it is not whole (%#)', (broken, message) => expect(() => ccg.load(broken)).toThrow(message))
})

describe('rulings', () => {
  const ruled = (...rulings) =>
    learn({ rulings: rulings.map(([word, verdict, meaning]) => ({ word, verdict, meaning })) })
  const [green] = meaningsOf(model, 'green')

  test('a pin teaches a new word', () =>
    expectForm(ruled(['Lime', 'pin', green]), 'the lime mug', thing('green', 'mug')))

  test('a pin corrects a word, whatever the data says', () => {
    const corrected = ruled(['blue', 'pin', 'color:<color,<e,t>>, green:color'])
    expectForm(corrected, 'the blue mug', thing('green', 'mug'))
    expect(meaningsOf(corrected, 'blue').join()).not.toContain('blue:')
  })

  test('a ban holds in every template', () => {
    const { entries } = checkParser(ruled(['green', 'forbid', green]).save())
    expect(entries.filter(({ phrase, category }) => phrase === 'green' && category.includes('green:'))).toEqual([])
  })

  test('a word pinned as a function word means nothing', () => {
    expect(meaningsOf(ruled(['adjacent', 'pin', 'function']), 'adjacent')).toEqual(['function'])
    expect(ruled(['mugg', 'pin', 'function']).read('the mugg red bowl').words[1]).toEqual({
      text: 'mugg',
      tag: 'function',
      meaning: 'function',
    })
  })

  test('a ruling that cannot be obeyed is named', () => {
    expect(() => ruled(['red', 'pin', 'colour-2'])).toThrow(/ruling on "red".*no meaning/)
    expect(() => ruled(['red', 'pin', 'a:e, b:e, c:e, d:e, f:e'])).toThrow(/ruling on "red".*no template/)
    expect(() => ruled(['red', 'pin', 'ADJ : (red:<e,t>'])).toThrow(/ruling on "red", column 7: unbalanced/)
  })
})

describe('grammar files', () => {
  test.each([
    'cup :- N : (lambda $0:e (shape:<shape,<e,t>> mug:shape $0))',
    '\uFEFF// lexemes\r\n[Cup] = [shape:<shape,<e,t>>, mug:shape]\r\n',
    `[cup]=[mug:shape]\n[#0shape:shape]-->N : (lambda $0:e (shape:<shape,<e,t>> #0shape:shape $0))`,
  ])('teach a word that the data lacks: %j', (lexicon) => {
    expectForm(learn({ grammar: files({ lexicon }) }), 'the red cup', thing('red', 'mug'))
  })

  test.each([
    [{ types: '(\n(color attr)\n  (a b c)\n)' }, 'my.types, line 3, column 3: this is no kind of entity'],
    [{ types: '(\n(color attr\n' }, 'my.types, line 2, column 1: unbalanced bracket'],
    [{ ontology: '(\nred:color\n blue\n)' }, 'my.ont, line 3, column 2: "blue" has no valid type'],
    [{ types: '(color)\nshape', ontology: 'red:colr' }, 'my.ont, line 1, column 1: unknown type "colr"'],
    [
      { ontology: 'red:color', lexicon: '\nred :- NP : rod:color' },
      'my.lex, line 2, column 13: unknown constant "rod:color"',
    ],
    [{ lexicon: 'red :- N/ : red:e' }, 'my.lex, line 1, column 8: this is no category'],
    [{ lexicon: 'red :- N : (lambda $0:e (red:<e,t> $0)' }, 'my.lex, line 1, column 12: unbalanced bracket'],
    [{ lexicon: '[<e,t>]-->N : (#0 true:t)' }, 'my.lex, line 1, column 19: ill-typed form'],
    [{ lexicon: 'red is a colour' }, 'my.lex, line 1, column 1: this is no lexicon line'],
    [{ ontology: 'red:color' }, 'sentence s0, column 2: unknown constant "the:<<e,t>,e>"'],
  ])('a fault in %j is placed', (texts, message) => expect(() => learn({ grammar: files(texts) })).toThrow(message))

  test('stay with the model, without their folders', () => {
    const text = 'cup :- N : (lambda $0:e (shape:<shape,<e,t>> mug:shape $0))'
    const seeded = learn({ grammar: { ontologies: [], lexicons: [{ name: 'some/where/my.lex', text }] } })
    expect(checkParser(seeded.save()).files).toEqual({ ontologies: [], lexicons: [{ name: 'my.lex', text }] })
  })

  const written = (kind) => printGrammarFile(checkParser(model.save()), kind)

  test.each([[['entries']], [['lexemes', 'templates']]])('written as %j, carry the lexicon to a new model', (kinds) => {
    const grammar = files({ types: written('types'), lexicon: kinds.map(written).join('') })
    grammar.ontologies = ['constants', 'predicates'].map((name) => ({ name, text: written(name) }))
    const relearned = learn({ grammar }, pairs.slice(0, 10))
    expectForm(
      relearned,
      'the blue mug next to the green mug',
      thing('blue', 'mug', related('next_to', 'green', 'mug')),
    )
  })
})
