import { apply, expand } from '../../../lambda/reduce.ts'
import { lambda, variable, type Term } from '../../../lambda/term.ts'
import { ENTITY, TRUTH, type Type } from '../../../lambda/types.ts'
import { functor, N, NP, PP, S, type Syntax } from './syntax.ts'

/** The half of a lexical entry that is not about any one word. `term` is a function of the slots. */
export interface Template {
  slots: Type[]
  syntax: Syntax
  term: Term
}

const RELATION = '<e,<e,t>>'
const SUPERLATIVE = '<<e,t>,<<e,e>,e>>'
const exists = (body: string): string => `(exists:<<e,t>,t> (lambda $2:e (and:<t*,t> ($0 $2) ${body})))`
const negation = '(lambda $0:<e,t> (lambda $1:e (#0 ($0 $1))))'

/** In the notation of a templates file. They name no constant but `and` and `exists`, and come in both word orders. */
export const BUILT_IN_TEMPLATES = String.raw`
[e]-->NP : #0
[<e,t>]-->N : #0
[<e,t>]-->ADJ : #0
[<e,t>, <e,t>]-->N : (lambda $0:e (and:<t*,t> (#0 $0) (#1 $0)))

[${RELATION}]-->PP/NP : (lambda $0:e (lambda $1:e (#0 $1 $0)))
[${RELATION}]-->PP/NP : #0
[${RELATION}]-->PP\NP : (lambda $0:e (lambda $1:e (#0 $1 $0)))
[${RELATION}]-->PP\NP : #0
[${RELATION}]-->ADJ/NP : (lambda $0:e (lambda $1:e (#0 $1 $0)))
[${RELATION}]-->ADJ\NP : (lambda $0:e (lambda $1:e (#0 $1 $0)))
[${RELATION}]-->PP/N : (lambda $0:<e,t> (lambda $1:e ${exists('(#0 $1 $2)')}))
[${RELATION}]-->PP/N : (lambda $0:<e,t> (lambda $1:e ${exists('(#0 $2 $1)')}))
[${RELATION}, e]-->ADJ : (lambda $0:e (#0 $0 #1))
[${RELATION}, <e,e>]-->PP/NP : (lambda $0:e (lambda $1:e (#0 (#1 $1) (#1 $0))))

[<e,e>]-->N : #0
[<e,e>]-->NP/NP : #0
[<e,e>]-->NP\NP : #0
[<e,<e,e>>]-->NP\NP/NP : #0
[<e,<e,e>>]-->NP\NP/NP : (lambda $0:e (lambda $1:e (#0 $1 $0)))
[<<e,t>,e>]-->NP/N : #0
[<<e,t>,e>]-->NP\N : #0

[${SUPERLATIVE}]-->NP/N/N : #0
[${SUPERLATIVE}]-->NP/N/N : (lambda $0:<e,e> (lambda $1:<e,t> (#0 $1 $0)))
[${SUPERLATIVE}]-->NP\N/N : (lambda $0:<e,e> (lambda $1:<e,t> (#0 $1 $0)))
[${SUPERLATIVE}]-->NP\N\N : #0
[${SUPERLATIVE}, <e,e>]-->NP/N : (lambda $0:<e,t> (#0 $0 #1))
[${SUPERLATIVE}, <e,e>]-->NP\N : (lambda $0:<e,t> (#0 $0 #1))
[${SUPERLATIVE}, <<e,t>,e>]-->NP\N\(PP/NP)/N : (lambda $0:<e,t> (lambda $1:${RELATION} (lambda $2:<e,t> (#0 $2 (lambda $3:e (#1 (lambda $4:e (and:<t*,t> ($0 $4) ($1 $4 $3)))))))))

[<t,t>]-->PP/PP : ${negation}
[<t,t>]-->PP/N : ${negation}
[<t,t>]-->ADJ/ADJ : ${negation}
[<t,t>]-->PP/N\(PP/N) : (lambda $0:<<e,t>,<e,t>> (lambda $1:<e,t> (lambda $2:e (#0 ($0 $1 $2)))))
[<t*,t>]-->C : #0
[<e*,e>]-->C : #0
`

function syntaxFor(type: Type): Syntax {
  return type === ENTITY ? NP : type === TRUTH ? S : N
}

/**
 * Templates for a type that no other template takes. A predicate keeps its first entity as its subject; every other
 * argument is looked for on the right, or the first of them on the left.
 */
export function inducedTemplates(shape: Type): Template[] {
  const parameters: Type[] = []
  let result = shape
  for (; result.from && !result.variadic; result = result.to!) parameters.push(result.from)
  if (result.variadic) return []
  const subject = result === TRUTH ? parameters.indexOf(ENTITY) : -1
  const sought = [...parameters.keys()].filter((index) => index !== subject)
  const templates: Template[] = []
  for (const order of sought.length > 1 ? [sought, sought.toReversed()] : [sought]) {
    const taken = subject < 0 ? order : [...order, subject]
    const args = parameters.map((type, index) => expand(variable(taken.length - 1 - taken.indexOf(index), type)))
    const body = apply(variable(taken.length, shape), args)
    const term = lambda(
      shape,
      taken.reduceRight((inner, index) => lambda(parameters[index], inner), body),
    )
    for (const lastSlash of ['/', '\\'] as const) {
      const syntax = order.reduceRight(
        (inner, index, at) => functor(inner, at === order.length - 1 ? lastSlash : '/', syntaxFor(parameters[index])),
        subject < 0 ? syntaxFor(result) : PP,
      )
      templates.push({ slots: [shape], syntax, term })
    }
  }
  return templates
}
