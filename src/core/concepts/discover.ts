import type { Example } from '../example.ts'
import { LIMITS } from '../limits.ts'
import { seededRandom, shuffled } from '../random.ts'
import { actionKey, actionsShown } from './actions.ts'
import { classifierOf } from './classifier.ts'
import type { Concept, ConceptSpace } from './concept.ts'
import { folderOf, LONGEST_POINT } from './fold.ts'
import type { Mixture } from './mixture/mixture.ts'
import type { FeatureSpace, FeatureValue } from './spaces/feature-space.ts'
import { ACTION_SPACE, BUILT_IN_SPACES, featureSpaceName, spaceNamed } from './spaces/index.ts'
import { clusterPoints } from './subspace.ts'

const SAMPLE_POINTS = 400
/** A point in the outer part of a concept's reach may pass for it, but is something new when it is shown. */
const FAMILIAR_REACH = 2 / 3

/** Keeps ids readable in a printed tree, and distinct. */
function conceptId(space: string, name: string | number): string {
  const escape = (text: string, unsafe: RegExp): string => text.replace(unsafe, (mark) => `%${mark.codePointAt(0)};`)
  return `${escape(space, /[\s():%-]/gu)}-${escape(String(name), /[\s():%]/gu)}`
}

/** Counts values into the space's concepts, adding one for each value not seen before. */
function withDiscrete(space: ConceptSpace, values: Pick<Concept, 'category' | 'actions' | 'grip'>[]): ConceptSpace {
  const keyOf = (value: (typeof values)[number]): string => value.category ?? actionKey(value)
  const concepts = new Map(space.concepts.map((concept) => [keyOf(concept), { ...concept }]))
  for (const value of values) {
    const known = concepts.get(keyOf(value))
    if (known) known.count++
    else {
      const id = conceptId(space.name, value.category ?? concepts.size)
      concepts.set(keyOf(value), { id, space: space.name, tag: space.tag, count: 1, ...value })
    }
  }
  return { ...space, concepts: [...concepts.values()] }
}

function joinMixtures(old: Mixture | undefined, added: Mixture, addedShare: number): Mixture {
  if (!old) return added
  return {
    weights: [...old.weights.map((w) => w * (1 - addedShare)), ...added.weights.map((w) => w * addedShare)],
    means: [...old.means, ...added.means],
    covariances: [...old.covariances, ...added.covariances],
  }
}

/** Clusters the points that no concept of the space reaches, and counts all of them. */
function withClusters(space: ConceptSpace, feature: FeatureSpace, points: number[][], seed: number): ConceptSpace {
  const grown = { ...space, concepts: space.concepts.map((concept) => ({ ...concept })) }
  const classifyKnown = classifierOf(space, FAMILIAR_REACH)
  const novel = points.filter((point) => !classifyKnown(point))
  if (novel.length > 0) {
    const resolution = feature.resolution([...(space.mixture?.means ?? []), ...points])
    const { mixture, curve } = clusterPoints(novel, seed, resolution, feature.widest)
    const seen = space.concepts.reduce((sum, { count }) => sum + count, points.length)
    grown.mixture = joinMixtures(space.mixture, mixture, novel.length / seen)
    grown.curve ??= curve
    for (const mean of mixture.means) {
      const id = conceptId(space.name, grown.concepts.length)
      grown.concepts.push({ id, space: space.name, tag: space.tag, count: 0, mean })
    }
  }
  const classify = classifierOf(grown)
  const sample = [...(space.sample ?? [])]
  const sampled = new Set<Concept>()
  for (const point of shuffled(seededRandom(seed), points)) {
    const concept = classify(point)
    if (!concept) continue
    concept.count++
    if (sample.length >= SAMPLE_POINTS && sampled.has(concept)) continue
    sample.push({ point, concept: grown.concepts.indexOf(concept) })
    sampled.add(concept)
  }
  return { ...grown, sample }
}

function observe(feature: FeatureSpace, examples: Example[]): FeatureValue[] {
  const values: FeatureValue[] = []
  for (const example of examples) {
    const seen = feature.observe?.(example) ?? example.scene?.objects.map((object) => feature.ofObject?.(object)) ?? []
    for (const value of seen) if (value !== undefined) values.push(value)
  }
  return values
}

function grow(space: ConceptSpace, examples: Example[], seed: number): ConceptSpace {
  if (space.name === ACTION_SPACE) return withDiscrete(space, examples.flatMap(actionsShown))
  const feature = spaceNamed(space.name)
  const values = observe(feature, examples)
  // The first value settles whether the space holds categories or points, and their length.
  const first = space.concepts[0]?.category ?? space.concepts[0]?.mean ?? values[0]
  if (first === undefined) return space
  if (typeof first === 'string') {
    const categories = values.filter((value) => typeof value === 'string')
    return withDiscrete(
      space,
      categories.map((category) => ({ category })),
    )
  }
  const length = space.foldedFrom ?? first.length
  // An offset, which is in widths, is boundless between objects of next to no size.
  const isPoint = (value: FeatureValue): value is number[] =>
    Array.isArray(value) && value.length === length && value.every((x) => Math.abs(x) <= LIMITS.magnitude)
  const points = values.filter(isPoint)
  const { foldedFrom = !space.mixture && length > LONGEST_POINT ? length : undefined, ...unfolded } = space
  if (!foldedFrom) return withClusters(space, feature, points, seed)
  return { ...withClusters(unfolded, feature, points.map(folderOf(foldedFrom)), seed), foldedFrom }
}

/** The concepts of every feature space that the examples show, added to the known ones. */
export function findSpaces(examples: Example[], seed: number, known: ConceptSpace[]): ConceptSpace[] {
  const names = new Set([...known, ...BUILT_IN_SPACES].map(({ name }) => name))
  for (const { scene } of examples) {
    for (const { features } of scene?.objects ?? []) for (const name in features) names.add(featureSpaceName(name))
  }
  const empty = (name: string): ConceptSpace => ({
    name,
    tag: name === ACTION_SPACE ? 'action' : spaceNamed(name).tag,
    concepts: [],
  })
  return [...names.add(ACTION_SPACE)]
    .map((name) => grow(known.find((space) => space.name === name) ?? empty(name), examples, seed))
    .filter(({ concepts }) => concepts.length > 0)
}
