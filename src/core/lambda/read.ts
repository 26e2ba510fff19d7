import { quote, shortened } from '../text/quote.ts'
import { readExpressions, type Expression } from './brackets.ts'
import { BUILT_IN_CONSTANT, type Ontology } from './ontology.ts'
import { faultAt, requireShort, type Line } from './place.ts'
import { apply, expand } from './reduce.ts'
import { constant, lambda, TermTooLarge, typeOf, variable, type Term } from './term.ts'
import { atomicTypesIn, parameterType, readType, type Type } from './types.ts'

interface Binding {
  name: string
  type: Type
}

/** A term with the type that it was written with, which eta expansion would widen. */
interface Typed {
  term: Term
  type: Type
}

class Reader {
  private readonly source: Line
  private readonly ontology: Ontology

  constructor(source: Line, ontology: Ontology) {
    this.source = source
    this.ontology = ontology
  }

  read(expression: Expression, scope: Binding[]): Typed {
    if (!expression.items) return this.atom(expression.atom, expression.at, scope)
    const [first, ...rest] = expression.items
    if (!first) throw faultAt(this.source, expression.at, 'these brackets are empty. Remove them.')
    return !first.items && first.atom === 'lambda' ? this.lambda(first.at, rest, scope) : this.call(first, rest, scope)
  }

  private binding(text: string, at: number): Binding {
    const colon = text.lastIndexOf(':')
    const type = colon > 0 ? readType(text.slice(colon + 1)) : undefined
    if (!type)
      throw faultAt(this.source, at, `${quote(text)} has no valid type. Write it like red:color or bowl:<e,t>.`)
    const { hierarchy } = this.ontology
    const unknown = hierarchy && atomicTypesIn(type).find((each) => !hierarchy.parents.has(each))
    if (unknown && !BUILT_IN_CONSTANT.test(text)) {
      throw faultAt(this.source, at, `unknown type ${quote(unknown.text)}. Correct it, or add it to the types file.`)
    }
    return { name: text.slice(0, colon), type }
  }

  private atom(text: string, at: number, scope: Binding[]): Typed {
    const name = /^(#\d+|\$[^:]*)/.exec(text)?.[0] ?? text
    const bound = scope.findLastIndex((binding) => binding.name === name)
    if (bound >= 0) {
      const { type } = scope[bound]
      return { term: expand(variable(scope.length - 1 - bound, type)), type }
    }
    if (/^(#\d|\$)/.test(text))
      throw faultAt(this.source, at, `nothing binds ${shortened(name)}. Check its number and brackets.`)
    const written = this.binding(text, at)
    if (this.ontology.constants?.has(text) === false && !BUILT_IN_CONSTANT.test(text)) {
      throw faultAt(this.source, at, `unknown constant ${quote(text)}. Correct it, or add it to an ontology file.`)
    }
    return { term: expand(constant(written.name, written.type)), type: written.type }
  }

  private lambda(at: number, [parameter, body, extra]: Expression[], scope: Binding[]): Typed {
    if (!body || extra || parameter.items) {
      throw faultAt(this.source, at, 'a lambda takes one variable and one body. Write it like (lambda $0:e BODY).')
    }
    const binding = this.binding(parameter.atom, parameter.at)
    const inner = this.read(body, [...scope, binding]).term
    // (lambda $0:s (state $0)) is `state` itself, whatever kind of entity its variable names.
    const isEta = inner.kind === 'application' && inner.head.kind === 'constant' && inner.args.length === 1
    const term =
      isEta && inner.args[0].kind === 'variable' && inner.args[0].index === 0 && !inner.head.type.variadic
        ? expand(inner.head)
        : lambda(binding.type, inner)
    return { term, type: typeOf(lambda(binding.type, inner)) }
  }

  private call(first: Expression, rest: Expression[], scope: Binding[]): Typed {
    const fn = this.read(first, scope)
    const what = first.items ? 'this function' : shortened(first.atom)
    const args = rest.map((expression, index) => {
      const asked = parameterType(fn.type, index)
      if (!asked) {
        const message = `ill-typed form: ${what} takes ${index} argument${index === 1 ? '' : 's'}. Remove this one, or check the brackets.`
        throw faultAt(this.source, expression.at, message)
      }
      const { term, type } = this.read(expression, scope)
      if (!(this.ontology.hierarchy?.fits(type, asked) ?? type.shape === asked.shape)) {
        const message = `ill-typed form: ${what} needs ${shortened(asked.text)} here, but this is ${shortened(type.text)}. Correct the argument or its type.`
        throw faultAt(this.source, expression.at, message)
      }
      return term
    })
    const term = apply(fn.term, args)
    return { term, type: typeOf(term) }
  }
}

/**
 * Reads, checks and normalises a term in SPF's notation. With `slots`, the term may name them `#0`, `#1` and so on,
 * and comes back as a function of them.
 */
export function readTerm(source: Line | string, ontology: Ontology = {}, slots: Type[] = []): Term {
  if (typeof source === 'string') source = { text: source, place: { name: 'Logical form', column: 1 } }
  requireShort(source)
  const [expression, extra] = readExpressions(source)
  if (!expression) throw faultAt(source, 0, 'the logical form is missing. Add it.')
  if (extra) throw faultAt(source, extra.at, 'the logical form has ended before this. Check its brackets.')
  return termOf(expression, source, ontology, slots)
}

/** As `readTerm`, for one expression of a longer source. */
export function termOf(expression: Expression, source: Line, ontology: Ontology, slots: Type[] = []): Term {
  const scope = slots.map((type, index) => ({ name: `#${index}`, type }))
  try {
    const { term } = new Reader(source, ontology).read(expression, scope)
    return slots.reduceRight<Term>((body, type) => lambda(type, body), term)
  } catch (error) {
    throw error instanceof TermTooLarge ? faultAt(source, expression.at, error.message) : error
  }
}
