import { AND, operandsOf, typeOf, type Application, type Term } from '../../../lambda/term.ts'
import { ENTITY } from '../../../lambda/types.ts'
import { attributeValue } from '../grammar/atoms.ts'

/** A logical form, as what it asks of a scene. Equal descriptions have equal keys. */
export type Description = NounPhrase | { kind: 'list'; key: number; parts: Description[] } | Name

/** A constant entity: the table, a person, or `it`. */
interface Name {
  kind: 'name'
  key: number
  name: string
}

export interface NounPhrase {
  kind: 'phrase'
  key: number
  conditions: Condition[]
  count?: number
  ordinal?: number
  isPlural?: boolean
  /** Whose left and right the phrase means. */
  viewer?: string
}

export interface Property {
  kind: 'property'
  name: string
  attribute?: string
}

export interface Relation {
  kind: 'relation'
  name: string
  landmark: Description
  viewer?: string
  /** The landmark has the relation to the object. */
  isInverse: boolean
}

export type Condition = { key: number } & (
  | Property
  | Relation
  | { kind: 'most'; measure: Property | Relation }
  | { kind: 'among'; group: Description }
  | { kind: 'not' | 'or'; options: NounPhrase[] }
  | { kind: 'one' }
)

export const PLANE = 'plane'
export const PRONOUN = 'it'

const isVariable = (term: Term, index = 0): boolean => term.kind === 'variable' && term.index === index
const nameOf = (term: Term): string | undefined => (term.kind === 'constant' ? term.name : undefined)

/** `(left x y)`, or `(seen you left x y)` with its viewer. */
function relationIn({ head, args }: Application): { name: string; viewer?: string; pair: Term[] } | undefined {
  if (head.kind !== 'constant') return undefined
  if (args.length === 2 && args.every((arg) => arg.kind !== 'lambda')) return { name: head.name, pair: args }
  let inner = args[1]
  while (inner?.kind === 'lambda') inner = inner.body
  const relation = args.length === 4 && inner.kind === 'application' ? relationIn(inner) : undefined
  return relation && { name: relation.name, viewer: nameOf(args[0]), pair: args.slice(2) }
}

/** `(exists (lambda y (and (bowl y) (left x y))))` says what `(left x (the bowl))` does. */
function existential(body: Term): Relation | undefined {
  const parts = operandsOf(AND, body)
  const link = parts.find(({ reach }) => reach === 2)
  const relation = link?.kind === 'application' ? relationIn(link) : undefined
  if (!relation) return undefined
  const landmark = phraseOf(
    parts.filter(({ reach }) => reach < 2),
    body.hash,
  )
  return { kind: 'relation', name: relation.name, landmark, isInverse: isVariable(relation.pair[0]) }
}

function simpleCondition(term: Term): Property | Relation | undefined {
  if (term.kind !== 'application' || term.head.kind !== 'constant') return undefined
  const { head, args } = term
  const value = attributeValue(term)
  if (value) return { kind: 'property', name: value.name, attribute: head.name }
  if (args.length === 1) {
    return args[0].kind === 'lambda' ? existential(args[0].body) : { kind: 'property', name: head.name }
  }
  const relation = relationIn(term)
  const other = relation?.pair.find(({ reach }) => reach === 0)
  if (!relation || !other) return undefined
  const { name, viewer, pair } = relation
  return { kind: 'relation', name, viewer, landmark: describe(other), isInverse: other === pair[0] }
}

function addTo(phrase: NounPhrase, term: Term): void {
  if (term.kind !== 'application') return
  const { head, args, hash: key } = term
  const name = nameOf(head)
  const numeral = Number(nameOf(args[0]))
  if (name === 'count' && numeral >= 1) phrase.count = Math.floor(numeral)
  else if (name === 'nth' && numeral >= 1) phrase.ordinal = Math.floor(numeral)
  else if (name === 'plural') phrase.isPlural = true
  else if (name === 'viewpoint') phrase.viewer = nameOf(args[0])
  else if (name === 'one') phrase.conditions.push({ key, kind: 'one' })
  else if (name === 'among' && args[1]?.reach === 0) {
    phrase.conditions.push({ key, kind: 'among', group: describe(args[1]) })
  } else if (name === 'not' || name === 'or') {
    phrase.conditions.push({ key, kind: name, options: args.map((arg) => phraseOf(operandsOf(AND, arg), arg.hash)) })
  } else if (name === 'most' && args[0].kind === 'lambda') {
    const measure = simpleCondition(args[0].body)
    if (measure) phrase.conditions.push({ key, kind: 'most', measure })
  } else if (name !== 'thing') {
    const condition = simpleCondition(term)
    if (condition) phrase.conditions.push({ key, ...condition })
  }
}

function phraseOf(conjuncts: Term[], key: number): NounPhrase {
  const phrase: NounPhrase = { kind: 'phrase', key, conditions: [] }
  for (const conjunct of conjuncts) addTo(phrase, conjunct)
  return phrase
}

/** Goes by type wherever it can, so that the constants may be any ontology's. */
export function describe(term: Term): Description {
  const key = term.hash
  if (term.kind === 'constant') return { kind: 'name', key, name: term.name }
  if (term.kind !== 'application') return phraseOf(term.kind === 'lambda' ? operandsOf(AND, term.body) : [], key)
  const [first, second] = term.args
  if (first.kind !== 'lambda') {
    const parts = term.args.filter((arg) => typeOf(arg).shape === ENTITY).map(describe)
    return { kind: 'list', key, parts: parts.flatMap((part) => (part.kind === 'list' ? part.parts : [part])) }
  }
  const phrase = phraseOf(operandsOf(AND, first.body), key)
  // `(argmax bowl height)`: which way the measure runs is learned for the two constants together.
  const measure = second?.kind === 'lambda' ? simpleCondition(second.body) : undefined
  if (measure) {
    phrase.conditions.push({ key, kind: 'most', measure: { ...measure, name: `${nameOf(term.head)} ${measure.name}` } })
  }
  return phrase
}
