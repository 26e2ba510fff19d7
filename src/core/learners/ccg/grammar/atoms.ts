import { mix } from '../../../lambda/hash.ts'
import { apply, expand } from '../../../lambda/reduce.ts'
import { AND, application, constant, isConnective, lambda, variable } from '../../../lambda/term.ts'
import type { Application, Constant, Term } from '../../../lambda/term.ts'
import { ENTITY, readType, TRUTH } from '../../../lambda/types.ts'

/** The smallest thing that a word can stand for: a constant, or an attribute with its value, as in `color red`. */
export interface Atom {
  hash: number
  head: Constant
  value?: Constant
}

const EXISTS = constant('exists', readType('<<e,t>,t>')!)
const PREDICATE = readType('<e,t>')

/** `and` and `exists` come from the grammar; no word needs to stand for them. */
export function isGlue(head: Term): boolean {
  return head.hash === AND.hash || head.hash === EXISTS.hash
}

/** In `(color red $0)`, where `color` has a type such as `<color,<e,t>>`, the constant `red`. */
export function attributeValue({ head, args }: Application): Constant | undefined {
  const { from, to } = head.type
  const isAttribute = to === PREDICATE && from !== ENTITY && head.kind === 'constant'
  return isAttribute && args[0].kind === 'constant' ? args[0] : undefined
}

export function atomHash(head: Constant, value?: Constant): number {
  return value ? mix(head.hash, value.hash) : head.hash
}

/** Outermost first, with repeats. */
export function atomsOf(term: Term, atoms: Atom[] = []): Atom[] {
  if (term.kind === 'constant') atoms.push({ hash: term.hash, head: term })
  else if (term.kind === 'lambda') atomsOf(term.body, atoms)
  else if (term.kind === 'application') {
    const { head } = term
    const value = attributeValue(term)
    if (head.kind === 'constant' && !isGlue(head)) atoms.push({ hash: atomHash(head, value), head, value })
    for (const arg of value ? term.args.slice(1) : term.args) atomsOf(arg, atoms)
  }
  return atoms
}

export function distinctAtoms(term: Term): Atom[] {
  return [...new Map(atomsOf(term).map((atom) => [atom.hash, atom])).values()]
}

/** The atom as a closed term, to fill a template's slot. A predicate of any number of entities is taken to relate two. */
export function termOfAtom({ head, value }: Atom): Term {
  if (head.type.variadic && head.type.shape.from === ENTITY && head.type.to === TRUTH) {
    return lambda(ENTITY, lambda(ENTITY, application(head, [variable(1, ENTITY), variable(0, ENTITY)])))
  }
  return apply(expand(head), value ? [value] : [])
}

/** A hash of the term with its atoms left out: what all the entries made from one template share. */
export function skeletonOf(term: Term): number {
  if (term.kind === 'variable') return term.hash
  if (term.kind === 'constant') return term.type.shape.hash
  if (term.kind === 'lambda') return mix(term.parameter.shape.hash, skeletonOf(term.body))
  const parts = (attributeValue(term) ? term.args.slice(1) : term.args).map(skeletonOf)
  if (isConnective(term.head)) parts.sort((a, b) => a - b)
  return parts.reduce(mix, term.head.kind === 'variable' || isGlue(term.head) ? term.head.hash : 0)
}
