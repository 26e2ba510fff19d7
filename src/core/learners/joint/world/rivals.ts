import { distanceToPlace, planarDistance, SIDES } from '../../../scene/places.ts'
import { widthOf } from '../../../scene/support.ts'
import { indexesOf } from '../indexes.ts'
import { EXTREMES } from '../meanings.ts'
import type { Referent, World } from './referents.ts'

/** How a referent does against its look-alikes in a contest such as "nearest to the corner". */
export const RANKS = ['unrivalled', 'first', 'level', 'justBehind', 'second', 'beaten'] as const
export const Rank = indexesOf(RANKS)

/** In widths. */
const LEVEL_MARGIN = 0.12
const CLOSE_MARGIN = 0.5

const SIDE_VECTORS = Object.values(SIDES)
const [HIGHEST, LOWEST, NEAREST_TO_MOVED] = ['highest', 'lowest', 'nearest-to-moved'].map(
  (id) => 1 << EXTREMES.indexOf(id),
)

/** Contests among the look-alikes of one scene. */
export class Rivals {
  readonly #world: World
  readonly #known: Map<number, Referent[]>[] = []

  constructor(world: World) {
    this.#world = world
  }

  /** The others of its kind that have all the properties in `mentioned`, a mask over the referent's own. */
  of(referent: Referent, mentioned: number): Referent[] {
    const known = (this.#known[referent.index] ??= new Map())
    let rivals = known.get(mentioned)
    if (!rivals) {
      const wanted = referent.properties.filter((_, bit) => mentioned & (1 << bit))
      rivals = (wanted.length > 0 ? this.#world.having[wanted[0].index] : this.#world.referents).filter(
        (other) =>
          other !== referent &&
          other.kind === referent.kind &&
          (other.clear || !referent.clear) &&
          wanted.every((meaning) => other.properties.includes(meaning)),
      )
      known.set(mentioned, rivals)
    }
    return rivals
  }

  /** `moved` is the object being moved, which is no rival to anything that it is moved to. */
  nearness(referent: Referent, mentioned: number, moved: number, landmark: Referent): number {
    return this.#rank(referent, mentioned, moved, landmark.object, (contender) => this.#gap(contender, landmark))
  }

  /** Several sides at once mean the diagonal between them. */
  extremity(referent: Referent, mentioned: number, moved: number, extremes: number): number {
    const world = this.#world
    let [x, y] = [0, 0]
    SIDE_VECTORS.forEach(([dx, dy], bit) => {
      if (extremes & (1 << bit)) [x, y] = [x + dx, y + dy]
    })
    const z = Number((extremes & HIGHEST) > 0) - Number((extremes & LOWEST) > 0)
    const isMoved = moved === referent.object
    const origin = isMoved ? world.scene.gripper?.position : world.scene.objects[moved]?.position
    const from = extremes & NEAREST_TO_MOVED ? origin : undefined
    if (x === 0 && y === 0 && z === 0 && !from) return Rank.beaten
    return this.#rank(referent, mentioned, moved, -1, (contender) => {
      const { position } = world.objectOf(contender)
      return (from ? planarDistance(position, from) : 0) - x * position[0] - y * position[1] - z * position[2]
    })
  }

  #gap(a: Referent, b: Referent): number {
    const world = this.#world
    if (b.place) return distanceToPlace(b.place, world.objectOf(a), world.scene.table)
    if (a.place) return distanceToPlace(a.place, world.objectOf(b), world.scene.table)
    return planarDistance(world.objectOf(a).position, world.objectOf(b).position)
  }

  /** The lowest cost wins. */
  #rank(
    referent: Referent,
    mentioned: number,
    moved: number,
    landmark: number,
    cost: (contender: Referent) => number,
  ): number {
    const width = widthOf(this.#world.scene.objects[referent.object >= 0 ? referent.object : landmark])
    const own = cost(referent)
    let lead = Infinity
    let ahead = 0
    for (const rival of this.of(referent, mentioned)) {
      if (rival.object >= 0 && (rival.object === moved || rival.object === landmark)) continue
      const margin = (cost(rival) - own) / width
      if (margin < lead) lead = margin
      if (margin < -LEVEL_MARGIN) ahead++
    }
    if (lead === Infinity) return Rank.unrivalled
    if (ahead === 0) return lead > LEVEL_MARGIN ? Rank.first : Rank.level
    if (lead > -CLOSE_MARGIN) return Rank.justBehind
    return ahead === 1 ? Rank.second : Rank.beaten
  }
}
