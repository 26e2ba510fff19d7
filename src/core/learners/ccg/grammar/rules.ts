import { hashText } from '../../../lambda/hash.ts'
import { apply, compose, expand } from '../../../lambda/reduce.ts'
import { AND, application, lambda, operandsOf, variable } from '../../../lambda/term.ts'
import type { Constant, Lambda, Term } from '../../../lambda/term.ts'
import { ENTITY, functionType, TRUTH, type Type } from '../../../lambda/types.ts'
import { ADJ, COORDINATOR, functor, N, NP, PP, S, type Slash, type Syntax } from './syntax.ts'

/** All that decides which rules apply to a category: its syntax, and the shape of its meaning's type. */
export interface Signature {
  syntax: Syntax
  shape: Type
}

/** Type raising or shifting. It is folded into the rule that uses it, so it adds no item to the chart. */
export interface Shift extends Signature {
  name: string
  convert: (term: Term) => Term
}

/** One way to join two neighbours. */
export interface Rule {
  name: string
  /** The same for the same rule on the same syntax. */
  hash: number
  syntax: Syntax
  isComposition: boolean
  shifts: [Shift | undefined, Shift | undefined]
  build: (left: Term, right: Term) => Term
}

const PREDICATE = functionType(ENTITY, TRUTH)
const VERB_PHRASE = functor(S, '\\', NP)
/** What may shift to `N\N`. */
export const POSTMODIFIERS = [ADJ, PP, VERB_PHRASE, functor(S, '/', NP)]

/** `lambda x. a(x) and b(x)`. Terms of one type are eta-expanded alike, so their lambdas pair off. */
function pointwise(connective: Constant, a: Term, b: Term): Term {
  if (a.kind !== 'lambda' || b.kind !== 'lambda') return application(connective, [a, b])
  return lambda(a.parameter, pointwise(connective, a.body, b.body))
}

function joinedTo(connective: Constant, shape: Type, term: Term): Term {
  return lambda(shape, pointwise(connective, expand(variable(0, shape)), term))
}

/** What a category may turn into in order to look towards `slash`. */
function shiftOf({ syntax, shape }: Signature, slash: Slash): Shift | undefined {
  if (shape === PREDICATE && (slash === '/' ? syntax === ADJ : POSTMODIFIERS.includes(syntax))) {
    const convert = (term: Term): Term => joinedTo(AND, PREDICATE, term)
    return { name: 'shift', syntax: functor(N, slash, N), shape: functionType(shape, shape), convert }
  }
  if (syntax !== NP || shape !== ENTITY || slash !== '/') return undefined
  const convert = (term: Term): Term => lambda(PREDICATE, application(variable(0, PREDICATE), [term]))
  return { name: 'raise', syntax: functor(S, '/', VERB_PHRASE), shape: functionType(PREDICATE, TRUTH), convert }
}

type Join = Pick<Rule, 'name' | 'syntax' | 'isComposition' | 'build'>

/** `build` takes the function first. */
function applyOrCompose(fn: Signature, other: Signature, slash: Slash): Join | undefined {
  const { argument, result } = fn.syntax
  if (fn.syntax.slash !== slash || !result || !fn.shape.from || fn.shape.variadic) return undefined
  const direction = slash === '/' ? 'forward' : 'backward'
  if (argument === other.syntax && fn.shape.from === other.shape) {
    return { name: `${direction} application`, syntax: result, isComposition: false, build: (f, a) => apply(f, [a]) }
  }
  if (other.syntax.slash !== slash || argument !== other.syntax.result) return undefined
  if (fn.shape.from !== other.shape.to || other.shape.variadic) return undefined
  const syntax = functor(result, slash, other.syntax.argument!)
  return { name: `${direction} composition`, syntax, isComposition: true, build: (f, g) => compose(f, g as Lambda) }
}

/** `C X => X\X`. Predicates and relations join under `and` or `or`, entities under a function such as `plus:<e*,e>`. */
function coordination({ variadic, from, to }: Type, { syntax, shape }: Signature): Join | undefined {
  if (!variadic || from !== to || shape.variadic) return undefined
  const join = { name: 'coordination', syntax: functor(syntax, '\\', syntax), isComposition: false }
  if (from === TRUTH && (shape === PREDICATE || (shape.from === ENTITY && shape.to === PREDICATE))) {
    return { ...join, build: (head, term) => joinedTo(head as Constant, shape, term) }
  }
  if (from !== ENTITY || shape !== ENTITY) return undefined
  const build = (head: Term, term: Term): Term =>
    lambda(ENTITY, application(head as Constant, [variable(0, ENTITY), ...operandsOf(head, term)]))
  return { ...join, build }
}

export function rulesFor(left: Signature, right: Signature): Rule[] {
  const rules: Rule[] = []
  const add = (join: Join, shifts: Rule['shifts'], build: Rule['build']): void => {
    rules.push({ ...join, hash: hashText(`${join.name} ${left.syntax.text} ${right.syntax.text}`), shifts, build })
  }
  const coordinated = left.syntax === COORDINATOR && coordination(left.shape, right)
  if (coordinated) add(coordinated, [undefined, undefined], coordinated.build)
  for (const [slash, fn, other] of [['/', left, right] as const, ['\\', right, left] as const]) {
    for (const shift of new Set([undefined, shiftOf(fn, slash)])) {
      const join = applyOrCompose(shift ?? fn, other, slash)
      // A raised category that applies, or a shifted one that composes, only repeats another derivation.
      if (!join || (shift && join.isComposition !== (shift.name === 'raise'))) continue
      const convert = shift?.convert ?? ((term: Term): Term => term)
      if (slash === '/') add(join, [shift, undefined], (a, b) => join.build(convert(a), b))
      else add(join, [undefined, shift], (a, b) => join.build(convert(b), a))
    }
  }
  return rules
}
