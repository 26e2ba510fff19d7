import { mix } from '../../lambda/hash.ts'
import { AND, operandsOf, typeOf, type Lambda, type Term } from '../../lambda/term.ts'
import { ENTITY, type Hierarchy, type Type } from '../../lambda/types.ts'
import { atomHash, attributeValue } from './grammar/atoms.ts'

const [ATOM, EDGE, SHARED, SORTS] = [101, 102, 103, 104]

/**
 * What a form is made of: its atoms, which one stands in which argument of which, and which pairs share a variable.
 * Combining terms only ever adds parts. Unless `exact`, an attribute or a name counts only by its kind.
 */
export function partsOf(term: Term, exact: boolean): number[] {
  const parts: number[] = []
  const uses: number[][] = []
  const visit = (part: Term, parent: number): void => {
    if (part.kind === 'variable') {
      if (!parent) return
      const others = uses[uses.length - 1 - part.index]
      for (const other of others) parts.push(mix(mix(SHARED, Math.min(parent, other)), Math.max(parent, other)))
      others.push(parent)
    } else if (part.kind === 'lambda') {
      uses.push([])
      visit(part.body, parent)
      uses.pop()
    } else if (part.kind === 'constant') {
      const key = exact ? part.hash : part.type.hash
      parts.push(mix(ATOM, key))
      if (parent) parts.push(mix(mix(EDGE, parent), key))
    } else if (part.head.kind === 'variable' || part.head.hash === AND.hash) {
      for (const arg of part.args) visit(arg, part.head.kind === 'variable' ? 0 : parent)
    } else {
      const value = attributeValue(part)
      const key = atomHash(part.head, exact ? value : undefined)
      parts.push(mix(ATOM, key))
      if (parent) parts.push(mix(mix(EDGE, parent), key))
      for (let slot = value ? 1 : 0; slot < part.args.length; slot++) {
        visit(part.args[slot], mix(key, part.head.type.variadic ? 0 : slot))
      }
    }
  }
  visit(term, 0)
  return parts
}

/** The narrowest kind of entity that a set's own predicates ask for: `river` for "major rivers". */
function sortOfSet({ body }: Lambda, hierarchy: Hierarchy): Type {
  let sort = ENTITY
  for (const part of operandsOf(AND, body)) {
    if (part.kind !== 'application' || part.args.length > 1 || part.args[0].kind !== 'variable') continue
    if (part.args[0].index === 0 && hierarchy.isKindOf(part.head.type.from!, sort)) sort = part.head.type.from!
  }
  return sort
}

/** Adds a feature for each function with the kinds of entity that it is given, and returns the term's own kind. */
function addSorts(term: Term, scope: Type[], hierarchy: Hierarchy, features: number[], inherited = ENTITY): Type {
  if (term.kind === 'constant') return term.type
  if (term.kind === 'variable') return scope[scope.length - 1 - term.index]
  if (term.kind === 'lambda') {
    const sort = inherited === ENTITY ? sortOfSet(term, hierarchy) : inherited
    scope.push(sort)
    addSorts(term.body, scope, hierarchy, features)
    scope.pop()
    return sort
  }
  // In (argmax set measure), the measure ranges over the set, and so does the result.
  let set = ENTITY
  let feature = mix(SORTS, term.head.hash)
  let isKnown = false
  for (const arg of term.args) {
    const sort = addSorts(arg, scope, hierarchy, features, set)
    if (arg.kind === 'lambda') set = sort
    feature = mix(feature, sort.hash)
    isKnown ||= sort !== sort.shape
  }
  if (isKnown && term.head.kind === 'constant' && !attributeValue(term)) features.push(feature)
  const result = typeOf(term)
  return result === ENTITY ? set : result
}

/** Features of a meaning alone, whatever words it came from. */
export function formFeatures(term: Term, hierarchy: Hierarchy): number[] {
  const features = partsOf(term, false)
  addSorts(term, [], hierarchy, features)
  return features
}
