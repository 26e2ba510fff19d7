import { LIMITS } from '../limits.ts'
import { hashText } from './hash.ts'

/** Interned, so equal types are the same object. A function type has `from` and `to`. */
export interface Type {
  text: string
  hash: number
  from: Type | undefined
  to: Type | undefined
  /** Takes any number of arguments: `<e*,e>` in any order, `<e+,e>` in an order that matters. */
  variadic: boolean
  /** The same type with every kind of entity widened to `e`. */
  shape: Type
}

const interned = new Map<string, Type>()

function intern(text: string, from?: Type, to?: Type, variadic = false): Type {
  let type = interned.get(text)
  if (!type) {
    type = { text, hash: hashText(text), from, to, variadic } as Type
    interned.set(text, type)
    type.shape = from && to ? functionType(from.shape, to.shape, variadic ? '*' : '') : intern(text === 't' ? 't' : 'e')
  }
  return type
}

export const ENTITY = intern('e')
export const TRUTH = intern('t')

export function functionType(from: Type, to: Type, repeat = ''): Type {
  return intern(`<${from.text}${repeat},${to.text}>`, from, to, repeat !== '')
}

export function ignoresOrder({ text, from, variadic }: Type): boolean {
  return variadic && text.startsWith(`<${from!.text}*`)
}

/** Undefined if the text is not a type. */
export function readType(text: string): Type | undefined {
  const known = interned.get(text)
  if (known || text.length > LIMITS.typeCharacters) return known
  const tokens = text.match(/[<>,*+]|[^<>,*+\s]+/g) ?? []
  let at = 0
  const take = (token: string): boolean => tokens[at] === token && ++at > 0
  const next = (): Type | undefined => {
    if (!take('<')) return /^[^<>,*+:]+$/.test(tokens[at] ?? '') ? intern(tokens[at++]) : undefined
    const from = next()
    const repeat = ['*', '+'].find(take)
    const to = from && take(',') ? next() : undefined
    return from && to && take('>') ? functionType(from, to, repeat) : undefined
  }
  const type = next()
  return at === tokens.length ? type : undefined
}

/** The type that a function asks of its argument number `index`. */
export function parameterType(type: Type, index: number): Type | undefined {
  return index === 0 || type.variadic ? type.from : type.to && parameterType(type.to, index - 1)
}

export function atomicTypesIn(type: Type): Type[] {
  return type.from && type.to ? [...atomicTypesIn(type.from), ...atomicTypesIn(type.to)] : [type]
}

/** Which kinds of entity are kinds of which others. Every type but `t` is a kind of `e`. */
export class Hierarchy {
  readonly parents = new Map<Type, Type[]>([
    [ENTITY, []],
    [TRUTH, []],
  ])
  private readonly lineages = new Map<Type, Set<Type>>()

  /** Ignores a parent that would close a circle. */
  add(type: Type, parent: Type = ENTITY): void {
    for (const each of [parent, type]) if (!this.parents.has(each)) this.parents.set(each, [])
    if (this.isKindOf(type, parent) || this.isKindOf(parent, type)) return
    this.parents.get(type)!.push(parent)
    this.lineages.clear()
  }

  isKindOf(type: Type, ancestor: Type): boolean {
    return type === ancestor || ancestor === type.shape || this.lineageOf(type).has(ancestor)
  }

  /** The type and all that it is a kind of. */
  private lineageOf(type: Type): Set<Type> {
    let lineage = this.lineages.get(type)
    if (!lineage) {
      this.lineages.set(type, (lineage = new Set([type])))
      for (const each of lineage)
        for (const parent of this.parents.get(each) ?? []) lineage.add(parent).add(parent.shape)
    }
    return lineage
  }

  /** Loose, as SPF's corpora need: a variable of type `e` may stand where a state is asked for, but a river may not. */
  fits(a: Type, b: Type): boolean {
    if (a === b) return true
    if (a.shape !== b.shape) return false
    return a.from ? this.fits(a.from, b.from!) && this.fits(a.to!, b.to!) : this.isKindOf(a, b) || this.isKindOf(b, a)
  }
}
