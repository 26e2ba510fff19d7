import type { Concept } from '../../../concepts/concept.ts'
import type { Concepts } from '../../../concepts/concepts.ts'
import { mixtureClassifier } from '../../../concepts/mixture/mixture.ts'
import { spaceNamed } from '../../../concepts/spaces/index.ts'
import { degreesApart, degreesOf } from '../../../scene/names.ts'
import { isLevel, offsetFrom } from '../../../scene/offset.ts'
import type { SceneObject, Vec3 } from '../../../scene/scene.ts'
import { Slot, type Meaning, type Meanings } from '../meanings.ts'
import { CONTRADICTION, directionOf, distanceOf, offsetLink, type Link } from './link.ts'

const ANGLE_STEPS = 360
const STEPS_PER_WIDTH = 20
const FURTHEST_WIDTHS = 12
const HALF_WIDTH = 0.5
/** In degrees: a diagonal is a neighbour of the axes on either side of it. */
const NEIGHBOURING = 55

const angleBetween = (a: Concept, b: Concept): number => degreesApart(degreesOf(a.mean ?? []), degreesOf(b.mean ?? []))

/** The learned directions and distances, as tables that the parser can look up for any pair of objects. */
export class Compass {
  /** By a link's direction and distance. */
  readonly directions = new Map<number, Meaning>()
  readonly distances = new Map<number, Meaning>()
  readonly #concepts: Concepts
  readonly #directionAt: number[]
  readonly #distanceAt: number[]
  readonly #neighbours: Set<number>[] = []

  constructor(meanings: Meanings) {
    for (const meaning of meanings.all) {
      if (meaning.slot === Slot.direction) this.directions.set(directionOf(meaning.link), meaning)
      if (meaning.slot === Slot.distance) this.distances.set(distanceOf(meaning.link), meaning)
    }
    for (const [direction, { concept }] of this.directions) {
      const near = [...this.directions].filter(([, other]) => angleBetween(concept, other.concept) < NEIGHBOURING)
      this.#neighbours[direction] = new Set(near.map(([other]) => other))
    }
    const { concepts } = meanings
    this.#concepts = concepts
    const linkOf = (concept: Concept | undefined): Link => (concept && meanings.find(concept.id)?.link) ?? 0
    const space = concepts.spaces.find(({ name }) => name === 'direction')
    const classify = space?.mixture && mixtureClassifier(space.mixture)
    this.#directionAt = Array.from({ length: ANGLE_STEPS + 1 }, (_, step) => {
      const angle = (step / ANGLE_STEPS - 0.5) * 2 * Math.PI
      return classify ? linkOf(space.concepts[classify([Math.cos(angle), Math.sin(angle), 0]).component]) : 0
    })
    this.#distanceAt = Array.from({ length: FURTHEST_WIDTHS * STEPS_PER_WIDTH }, (_, step) =>
      linkOf(concepts.ofOffset({ direction: [0, 0, 1], distance: step / STEPS_PER_WIDTH }).distance),
    )
  }

  /** About the chance that a place which fits this link's clusters is within half a width of their centre. */
  exactness(link: Link): number {
    const [direction, distance] = [this.directions.get(directionOf(link)), this.distances.get(distanceOf(link))]
    if (!direction || !distance) return 1
    const variance = this.#varianceOf(distance) + this.#varianceOf(direction) * (distance.concept.mean?.[0] ?? 1) ** 2
    return 1 - Math.exp(-(HALF_WIDTH ** 2) / (2 * variance))
  }

  /** Beyond what the space cannot resolve. */
  #varianceOf({ concept }: Meaning): number {
    const space = this.#concepts.spaces.find(({ name }) => name === concept.space)
    const covariance = space?.mixture?.covariances[space.concepts.indexOf(concept)] ?? []
    const { length } = concept.mean ?? []
    const floor = spaceNamed(concept.space).resolution([]) ** 2
    return covariance.reduce(
      (sum, value, cell) => (cell % (length + 1) === 0 ? sum + Math.max(0, value - floor) : sum),
      0,
    )
  }

  /** The link with the direction that was said in place of its own, if the two are neighbours. */
  loosened(link: Link, said: Link): Link {
    const isNear = link !== CONTRADICTION && this.#neighbours[directionOf(said)]?.has(directionOf(link))
    return isNear ? offsetLink(directionOf(said), distanceOf(link)) : link
  }

  /** CONTRADICTION if one is over the other. The distance is unsaid where no cluster reaches it. */
  linkBetween(landmark: SceneObject, object: SceneObject, position: Vec3): Link {
    const { direction, distance } = offsetFrom(landmark, object, position)
    if (!isLevel(direction)) return CONTRADICTION
    const turn = Math.atan2(direction[1], direction[0]) / (2 * Math.PI) + 0.5
    const far = this.#distanceAt[Math.round(distance * STEPS_PER_WIDTH)] ?? 0
    return offsetLink(0, 0) | this.#directionAt[Math.round(turn * ANGLE_STEPS)] | far
  }
}
