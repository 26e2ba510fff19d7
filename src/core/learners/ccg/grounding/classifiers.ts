import type { Concept } from '../../../concepts/concept.ts'
import type { Concepts } from '../../../concepts/concepts.ts'
import { spaceNamed } from '../../../concepts/spaces/index.ts'
import { GRADED } from '../../../scene/degrees.ts'
import { PLANE, PRONOUN, type Description, type Property, type Relation } from './description.ts'
import type { Choice, Senses } from './senses.ts'
import { AMID, BETWEEN } from './sight.ts'

/** The option of being true of everything, which takes up people's slips and the parser's. */
export const ANYTHING = 'anything'

const PLACES = [ANYTHING, AMID, ...Object.keys(GRADED).filter((name) => GRADED[name].degree)]
const RELATIONS = [ANYTHING, AMID, BETWEEN, ...Object.keys(GRADED)]
const TURNS = ['0', '1', '2', '3']
/** A place may simply hold, or single an object out from its kind, or from those that the rest of the phrase leaves. */
const MANNERS = ['holds', 'best of its kind', 'best of the rest']
const HOLDS_START = { place: 1, setting: 2.5, superlative: -3, counted: -3 }
/** A setting is a place beside other modifiers; a counted place gives an ordinal its order. */
export type Use = keyof typeof HOLDS_START
const SIZES = ['1', '2', '3', '4', 'all']

/** The head start of the geometry that a constant is named after. Sides have no names that a word would match. */
const NAMESAKE = 4
/** Each of these is its partner the other way round, so the two learn from each other's sentences. */
export const OPPOSITES = new Map([
  ['right', 'left'],
  ['bottom', 'top'],
  ['below', 'above'],
])
const FROM_A_SEAT = new Map([
  ['near', ['x-high', 'close x-high']],
  ['far', ['x-low', 'far from x-high']],
])

const FAMILIES = new Map<string | undefined, 'colour' | 'shape'>([
  ['color', 'colour'],
  ['colour', 'colour'],
  ['shape', 'shape'],
])

export const isKindAttribute = (attribute: string | undefined): boolean => FAMILIES.has(attribute)

const personIn = (landmark: Description): string | undefined =>
  landmark.kind === 'name' && landmark.name !== PLANE && landmark.name !== PRONOUN ? landmark.name : undefined

/** Each constant's classifier: a learned mixture of the concepts and the geometry that it might stand for. */
export class Classifiers {
  readonly concepts: Concepts
  readonly senses: Senses
  /** The concepts that an object has wherever it stands. */
  readonly kinds: Concept[]
  private readonly options: Record<'colour' | 'shape' | 'any', string[]>

  constructor(concepts: Concepts, senses: Senses) {
    this.concepts = concepts
    this.senses = senses
    this.kinds = concepts.spaces
      .filter(({ name, tag }) => spaceNamed(name).ofObject && (tag === 'colour' || tag === 'shape'))
      .flatMap((space) => space.concepts)
    const tagged = (wanted: string): string[] => this.kinds.filter(({ tag }) => tag === wanted).map(({ id }) => id)
    this.options = {
      colour: [ANYTHING, ...tagged('colour')],
      shape: [ANYTHING, ...tagged('shape')],
      any: [...PLACES, ...this.kinds.map(({ id }) => id)],
    }
  }

  of(constant: Property | Relation): Choice {
    const name = (constant.kind === 'relation' && OPPOSITES.get(constant.name)) || constant.name
    const start = (option: string): number => (option === name || (name === AMID && option === 'centre') ? NAMESAKE : 0)
    if (constant.kind === 'property') {
      const { attribute } = constant
      const family = FAMILIES.get(attribute) ?? 'any'
      return this.senses.choice(`${attribute ?? 'is'} ${name}`, this.options[family], start)
    }
    // A person is not in the scene: "near you" is a place, as it would be for someone who sat at x-high.
    if (personIn(constant.landmark)) {
      return this.senses.choice(`relation ${name} person`, PLACES, (option) =>
        FROM_A_SEAT.get(name)?.includes(option) ? NAMESAKE : 0,
      )
    }
    return this.senses.choice(`relation ${name}`, RELATIONS, start)
  }

  /** How far round the table the directions are seen from. With no viewer named, each relation has its own habit. */
  private viewpoint({ name, landmark }: Relation, viewer: string | undefined): Choice {
    const person = personIn(landmark)
    if (person) return this.senses.choice(`seat ${person}`, TURNS, () => 0)
    const habit =
      (OPPOSITES.get(name) ?? name) + (landmark.kind === 'name' && landmark.name === PLANE ? ` ${PLANE}` : '')
    const starts = viewer ? [1, -2, 0, -2] : [2, -3, 0, -3]
    return this.senses.choice(viewer ? `viewer ${viewer}` : `habit ${habit}`, TURNS, (turns) => starts[Number(turns)])
  }

  /** The speaker's seat is counted from the listener's, and starts out facing it. */
  viewpoints(relation: Relation, viewer: string | undefined): Choice[] {
    if (personIn(relation.landmark) !== 'me') return [this.viewpoint(relation, viewer)]
    const listener = this.viewpoint({ ...relation, landmark: { kind: 'name', key: 0, name: 'you' } }, viewer)
    return [listener, this.senses.choice('seat me from you', TURNS, (turns) => (turns === '2' ? 3 : 0))]
  }

  manner(use: Use): Choice {
    return this.senses.choice(`manner ${use}`, MANNERS, (manner) => (manner === 'holds' ? HOLDS_START[use] : 0))
  }

  /** How many objects a phrase means, by the word in it that says most about that. */
  size(word: string): Choice {
    const expected = word === 'plural' ? 'all' : '1'
    return this.senses.choice(`size ${word}`, SIZES, (size) => (size === expected ? 4 : 0))
  }

  /** The concept that the constant mostly stands for, if it is a colour or shape. */
  kindOf(constant: Property): Concept | undefined {
    const { options, shares } = this.of(constant)
    return this.concepts.byId(options[shares.indexOf(Math.max(...shares))])
  }
}
