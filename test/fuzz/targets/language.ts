import assert from 'node:assert/strict'
import { learnConcepts } from '../../../src/core/concepts/concepts.ts'
import { printTerm } from '../../../src/core/lambda/print.ts'
import { readTerm } from '../../../src/core/lambda/read.ts'
import { ccg } from '../../../src/core/learners/ccg/index.ts'
import { printGrammarFile } from '../../../src/core/learners/ccg/lexicon/writing.ts'
import { pick } from '../../../src/core/random.ts'
import { toElements } from '../../../src/core/rcl/elements.ts'
import { execute } from '../../../src/core/rcl/execute.ts'
import { parseTree } from '../../../src/core/rcl/parse.ts'
import { printTree } from '../../../src/core/rcl/tree.ts'
import { kitchenExamples } from '../../../src/core/simulator/kitchen/examples.ts'
import { sampleExamples } from '../../../src/core/simulator/sample.ts'
import { nearestSpelling } from '../../../src/core/text/spelling.ts'
import { tokenize } from '../../../src/core/text/tokenize.ts'
import { mutateFile, mutateOneOf } from '../mutate.ts'
import { assertFinite, textOf, type Target } from '../target.ts'

const nested = (open: string, depth: number, core: string, close = ')') =>
  open.repeat(depth) + core + close.repeat(depth)
const lines = (count: number, line: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => line(at)).join('\n')

function ofTexts(texts: string[], extremes: Record<string, () => string>, read: (text: string) => unknown): Target {
  return {
    sound: { in: texts[0] },
    damage: (random) => ({ in: mutateFile(random, pick(random, texts)) }),
    extremes: Object.fromEntries(Object.entries(extremes).map(([name, make]) => [name, () => ({ in: make() })])),
    read: () => read(textOf('in')),
  }
}

const twice = (type: string, argument: string) => `(lambda $0:${type} (lambda $1:${argument} ($0 ($0 $1))))`
const [ONCE, SECOND, THIRD] = ['<e,e>', '<<e,e>,<e,e>>', '<<<e,e>,<e,e>>,<<e,e>,<e,e>>>']
const TOWER = [twice(`<${THIRD},${THIRD}>`, THIRD), twice(THIRD, SECOND), twice(SECOND, ONCE), twice(ONCE, 'e')]

export function terms(): Target {
  const forms = kitchenExamples(1, 1).map(({ sentences }) => sentences[0].logicalForm)
  const extremes = {
    'a form that doubles': () => nested('((lambda $0:e (pair:<e,<e,e>> $0 $0)) ', 90, 'a:e'),
    'a tower of exponents': () => `(${TOWER.join(' ')} next:<e,e> a:e)`,
    'work that leaves nothing': () => nested(`(${twice(ONCE, 'e')} `, 60, '(lambda $0:e $0)'),
    'many conjuncts': () => `(and:<t*,t> ${lines(2e5, (at) => `p${at}:t`)})`,
    'a wide type': () => `f:${nested('<', 120, 'e', ',e>')}`,
  }
  return ofTexts([...forms, `(${TOWER.slice(2).join(' ')} next:<e,e>)`, '(and:<t*,t> or:<t*,t>)'], extremes, (text) =>
    printTerm(readTerm(text)),
  )
}

export function grammarFiles(): Target {
  const said = (id: string, text: string, logicalForm: string) => ({ id, sentences: [{ id, text, logicalForm }] })
  const examples = [
    said(
      '1',
      'the red mug',
      '(the:<<e,t>,e> (lambda $0:e (and:<t*,t> (mug:<e,t> $0) (color:<color,<e,t>> red:color $0))))',
    ),
    said('2', 'mugs near ann', '(lambda $0:e (and:<t*,t> (mug:<e,t> $0) (near:<e,<e,t>> $0 ann:person)))'),
  ]
  const sound = {
    types: '(\nattr\n(color attr) // a kind\n(person e)\n)\n',
    ontology: '(\nred:color\nann:person\nmug:<e,t>\nthe:<<e,t>,e>\ncolor:<color,<e,t>>\nnear:<e,<e,t>>\n)\n',
    lexicon: String.raw`the :- NP/N : the:<<e,t>,e>
:- NP/N : the:<<e,t>,e>
and :- C : conj:c
near :- (N\N)/NP : (lambda $0:e (lambda $1:<e,t> (lambda $2:e (and:<t*,t> ($1 $2) (near:<e,<e,t>> $2 $0)))))
[red]=[color:<color,<e,t>>, red:color]
[#0<e,t>:<e,t>]-->ADJ : (lambda $0:e (#0<e,t>:<e,t> $0))
`,
  }
  const plus = (name: string, text: string) => ({
    ...sound,
    [name]: `${sound[name].replace(/^\(\n|\)\n$/g, name === 'lexicon' ? '$&' : '')}\n${text}`,
  })
  const source = (name: string) => ({ name, text: textOf(name) })
  return {
    sound,
    damage: (random) => mutateOneOf(random, sound),
    extremes: {
      'types in a circle': () => plus('types', '(a b) (b c) (c a) (attr color) (e a)'),
      'types in diamonds': () =>
        plus(
          'types',
          `${lines(60, (at) => `(a${at + 1} a${at}) (a${at + 1} b${at}) (b${at + 1} a${at}) (b${at + 1} b${at})`)} (color a60)`,
        ),
      'a long chain of types': () =>
        plus(
          'types',
          lines(1900, (at) => `(a${at + 1} a${at})`),
        ),
      'too many types': () =>
        plus(
          'types',
          lines(1e5, (at) => `(a${at + 1} a${at})`),
        ),
      'many constants': () =>
        plus(
          'ontology',
          lines(1e4, (at) => `name${at}:person`),
        ),
      'a long lexeme': () => plus('lexicon', `[many]=[${'red:color, '.repeat(1e5)}red:color]`),
      'a template of many slots': () => plus('lexicon', `[${'<e,t>, '.repeat(1e4)}e]-->NP : #0`),
      'a word that doubles its argument': () =>
        plus(
          'lexicon',
          'red :- N/N : (lambda $0:<e,t> (lambda $1:e (near:<e,<e,t>> (the:<<e,t>,e> $0) (the:<<e,t>,e> $0))))',
        ),
    },
    read() {
      const grammar = { types: source('types'), ontologies: [source('ontology')], lexicons: [source('lexicon')] }
      const model = ccg.learn(examples, { seed: 1, grammar })
      for (const text of ['the red mug and mugs near ann', `the ${'red '.repeat(40)}mug`])
        assertFinite(model.read(text))
      for (const kind of ['entries', 'lexemes', 'templates', 'types', 'predicates'] as const)
        printGrammarFile(model.save(), kind)
    },
  }
}

export function trees(): Target {
  const examples = sampleExamples(1).slice(0, 30)
  const concepts = learnConcepts(examples, 1)
  const [{ scene }] = examples
  const action = concepts.all.find(({ tag }) => tag === 'action').id
  const event = (entity: string, destination = '(location: corner)') =>
    `(event: (action: ${action}) (entity: ${entity}) (destination: ${destination}))`
  const related = (direction: string, entity: string) => `(sp-relation: (direction: ${direction}) (entity: ${entity}))`
  const chain = (direction: string) => event(nested(`(sp-relation: (direction: ${direction}) (entity: `, 90, '', '))'))
  const texts = [
    event('(shape: shape-cube) (location: x-high)', related('on', '(location: stack) (colour: colour-0)')),
    event(
      related('nearest', '(location: edge) (location: y-low)'),
      '(sp-relation: (direction: direction-0) (distance: distance-0))',
    ),
    ...examples.slice(0, 4).map(({ sentences }) => sentences[0].tree),
  ]
  const extremes = {
    'a chain of nearest': () => chain('nearest'),
    'a chain of directions': () => chain('direction-0'),
    'many children': () => event('(shape: shape-cube) '.repeat(2e5)),
    'many references': () =>
      event(`(id: 1) (type: cube) ${'(entity: (type: type-reference) (reference-id: 1))'.repeat(3e4)}`),
  }
  return ofTexts(texts, extremes, (text) => {
    const tree = parseTree(text)
    assert.deepEqual(parseTree(printTree(tree)), tree)
    assertFinite(execute(toElements(tree), scene, concepts))
  })
}

export function sentences(): Target {
  const texts = [
    "Put the red block on top of it, don't drop it!",
    '把红色方块放在蓝色方块上。',
    'ارفع المكعب 🟥 ３rd ﬁle',
  ]
  const known = new Map([
    ['block', 2],
    ['red', 1],
  ])
  const extremes = {
    'no spaces': () => '拿起红色方块'.repeat(1e5),
    'only marks': () => '.'.repeat(5e5),
    'only accents': () => `a${'\u0301\u0316'.repeat(2e5)}`,
    'only flags': () => '🇸🇪'.repeat(1e5),
  }
  return ofTexts(texts, extremes, (text) => {
    const tokens = tokenize(text)
    assert.ok(
      tokens.map((token) => token.text).join('') === text.replace(/\s/g, ''),
      'The words do not cover the text.',
    )
    for (const { key } of tokens.slice(0, 200)) nearestSpelling(key, known)
  })
}
