import { expect, test } from 'vitest'
import { ccg } from '../core/learners/ccg/index.ts'
import { parseSpfExamples, printSpfExamples } from './spf.ts'

const BOWL = '(the:<<e,t>,e> (lambda $0:e (bowl:<e,t> $0)))'
const CLEAN = `the bowl\n${BOWL}\n\nthe table\ntable:e\n\n`
const parse = (text) => parseSpfExamples({ name: 'data/fold0.ccg', text })

test('examples are named by file and line, and are written back as they were read', () => {
  expect(parse(CLEAN).map(({ id }) => id)).toEqual(['fold0.ccg:2', 'fold0.ccg:5'])
  expect(printSpfExamples(parse(CLEAN))).toBe(CLEAN)
})

test.each([
  ['a byte order mark and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
  ['no blank lines', CLEAN.replaceAll('\n\n', '\n').trim()],
  ['comments and stray space', `// kitchen\n\n\n  ${CLEAN.replace(BOWL, `\t${BOWL} // checked`)}`],
  ['a form over two lines', CLEAN.replace(' (lambda', '\n    (lambda')],
  ['properties', CLEAN.replace('\n', '\nid=7\n')],
])('a file with %s gives the same examples', (_, text) => expect(printSpfExamples(parse(text))).toBe(CLEAN))

test.each([
  [CLEAN.replace(')))', '))'), 'line 2, column 1: unbalanced bracket'],
  [CLEAN.replace(')))', '))))'), 'line 2, column 46: unbalanced bracket'],
  [CLEAN.replace(' $0)', '\n  true:t)'), 'line 3, column 3: ill-typed form'],
  [`a mug\n\n${CLEAN}`, 'line 1, column 1: this sentence has no logical form'],
  [`${CLEAN}a mug`, 'line 7, column 1: this sentence has no logical form'],
  [`${CLEAN}${BOWL}`, 'line 7, column 1: this logical form has no sentence'],
])('a fault is placed (%#)', (text, message) => expect(() => parse(text)).toThrow(`data/fold0.ccg, ${message}`))

test('a constant that the ontology lacks is placed in the file that it came from', () => {
  const grammar = { ontologies: [{ name: 'my.ont', text: 'the:<<e,t>,e> table:e' }], lexicons: [] }
  expect(() => ccg.learn(parse(CLEAN), { seed: 1, grammar })).toThrow('fold0.ccg, line 2, column 30: unknown constant')
})
