import { mix } from '../../../lambda/hash.ts'
import { reversed, turned } from '../../../scene/degrees.ts'
import { cached } from '../../cached.ts'
import { blend, fixed, product, type Fit, type Meaning } from './blend.ts'
import { ANYTHING, isKindAttribute, OPPOSITES, type Classifiers, type Use } from './classifiers.ts'
import { PRONOUN } from './description.ts'
import type { Condition, Description, NounPhrase, Property, Relation } from './description.ts'
import type { Choice } from './senses.ts'
import { AMID, BETWEEN, largest, membersOf, type PerObject, type Sight } from './sight.ts'

/** What a phrase takes from the words round it. `key` is equal for equal contexts. */
export interface Context {
  key: number
  /** What "it" stands for. */
  antecedent?: PerObject
  /** What "one" stands for. */
  noun?: Property & { key: number }
  viewer?: string
}

/** How a place or a superlative sets an object among others. */
interface Ranking {
  use: Use
  /** For each manner but the first. */
  peers: [PerObject, PerObject]
  first: number
  last: number
}

/** A meaning with a smaller share is not worked out. */
const FAINT = 0.002
/** "The green one" may be of another shape than the noun before it, if the scene has nothing better. */
const OTHER_SHAPE = 0.25
/** The order that an ordinal goes by when the phrase names none. */
const COUNTING_ORDER: Property = { kind: 'property', name: 'counted first' }

const TURNED = new Map<string, string[]>()
const turnsOf = (name: string): string[] =>
  cached(TURNED, name, () => [...new Set([0, 1, 2, 3].map((turns) => turned(name, turns)))])

const isPlace = (landmark: Description): boolean => landmark.kind === 'name' && landmark.name !== PRONOUN

/** Works out what descriptions fit in one scene. It remembers its answers, so it lasts until the classifiers change. */
export class Denoter {
  readonly sight: Sight
  readonly classifiers: Classifiers
  private readonly known = new Map<number, Fit>()
  private readonly everything: Fit

  constructor(sight: Sight, classifiers: Classifiers) {
    this.sight = sight
    this.classifiers = classifiers
    this.everything = fixed(sight.each(() => 1))
  }

  /** The context for the phrases that follow this one, or lie inside it. */
  after(phrase: NounPhrase, context: Context): Context {
    const noun = phrase.conditions.find(
      (each) => each.kind === 'property' && this.classifiers.kindOf(each)?.tag === 'shape',
    ) as Context['noun']
    const viewer = phrase.viewer ?? context.viewer
    const key = mix(mix(context.key, noun?.key ?? 0), phrase.viewer ? phrase.key : 0)
    return { key, antecedent: context.antecedent, noun: noun ?? context.noun, viewer }
  }

  /** Colours and shapes come first, since places and superlatives compare an object with its look-alikes. */
  phrase(phrase: NounPhrase, outer: Context): Fit {
    return cached(this.known, mix(phrase.key, outer.key), () => {
      const { count } = this.sight
      const context = this.after(phrase, outer)
      const stages: Condition[][] = [[], [], []]
      for (const condition of phrase.conditions) stages[this.stageOf(condition)].push(condition)
      const first = phrase.ordinal ?? 1
      const last = first + (phrase.count ?? 1) - 1
      const isCounted = phrase.ordinal !== undefined && stages[2].length === 0
      const hasPlace = stages[1].some((each) => each.kind === 'relation' && isPlace(each.landmark))
      if (isCounted && !hasPlace) stages[2].push({ key: 0, kind: 'most', measure: COUNTING_ORDER })

      const isAlone = stages[1].length + stages[2].length === 1
      const fits: Fit[] = []
      let key = mix(context.key, mix(first, phrase.isPlural && !phrase.count ? 0 : last))
      let kinds = this.everything.values
      stages.forEach((conditions, stage) => {
        if (conditions.length === 0) return
        const rest = stage === 0 ? kinds : membersOf(product(count, fits).values)
        if (stage === 1 || (stage === 2 && stages[1].length === 0)) kinds = rest
        const use = stage === 2 ? 'superlative' : isCounted ? 'counted' : isAlone ? 'place' : 'setting'
        const ranking: Ranking = { use, peers: [kinds, rest], first, last }
        if (stage === 1 && !isCounted && phrase.isPlural && !phrase.count) ranking.last = count
        key = mix(key, +isCounted + 2 * +isAlone)
        for (const condition of conditions) {
          const isRanked =
            stage === 2 || (stage === 1 && (condition.kind !== 'relation' || isPlace(condition.landmark)))
          const own = mix(condition.key, isRanked ? key : condition.kind === 'property' ? 1 : context.key)
          fits.push(cached(this.known, own, () => this.condition(condition, context, ranking)))
        }
        for (const condition of conditions) key = mix(key, condition.key)
      })
      return product(count, fits)
    })
  }

  private stageOf(condition: Condition): number {
    if (condition.kind === 'property') {
      return isKindAttribute(condition.attribute) || this.classifiers.kindOf(condition) ? 0 : 1
    }
    return condition.kind === 'most' ? 2 : condition.kind === 'among' || condition.kind === 'one' ? 0 : 1
  }

  /** The objects that a landmark or a group might be. Those that are counted together tend to stand together. */
  private group(description: Description, context: Context, areTogether = true): Fit {
    const { sight } = this
    if (description.kind === 'name') {
      if (description.name !== PRONOUN) return this.everything
      return fixed(context.antecedent ?? sight.each(() => OTHER_SHAPE))
    }
    if (description.kind === 'list') return this.either(description.parts.map((part) => this.group(part, context)))
    const fit = this.phrase(description, context)
    const size = description.count ?? 1
    if (size === 1 || !areTogether) return fit
    return cached(this.known, mix(mix(description.key, context.key), 2), () =>
      product(sight.count, [fit, fixed(sight.grouped(membersOf(fit.values), size))]),
    )
  }

  private either(fits: Fit[]): Fit {
    const values = this.sight.each((object) => Math.max(0, ...fits.map((fit) => fit.values[object])))
    return {
      values,
      learn: (slopes) =>
        fits.forEach((fit) => fit.learn(slopes.map((slope, at) => (fit.values[at] === values[at] ? slope : 0)))),
    }
  }

  private condition(condition: Condition, context: Context, ranking: Ranking): Fit {
    switch (condition.kind) {
      case 'most':
        return this.classified(condition.measure, context, ranking)
      case 'among':
        return this.group(condition.group, context)
      case 'or':
        return this.either(condition.options.map((option) => this.phrase(option, context)))
      case 'not':
        return fixed(this.phrase(condition.options[0], context).values.map((value) => 1 - 0.97 * value))
      case 'one': {
        const noun = context.noun ? this.classified(context.noun, context, ranking) : this.everything
        return fixed(noun.values.map((value) => Math.max(OTHER_SHAPE, value)))
      }
      default:
        return this.classified(condition, context, ranking)
    }
  }

  /** A constant's classifier: every meaning that it might have, from every side that it might be seen from. */
  private classified(constant: Property | Relation, context: Context, ranking: Ranking): Fit {
    const { classifiers } = this
    const sense = classifiers.of(constant)
    const relation = constant.kind === 'relation' ? constant : undefined
    const landmark = relation && !isPlace(relation.landmark) ? relation.landmark : undefined
    const viewpoints = relation ? classifiers.viewpoints(relation, relation.viewer ?? context.viewer) : []
    const parts =
      landmark &&
      (landmark.kind === 'list' ? landmark.parts : [landmark]).map((part) =>
        this.group(part, context, constant.name !== BETWEEN),
      )
    const manner = classifiers.manner(ranking.use)
    const worked = new Map<string, Meaning[]>()
    const meanings: Meaning[] = []
    const add = (name: string, picks: Meaning['picks']): void => {
      if (picks.reduce((share, [choice, at]) => share * choice.shares[at], 1) < FAINT && name !== ANYTHING) return
      if (!worked.has(name)) worked.set(name, this.meanings(name, parts, relation?.isInverse ?? false, ranking, manner))
      for (const meaning of worked.get(name)!) meanings.push({ picks: [...picks, ...meaning.picks], fit: meaning.fit })
    }
    const turn = (name: string, picks: Meaning['picks']): void => {
      const viewpoint = viewpoints[picks.length - 1]
      if (!viewpoint || turnsOf(name).length === 1) return add(name, picks)
      turnsOf(name).forEach((seen, turns) => turn(seen, [...picks, [viewpoint, turns]]))
    }
    const isOpposite = relation && OPPOSITES.has(relation.name)
    sense.options.forEach((option, at) => turn(isOpposite ? reversed(option) : option, [[sense, at]]))
    return blend(classifiers.senses, sense, this.sight.count, meanings)
  }

  /** One concept or piece of geometry, in each manner that it can be meant. */
  private meanings(
    name: string,
    parts: Fit[] | undefined,
    isInverse: boolean,
    ranking: Ranking,
    manner: Choice,
  ): Meaning[] {
    const { sight } = this
    const only = (fit: Fit | undefined): Meaning[] => (fit ? [{ picks: [], fit }] : [])
    if (name === ANYTHING) return only(this.everything)
    if (this.classifiers.concepts.byId(name)?.count) return only(fixed(sight.ofConcept(name)))
    if (parts && ranking.use !== 'superlative') return only(this.related(name, parts, isInverse))
    const landmarks = parts && this.either(parts).values
    const meanings: Meaning[] = []
    ranking.peers.forEach((peers, at) => {
      const degrees = landmarks ? sight.degreesFrom(name, landmarks) : sight.degrees(name, peers)
      if (!degrees) return
      if (at === 0 && !landmarks) meanings.push({ picks: [[manner, 0]], fit: fixed(sight.truths(name, degrees)) })
      const isRepeat = at === 1 && peers === ranking.peers[0]
      let fit = isRepeat ? meanings.at(-1)!.fit : fixed(sight.ranked(degrees, peers, ranking.first, ranking.last))
      // With no superlative said, the best of a kind must still be in the place.
      const holds =
        landmarks ?? (ranking.use === 'place' || ranking.use === 'setting' ? meanings[0].fit.values : undefined)
      if (holds && !isRepeat) {
        fit = fixed(fit.values.map((value, object) => value * (landmarks ? largest(holds) : Math.sqrt(holds[object]))))
      }
      meanings.push({ picks: [[manner, at + 1]], fit })
    })
    return meanings
  }

  /** A relation to each of several landmarks must hold of them all. */
  private related(name: string, parts: Fit[], isInverse: boolean): Fit | undefined {
    const { sight } = this
    if (name === BETWEEN) return fixed(sight.between(parts[0].values, parts.at(-1)!.values))
    if (name === AMID) {
      const { values } = this.either(parts)
      const truths = sight.truths(AMID, sight.centrality(membersOf(values)))
      return fixed(truths.map((truth) => truth * largest(values)))
    }
    const fits: Fit[] = []
    for (const part of parts) {
      const found = sight.related(name, part.values, isInverse)
      if (!found) return undefined
      const learn = (slopes: PerObject): void => {
        const passed = new Float64Array(sight.count)
        found.via.forEach((landmark, object) => (passed[landmark] += slopes[object]))
        part.learn(passed)
      }
      fits.push({ values: found.truths, learn })
    }
    return fits.length === 1 ? fits[0] : product(sight.count, fits)
  }
}
