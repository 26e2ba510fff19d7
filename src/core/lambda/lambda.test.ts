import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { InputError } from '../errors.ts'
import { pick, seededRandom, shuffled } from '../random.ts'
import { sameForm } from './index.ts'
import { inferHierarchy } from './ontology.ts'
import { printTerm } from './print.ts'
import { readTerm } from './read.ts'
import { apply } from './reduce.ts'
import { sameTerm, typeOf } from './term.ts'
import { Hierarchy, readType } from './types.ts'

const WORLD = [0, 1, 2]
const MEANINGS = {
  'ann:e': 0,
  'bob:e': 2,
  'odd:<e,t>': (x) => x % 2 === 1,
  'less:<e,<e,t>>': (x) => (y) => x < y,
  'next:<e,e>': (x) => (x + 1) % 3,
  'not:<t,t>': (p) => !p,
  'exists:<<e,t>,t>': (f) => WORLD.some((x) => f(x)),
  'the:<<e,t>,e>': (f) => WORLD.find((x) => f(x)) ?? 0,
}
const TYPES = ['e', 't', '<e,t>', '<e,<e,t>>', '<<e,t>,t>']

/** A well-typed expression as nested arrays, with redexes, partial applications and shadowed names. */
function generate(random, text, scope = {}, depth = 4) {
  const type = readType(text)
  const next = (wanted, inner = scope) => generate(random, wanted, inner, depth - 1)
  const abstraction = (from, to) => {
    const name = pick(random, ['$0', '$1', '$2'])
    return ['lambda', `${name}:${from}`, next(to, { ...scope, [name]: from })]
  }
  const named = [...Object.keys(MEANINGS).map((name) => [name, name.split(':')[1]]), ...Object.entries(scope)]
  const options = named.flatMap(([name, own]) => {
    const args = []
    let rest = readType(own)
    for (; rest !== type && rest.from; rest = rest.to) args.push(rest.from.text)
    const isTooDeep = depth <= 0 && args.some((arg) => arg !== 'e' || text === 'e')
    return rest !== type || isTooDeep ? [] : [() => (args.length ? [name, ...args.map((arg) => next(arg))] : name)]
  })
  if (type.from) options.push(() => abstraction(type.from.text, type.to.text))
  if (depth > 0) {
    const from = pick(random, TYPES)
    options.push(...Array(2).fill(() => [abstraction(from, text), next(from)]))
    if (text === 't') options.push(...['and', 'or'].map((name) => () => [`${name}:<t*,t>`, next('t'), next('t')]))
  }
  return pick(random, options)()
}

const write = (tree) => (Array.isArray(tree) ? `(${tree.map(write).join(' ')})` : tree)
const parse = (text) =>
  JSON.parse(
    text
      .replace(/[^\s()]+/g, '"$&"')
      .replaceAll(' ', ',')
      .replaceAll('(', '[')
      .replaceAll(')', ']'),
  )

/** By closures, with no substitution. */
function evaluate(tree, values = MEANINGS) {
  if (!Array.isArray(tree)) return values[tree]
  const [head, ...args] = tree
  if (head === 'lambda') return (value) => evaluate(args[1], { ...values, [args[0].split(':')[0]]: value })
  if (head === 'and:<t*,t>') return args.every((arg) => evaluate(arg, values))
  if (head === 'or:<t*,t>') return args.some((arg) => evaluate(arg, values))
  return args.reduce((fn, arg) => fn(evaluate(arg, values)), evaluate(head, values))
}

const check = (holds) =>
  fc.assert(
    fc.property(fc.integer(), (seed) => void holds(seededRandom(seed))),
    { seed: 1, numRuns: 300 },
  )

describe('terms', () => {
  test('read back as they were printed, with the type that they were written with', () =>
    check((random) => {
      const type = pick(random, TYPES)
      const term = readTerm(write(generate(random, type)))
      expect(typeOf(term).text).toBe(type)
      expect(sameTerm(readTerm(printTerm(term)), term)).toBe(true)
    }))

  test('keep their value when reduced', () =>
    check((random) => {
      const tree = generate(random, '<e,t>')
      const reduced = parse(printTerm(readTerm(write(tree))))
      expect(WORLD.map(evaluate(reduced))).toEqual(WORLD.map(evaluate(tree)))
    }))

  test('apply to each other as their values do', () =>
    check((random) => {
      const [fn, arg] = ['<<e,t>,t>', '<e,t>'].map((type) => generate(random, type))
      const applied = apply(readTerm(write(fn)), [readTerm(write(arg))])
      expect(evaluate(parse(printTerm(applied)))).toBe(evaluate([fn, arg]))
    }))

  test('are refused exactly when an argument has the wrong type', () =>
    check((random) => {
      const [asked, given] = [pick(random, TYPES), pick(random, TYPES)]
      const read = () => readTerm(`(f:<${asked},t> ${write(generate(random, given))})`)
      if (asked === given) expect(typeOf(read()).text).toBe('t')
      else expect(read).toThrow(/column \d+: ill-typed/)
    }))

  test('with a character lost are read or refused, and never crash the reader', () =>
    check((random) => {
      const text = write(generate(random, 't'))
      const at = Math.floor(random() * text.length)
      try {
        expect(printTerm(readTerm(text.slice(0, at) + text.slice(at + 1)))).not.toContain('undefined')
      } catch (error) {
        expect(error).toBeInstanceOf(InputError)
      }
    }))

  test.each([
    ['(f:<e,t> a:e', 'column 1: unbalanced'],
    ['(f:<e,t> a:e))', 'column 14: unbalanced'],
    ['(f:<e,t> a:e b:e)', 'column 14: ill-typed form: f:<e,t> takes 1 argument'],
    ['(f:<e,t> $0)', 'column 10: nothing binds $0'],
    ['(f:<e,t a:e)', 'column 2: "f:<e,t" has no valid type'],
    ['(lambda $0:e)', 'column 2: a lambda takes'],
    ['('.repeat(5000), 'nest more than'],
  ])('a fault is placed (%#)', (text, message) => expect(() => readTerm(text)).toThrow(message))
})

describe('sameForm', () => {
  test('ignores variable names and the order of conjuncts', () =>
    check((random) => {
      const tree = generate(random, '<e,t>')
      const stir = (part) => {
        if (!Array.isArray(part)) return part.replace('$', '$9')
        const [head, ...args] = part.map(stir)
        return [head, ...(String(head).endsWith('<t*,t>') && !Array.isArray(head) ? shuffled(random, args) : args)]
      }
      expect(sameForm(write(tree), write(stir(tree)))).toBe(true)
    }))

  test.each([
    ['state:<s,t>', '(lambda $3:e (state:<s,t> $3))', true],
    ['state:<s,t>', '(lambda $3:s (state:<s,t> $3))', true],
    ['(and:<t*,t> a:t (and:<t*,t> b:t c:t))', '(and:<t*,t> c:t b:t a:t)', true],
    ['(and:<t*,t> a:t a:t b:t)', '(and:<t*,t> a:t b:t)', false],
    ['(plus:<e*,e> a:e b:e)', '(plus:<e*,e> b:e a:e)', false],
    ['ohio:s', 'ohio:r', false],
    ['a:e', '(a:e', false],
  ])('%s against %s is %s', (a, b, same) => expect(sameForm(a, b)).toBe(same))
})

describe('a hierarchy', () => {
  const [state, river, place] = ['s', 'r', 'lo'].map(readType)

  test('lets wider and narrower types stand in, but not siblings', () => {
    const hierarchy = new Hierarchy()
    for (const type of [state, river]) hierarchy.add(type, place)
    expect(() =>
      readTerm('(lambda $0:e (and:<t*,t> (big:<lo,t> ohio:s) (long:<r,t> $0)))', { hierarchy }),
    ).not.toThrow()
    expect(() => readTerm('(long:<r,t> ohio:s)', { hierarchy })).toThrow('needs r here, but this is s')
  })

  test('is inferred from what is passed for what', () => {
    const hierarchy = inferHierarchy([readTerm('(in:<lo,<lo,t>> nile:r ohio:s)')])
    expect([hierarchy.isKindOf(river, place), hierarchy.fits(river, state)]).toEqual([true, false])
  })
})

test('refuses a form that doubles at every step, and reads one that stays small', () => {
  const doubled = (times) => `${'((lambda $0:e (pair:<e,<e,e>> $0 $0)) '.repeat(times)}a:e${')'.repeat(times)}`
  expect(readTerm(doubled(5)).size).toBe(63)
  expect(() => readTerm(doubled(60))).toThrow('column 1: a logical form grows past 2,000')
})
