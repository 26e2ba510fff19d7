import { InputError } from '../errors.ts'
import { LIMITS } from '../limits.ts'
import { grouped } from '../text/quote.ts'
import { hashText, mix } from './hash.ts'
import { functionType, ignoresOrder, readType, TRUTH, type Type } from './types.ts'

/**
 * Terms are immutable, and always in one normal form: beta-reduced, eta-expanded, with `and` and `or` flattened and
 * their arguments sorted. So two terms mean the same when they are built the same.
 */
export type Term = Constant | Variable | Lambda | Application

interface Node {
  hash: number
  /** How many enclosing lambdas the term reaches out to: 0 for a closed term. */
  reach: number
  /** How many constants, variables and lambdas it has. */
  size: number
}

/** Reduction can double a term at every step, so no term is built past the limit. */
export class TermTooLarge extends InputError {
  constructor() {
    super(`a logical form grows past ${grouped(LIMITS.formParts)} constants and variables. Simplify it.`)
  }
}

export function unlessTooLarge<T>(build: () => T): T | undefined {
  try {
    return build()
  } catch (error) {
    if (error instanceof TermTooLarge) return undefined
    throw error
  }
}

export interface Constant extends Node {
  kind: 'constant'
  name: string
  type: Type
}

/** `index` counts the lambdas between the variable and its own (de Bruijn). */
export interface Variable extends Node {
  kind: 'variable'
  index: number
  type: Type
}

export interface Lambda extends Node {
  kind: 'lambda'
  parameter: Type
  body: Term
}

export interface Application extends Node {
  kind: 'application'
  head: Constant | Variable
  args: Term[]
}

export function constant(name: string, type: Type): Constant {
  return { kind: 'constant', hash: mix(hashText(name), type.hash), reach: 0, size: 1, name, type }
}

export function variable(index: number, type: Type): Variable {
  return { kind: 'variable', hash: mix(1, index), reach: index + 1, size: 1, index, type }
}

export function lambda(parameter: Type, body: Term): Lambda {
  const { hash, reach, size } = body
  if (size >= LIMITS.formParts) throw new TermTooLarge()
  return {
    kind: 'lambda',
    hash: mix(parameter.hash, hash),
    reach: Math.max(0, reach - 1),
    size: size + 1,
    parameter,
    body,
  }
}

export const AND = constant('and', readType('<t*,t>')!)
export const OR = constant('or', AND.type)
const TRUE = constant('true', TRUTH)

export function isConnective(term: Term): boolean {
  return term.kind === 'constant' && term.type.shape.to === TRUTH && (term.name === 'and' || term.name === 'or')
}

/** The arguments of `term` if it applies `head`; otherwise the term alone. */
export function operandsOf(head: Term, term: Term): Term[] {
  return term.kind === 'application' && sameTerm(term.head, head) ? term.args : [term]
}

function sortedOperands(head: Term, args: Term[]): Term[] {
  const sorted: Term[] = []
  for (const arg of args) {
    if (head.hash === AND.hash && sameTerm(arg, TRUE)) continue
    for (const operand of operandsOf(head, arg)) {
      let at = sorted.length
      for (; at > 0 && sorted[at - 1].hash > operand.hash; at--) sorted[at] = sorted[at - 1]
      sorted[at] = operand
    }
  }
  return sorted
}

/** `args` must be all that `head` takes. */
export function application(head: Constant | Variable, args: Term[]): Term {
  if (head.type.variadic && isConnective(head)) {
    args = sortedOperands(head, args)
    if (args.length < 2) return args[0] ?? TRUE
  }
  let { hash, reach, size } = head
  for (const arg of args) {
    hash = mix(hash, arg.hash)
    size += arg.size
    if (arg.reach > reach) reach = arg.reach
  }
  if (size > LIMITS.formParts) throw new TermTooLarge()
  return { kind: 'application', hash, reach, size, head, args }
}

export function sameTerm(a: Term, b: Term): boolean {
  if (a === b) return true
  if (a.hash !== b.hash) return false
  switch (a.kind) {
    case 'constant':
      return b.kind === 'constant' && a.name === b.name && a.type === b.type
    case 'variable':
      return b.kind === 'variable' && a.index === b.index
    case 'lambda':
      return b.kind === 'lambda' && a.parameter === b.parameter && sameTerm(a.body, b.body)
    case 'application':
      return (
        b.kind === 'application' &&
        a.args.length === b.args.length &&
        sameTerm(a.head, b.head) &&
        a.args.every((arg, index) => sameTerm(arg, b.args[index]))
      )
  }
}

/** Also sorts the arguments of functions such as `plus:<e*,e>`, which the normal form leaves as written. Variables go first. */
export function unordered(term: Term): Term {
  if (term.kind === 'lambda') return lambda(term.parameter, unordered(term.body))
  if (term.kind !== 'application') return term
  const args = term.args.map(unordered)
  const rank = (arg: Term): number => (arg.kind === 'variable' ? -1 / (1 + arg.index) : arg.hash)
  if (ignoresOrder(term.head.type)) args.sort((a, b) => rank(a) - rank(b))
  return application(term.head, args)
}

export function typeOf(term: Term): Type {
  if (term.kind === 'lambda') return functionType(term.parameter, typeOf(term.body))
  if (term.kind !== 'application') return term.type
  let type = term.head.type
  for (let taken = 1; taken < term.args.length && !type.variadic; taken++) type = type.to!
  return type.to!
}

/** Calls `visit` on the term and on everything inside it, heads included, parents first. */
export function walk(term: Term, visit: (part: Term) => void): void {
  visit(term)
  if (term.kind === 'lambda') walk(term.body, visit)
  if (term.kind === 'application') for (const part of [term.head, ...term.args]) walk(part, visit)
}

export function constantsOf(terms: Term[]): Constant[] {
  const constants = new Map<number, Constant>()
  for (const term of terms) walk(term, (part) => void (part.kind === 'constant' && constants.set(part.hash, part)))
  return [...constants.values()]
}

/** Keeps one value for each distinct term and tag, so that what is built from a term is built once. */
export class TermTable<Value extends { term: Term }> {
  private readonly slots = new Map<number, Value>()

  get size(): number {
    return this.slots.size
  }

  values(): Iterable<Value> {
    return this.slots.values()
  }

  /** `isTagged` tells whether a stored value has this tag. */
  intern(term: Term, tag: number, isTagged: (value: Value) => boolean, create: () => Value): Value {
    for (let slot = mix(term.hash, tag); ; slot++) {
      let value = this.slots.get(slot)
      if (!value) this.slots.set(slot, (value = create()))
      if (isTagged(value) && sameTerm(value.term, term)) return value
    }
  }
}
