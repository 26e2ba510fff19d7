import { mix } from '../../../lambda/hash.ts'
import type { Fit } from './blend.ts'
import { isKindAttribute, type Classifiers } from './classifiers.ts'
import type { Context, Denoter } from './denote.ts'
import type { Description, NounPhrase } from './description.ts'
import type { Choice } from './senses.ts'
import { CROWD, largest } from './sight.ts'

/** A set of objects that a description might mean. */
export interface Referent {
  /** Ascending. */
  objects: number[]
  probability: number
  /** Climbs `amount` times the gradient of the log probability. */
  learn(amount: number): void
}

export interface Referents {
  sets: Referent[]
  /** From 0 to 1: how well the best set meets the description. */
  fit: number
}

const NONE: Referents = { sets: [], fit: 0 }
/** A set is drawn from this many more of the best objects than it holds. */
const SPARE = 2
/** Soft truths understate how surely people mean the best fit. */
const POWER = 1.25
const MOST_SETS = 12
/** "The bowls" takes in an object that fits this well beside the best one. */
const ENOUGH = 0.3
/** How much likelier "it" is to be one phrase back than two. */
const RECENCY = 2

function subsets(items: number[], size: number): number[][] {
  if (size === 0 || size === items.length) return [items.slice(0, size)]
  const [first, ...rest] = items
  return [...subsets(rest, size - 1).map((others) => [first, ...others]), ...subsets(rest, size)]
}

/** Sets whose probability is in proportion to the product of their members' odds. */
function weighed(sets: number[][], { values, learn }: Fit, odds: (value: number) => number, power: number): Referent[] {
  const masses = sets.map((set) => set.reduce((mass, object) => mass * odds(values[object]) ** power, 1))
  const total = masses.reduce((sum, mass) => sum + mass, 0)
  return sets.map((set, at) => ({
    objects: set.toSorted((a, b) => a - b),
    probability: total ? masses[at] / total : 0,
    learn(amount) {
      const slopes = new Float64Array(values.length)
      sets.forEach((other, index) => other.forEach((object) => (slopes[object] -= (amount * masses[index]) / total)))
      for (const object of set) slopes[object] += amount
      learn(slopes)
    },
  }))
}

function setsOfSize(fit: Fit, size: number | 'all'): Referent[] {
  const { values } = fit
  const top = largest(values)
  const objects = [...values.keys()]
  if (size === 1)
    return weighed(
      objects.map((object) => [object]),
      fit,
      (value) => value / top,
      POWER,
    )
  objects.sort((a, b) => values[b] - values[a])
  if (size === 'all' && objects.length > CROWD)
    return weighed([objects.filter((object) => values[object] >= ENOUGH * top)], fit, () => 1, 1)
  if (size === 'all') {
    const sets = objects.map((_, at) => objects.slice(0, at + 1))
    return weighed(sets, fit, (value) => value / top / ENOUGH, 2)
  }
  if (size > Math.min(objects.length, CROWD)) return []
  return weighed(subsets(objects.slice(0, size + SPARE), size), fit, (value) => value / top, POWER)
}

/** An ontology of the user's own may say "two" or "several" with any constant, so each has its own say. */
function sizeChoices({ isPlural, conditions }: NounPhrase, classifiers: Classifiers): Choice[] {
  if (isPlural) return [classifiers.size('plural')]
  const words = conditions.flatMap((each) =>
    each.kind === 'property' && !isKindAttribute(each.attribute) ? [each.name] : [],
  )
  return (words.length ? words : ['singular']).map((word) => classifiers.size(word))
}

function ofPhrase(phrase: NounPhrase, denoter: Denoter, context: Context): Referents {
  const fit = denoter.phrase(phrase, context)
  if (phrase.count) {
    return { sets: setsOfSize(fit, phrase.count), fit: fit.values.toSorted().at(-phrase.count) ?? 0 }
  }
  const choices = sizeChoices(phrase, denoter.classifiers)
  // The word that is least often said of a single object decides.
  const choice = choices.reduce((best, other) => (other.shares[0] < best.shares[0] ? other : best))
  const sets = choice.options.flatMap((size, at) => {
    if (at > 0 && choice.shares[at] < 0.004) return []
    return setsOfSize(fit, size === 'all' ? size : Number(size)).map(({ objects, probability, learn }) => ({
      objects,
      probability: probability * choice.shares[at],
      learn(amount: number): void {
        for (const each of choices) denoter.classifiers.senses.credit(each, at, amount)
        learn(amount)
      },
    }))
  })
  return { sets, fit: largest(fit.values) }
}

/** The first phrases of a list. */
interface Opening extends Referent {
  /** What each phrase so far stood for. */
  mentions: number[][]
  fit: number
}

const likeliest = <Set extends Referent>(sets: Set[]): Set[] =>
  sets.toSorted((a, b) => b.probability - a.probability).slice(0, MOST_SETS)

/** "A, B next to it and C next to it": each phrase is a different object, and "it" is whichever earlier one fits. */
function ofList(parts: Description[], denoter: Denoter, start: Context): Referents {
  let context = start
  let openings: Opening[] = [{ objects: [], probability: 1, learn: () => {}, mentions: [], fit: 1 }]
  for (const part of parts) {
    if (part.kind !== 'phrase') return NONE
    const grown = openings.flatMap((before) =>
      (before.mentions.length ? before.mentions : [[]]).flatMap((mention, at) => {
        const antecedent = denoter.sight.each((object) => +mention.includes(object))
        const key = mention.reduce(mix, context.key)
        const { sets, fit } = ofPhrase(part, denoter, mention.length ? { ...context, key, antecedent } : context)
        return likeliest(sets)
          .filter(({ objects }) => !objects.some((object) => before.objects.includes(object)))
          .map(({ objects, probability, learn }) => ({
            objects: [...before.objects, ...objects].sort((a, b) => a - b),
            probability: before.probability * probability * fit * RECENCY ** at,
            mentions: [...before.mentions, objects],
            fit: before.fit * fit * Math.min(1, 10 * probability),
            learn(amount: number): void {
              before.learn(amount)
              learn(amount)
            },
          }))
      }),
    )
    openings = likeliest(grown)
    context = denoter.after(part, context)
  }
  const total = openings.reduce((sum, { probability }) => sum + probability, 0)
  if (!total) return NONE
  return { sets: openings.map((set) => ({ ...set, probability: set.probability / total })), fit: openings[0].fit }
}

/** The probability over sets of objects that a description gives. A set may be listed more than once. */
export function referentsOf(description: Description, denoter: Denoter): Referents {
  if (description.kind === 'name' || denoter.sight.count === 0) return NONE
  const context = { key: 0 }
  return description.kind === 'list'
    ? ofList(description.parts, denoter, context)
    : ofPhrase(description, denoter, context)
}
