import { printTerm } from '../../../lambda/print.ts'
import { TermTable, typeOf, unlessTooLarge, type Term } from '../../../lambda/term.ts'
import { parameterType, type Hierarchy } from '../../../lambda/types.ts'
import { rulesFor, type Rule, type Signature } from './rules.ts'
import type { Syntax } from './syntax.ts'

/** An interned signature, with the rules that join it to each right neighbour's, by that one's id. */
export interface Kind extends Signature {
  id: number
  rules: (Rule[] | undefined)[]
}

/** A syntax with a closed term. Interned, so that whatever follows from it is worked out once. */
export interface Category {
  id: number
  syntax: Syntax
  term: Term
  kind: Kind
  /** By the right neighbour's id and the rule's number; null where the result is ill typed or too large. */
  combinations: Map<number, Category | null> | undefined
  /** Kept here by those who work them out, so that they are forgotten with the category. */
  features: number[] | undefined
  contents: { sortedParts: number[]; atoms: number[] } | undefined
}

const MAX_RULES_FOR_A_PAIR = 4
/** About 200 MB of them. */
const MAX_DERIVED = 100_000

export function printCategory({ syntax, term }: { syntax: Syntax; term: Term }): string {
  return `${syntax.text} : ${printTerm(term)}`
}

/** Combines categories. It remembers every answer, so the chart's inner loop is table look-ups. */
export class Grammar {
  readonly hierarchy: Hierarchy
  private categories = new TermTable<Category>()
  private readonly lasting = new Set<Category>()
  private categoryCount = 0
  private readonly kinds = new Map<Syntax, Kind[]>()
  private kindCount = 0

  constructor(hierarchy: Hierarchy) {
    this.hierarchy = hierarchy
  }

  get size(): number {
    return this.categories.size
  }

  /** A category that stays the same object for as long as the grammar lives. */
  category(syntax: Syntax, term: Term): Category {
    const category = this.intern(syntax, term)
    this.lasting.add(category)
    return category
  }

  /** Call between charts. Bounds memory, and changes no result. */
  forgetIfFull(): void {
    if (this.categories.size - this.lasting.size < MAX_DERIVED) return
    for (const category of this.categories.values()) category.combinations = undefined
    this.categories = new TermTable()
    for (const category of this.lasting) this.intern(category.syntax, category.term, category)
  }

  rules(left: Kind, right: Kind): Rule[] {
    return (left.rules[right.id] ??= rulesFor(left, right))
  }

  /** `index` picks one of `rules(left.kind, right.kind)`. */
  combine(left: Category, right: Category, index: number): Category | null {
    const key = right.id * MAX_RULES_FOR_A_PAIR + index
    let result = (left.combinations ??= new Map()).get(key)
    if (result === undefined) {
      const rule = this.rules(left.kind, right.kind)[index]
      const term = unlessTooLarge(() => rule.build(left.term, right.term))
      result = term && this.isWellTyped(term) ? this.intern(rule.syntax, term) : null
      left.combinations.set(key, result)
    }
    return result
  }

  /** The rules keep shapes right, so only the kinds of entity are left to check. */
  isWellTyped(term: Term): boolean {
    if (term.kind === 'lambda') return this.isWellTyped(term.body)
    if (term.kind !== 'application') return true
    return term.args.every((arg, index) => {
      if (arg.kind === 'variable') return true
      const asked = parameterType(term.head.type, index)!
      const isLoose = asked === asked.shape || term.head.kind === 'variable'
      return (isLoose || this.hierarchy.fits(typeOf(arg), asked)) && this.isWellTyped(arg)
    })
  }

  private intern(syntax: Syntax, term: Term, known?: Category): Category {
    const create = (): Category => ({
      id: this.categoryCount++,
      syntax,
      term,
      kind: this.kind(syntax, term),
      combinations: undefined,
      features: undefined,
      contents: undefined,
    })
    return this.categories.intern(
      term,
      syntax.hash,
      (category) => category.syntax === syntax,
      () => known ?? create(),
    )
  }

  private kind(syntax: Syntax, term: Term): Kind {
    const { shape } = typeOf(term)
    if (!this.kinds.has(syntax)) this.kinds.set(syntax, [])
    const kinds = this.kinds.get(syntax)!
    let kind = kinds.find((each) => each.shape === shape)
    if (!kind) kinds.push((kind = { id: this.kindCount++, syntax, shape, rules: [] }))
    return kind
  }
}
