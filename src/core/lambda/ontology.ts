import { typeOf, walk, type Term } from './term.ts'
import { atomicTypesIn, Hierarchy, parameterType } from './types.ts'

/** What a form is checked against. A part that is absent allows anything. */
export interface Ontology {
  hierarchy?: Hierarchy
  /** Each as `name:type`. */
  constants?: Set<string>
}

/** Logic and numbers belong to every ontology. */
export const BUILT_IN_CONSTANT = /^((and|or):<t\*,t>|not:<t,t>|(true|false):t|(conj|disj):c|-?\d+(\.\d+)?:\w+)$/

/** The hierarchy under which all of these terms are well typed: what is passed as a `lo` is a kind of `lo`. */
export function inferHierarchy(terms: Iterable<Term>): Hierarchy {
  const hierarchy = new Hierarchy()
  const visit = (part: Term): void => {
    if (part.kind !== 'application') return
    part.args.forEach((arg, index) => {
      const asked = atomicTypesIn(parameterType(part.head.type, index)!)
      atomicTypesIn(typeOf(arg)).forEach((given, at) => hierarchy.add(given, asked[at]))
    })
  }
  for (const term of terms) walk(term, visit)
  return hierarchy
}
