import { application, lambda, variable, type Constant, type Term, type Variable } from './term.ts'

/** The term as seen from under `by` more lambdas. */
function shift(term: Term, by: number, depth = 0): Term {
  if (term.reach <= depth || by === 0 || term.kind === 'constant') return term
  if (term.kind === 'variable') return variable(term.index + by, term.type)
  if (term.kind === 'lambda') return lambda(term.parameter, shift(term.body, by, depth + 1))
  const args = term.args.map((arg) => shift(arg, by, depth))
  return application(shift(term.head, by, depth) as Constant | Variable, args)
}

/** Puts `value` for variable number `depth`, reducing on the way, so that the result is in normal form. */
function substitute(term: Term, value: Term, depth: number): Term {
  if (term.reach <= depth || term.kind === 'constant') return term
  if (term.kind === 'variable') return term.index === depth ? shift(value, depth) : variable(term.index - 1, term.type)
  if (term.kind === 'lambda') return lambda(term.parameter, substitute(term.body, value, depth + 1))
  const args = term.args.map((arg) => substitute(arg, value, depth))
  return apply(substitute(term.head, value, depth), args)
}

/** Beta reduction. The caller has checked that the arguments have the shapes that `fn` asks for. */
export function apply(fn: Term, args: Term[]): Term {
  let taken = 0
  while (taken < args.length && fn.kind === 'lambda') fn = substitute(fn.body, args[taken++], 0)
  if (taken === args.length || fn.kind === 'lambda') return fn
  if (fn.kind === 'application') return application(fn.head, [...fn.args, ...args.slice(taken)])
  return application(fn, taken ? args.slice(taken) : args)
}

/** Eta expansion: `state` becomes `(lambda $0:e (state $0))`. A variadic function stays as it is. */
export function expand(head: Constant | Variable): Term {
  const parameters = []
  for (let type = head.type.shape; type.from && !type.variadic; type = type.to!) parameters.push(type.from)
  const count = parameters.length
  const args = parameters.map((type, index) => expand(variable(count - 1 - index, type)))
  return parameters.reduceRight<Term>((body, type) => lambda(type, body), apply(shift(head, count), args))
}

/** `lambda x. outer(inner(x))`, for closed terms. */
export function compose(outer: Term, inner: Term & { kind: 'lambda' }): Term {
  return lambda(inner.parameter, apply(outer, [inner.body]))
}
