import type { Concepts } from '../../../concepts/concepts.ts'
import { colour } from '../../../concepts/spaces/colour.ts'
import { fading, GRADED, Layout, rising } from '../../../scene/degrees.ts'
import type { Scene } from '../../../scene/scene.ts'
import { cached } from '../../cached.ts'

/** A number for each object of a scene. */
export type PerObject = Float64Array

/** Of a group: lying between its members, and lying at its centre. */
export const BETWEEN = 'between'
export const AMID = 'amid'

/** In the HSV cone: a colour this far from a concept's mean is still somewhat like it. */
const COLOUR_SPREAD = 0.12
/** In widths: objects that differ by less are hard to put in order. */
const TIE = 0.2
/** In widths, for each factor of e by which a landmark is less likely. */
const DOUBT = 3
/** In widths: what it is worth, to being in the middle, to have peers on both sides. */
const FLANKING = 0.8
const MOST_LANDMARKS = 8
/** With more objects than this, not every pair or set of them is weighed. */
export const CROWD = 200
const NEIGHBOURS_IN_A_CROWD = 32
const NO_CHANCE = 1e-6

export function largest(values: PerObject): number {
  let top = 0
  for (const value of values) if (value > top) top = value
  return top
}

/** The objects that are clearly among the best, with 1 for a full member. */
export function membersOf(values: PerObject): PerObject {
  const top = largest(values) || 1
  return values.map((value) => Math.max(0, Math.min(1, 2 * (value / top - 0.15))))
}

function likeliest(values: PerObject): number[] {
  const least = 0.1 * largest(values)
  const likely = [...values.keys()].filter((object) => values[object] > least)
  return likely.sort((a, b) => values[b] - values[a]).slice(0, MOST_LANDMARKS)
}

/** What holds in one scene. Tables are built on first use, and shared among its sentences. */
export class Sight {
  readonly layout: Layout
  readonly count: number
  private readonly concepts: Concepts
  private readonly tables = new Map<string, Float64Array>()
  /** The possible landmarks of each object in turn, equally many for each. */
  private neighbours?: Int32Array

  constructor(scene: Scene, concepts: Concepts) {
    this.layout = new Layout(scene)
    this.count = scene.objects.length
    this.concepts = concepts
  }

  each(valueOf: (object: number) => number): PerObject {
    const values = new Float64Array(this.count)
    for (let object = 0; object < this.count; object++) values[object] = valueOf(object)
    return values
  }

  ofConcept(id: string): PerObject {
    return cached(this.tables, id, () => {
      const concept = this.concepts.byId(id)!
      return Float64Array.from(this.layout.scene.objects, (object) => {
        if (this.concepts.ofObject(object).includes(concept)) return 1
        const point = concept.space === colour.name && (colour.ofObject!(object) as number[] | undefined)
        if (!point) return 0
        const distance = Math.hypot(...point.map((value, axis) => value - concept.mean![axis]))
        return Math.exp(-((distance / COLOUR_SPREAD) ** 2) / 2)
      })
    })
  }

  /** How far each object has this relation to the scene as a whole. `peers` are its look-alikes. */
  degrees(name: string, peers: PerObject): PerObject | undefined {
    if (name === AMID) return this.centrality(peers)
    const degree = GRADED[name]?.degree
    return degree && cached(this.tables, `degree ${name}`, () => this.each((object) => degree(this.layout, object)))
  }

  truths(name: string, degrees: PerObject): PerObject {
    if (name === AMID) return degrees.map((degree) => fading(degree, 1))
    return cached(this.tables, `truth ${name}`, () => degrees.map((degree) => GRADED[name].truth!(degree, this.layout)))
  }

  /** For each object, how well it has the relation to its best landmark, and which landmark that is. */
  related(name: string, landmarks: PerObject, isInverse: boolean): { truths: PerObject; via: Int32Array } | undefined {
    const pair = GRADED[name]?.pair
    if (!pair) return undefined
    const { count, layout } = this
    const neighbours = (this.neighbours ??= this.findNeighbours())
    const each = neighbours.length / count
    const table = cached(this.tables, `${isInverse ? 'inverse' : 'pair'} ${name}`, () =>
      new Float64Array(neighbours.length).map((_, at) => {
        const object = Math.floor(at / each)
        return isInverse ? pair(layout, neighbours[at], object) : pair(layout, object, neighbours[at])
      }),
    )
    const truths = new Float64Array(count)
    const via = new Int32Array(count)
    for (let object = 0, at = 0; object < count; object++) {
      for (const end = at + each; at < end; at++) {
        const truth = landmarks[neighbours[at]] * table[at]
        if (truth <= truths[object]) continue
        truths[object] = truth
        via[object] = neighbours[at]
      }
    }
    return { truths, via }
  }

  private findNeighbours(): Int32Array {
    const objects = [...this.layout.scene.objects.keys()]
    return Int32Array.from(
      objects.flatMap((object) => {
        const others = objects.filter((other) => other !== object)
        if (this.count <= CROWD) return others
        const distances = this.each((other) => this.layout.distance(object, other))
        return others.sort((a, b) => distances[a] - distances[b]).slice(0, NEIGHBOURS_IN_A_CROWD)
      }),
    )
  }

  degreesFrom(name: string, landmarks: PerObject): PerObject | undefined {
    if (name === AMID) return this.centrality(membersOf(landmarks))
    const degree = GRADED[name]?.pairDegree
    if (!degree) return undefined
    const likely = likeliest(landmarks)
    // To be far from a group is to be far from its nearest member.
    const sign = name === 'far' ? -1 : 1
    return this.each((object) => {
      const others = likely.filter((other) => other !== object)
      const degrees = others.map(
        (other) => sign * degree(this.layout, object, other) + DOUBT * Math.log(landmarks[other]),
      )
      return others.length ? sign * Math.max(...degrees) : -100
    })
  }

  between(firsts: PerObject, seconds: PerObject): PerObject {
    const [ones, others] = [likeliest(firsts), likeliest(seconds)]
    return this.each((object) => {
      let best = 0
      for (const one of ones) {
        for (const other of others) {
          if (firsts === seconds && other >= one) continue
          const weight = firsts[one] * seconds[other]
          if (weight > best) best = Math.max(best, weight * this.layout.between(object, one, other))
        }
      }
      return best
    })
  }

  /** Less by each width between the object and the centre of its surer peers, and less if none flank it. */
  centrality(peers: PerObject): PerObject {
    const members = peers.map((peer) => peer ** 3)
    const flanked = this.between(members, members)
    const total = members.reduce((sum, member) => sum + member, 0) || 1
    const centre = [0, 1].map((axis) =>
      this.layout.scene.objects.reduce((sum, { position }, at) => sum + (members[at] * position[axis]) / total, 0),
    )
    return this.each((object) => -this.layout.distanceTo(object, centre) - FLANKING * (1 - flanked[object]))
  }

  /** How well each object makes a close group of `size` with other members. */
  grouped(members: PerObject, size: number): PerObject {
    const sure = [...members.keys()].filter((object) => members[object] > 0.4)
    if (sure.length <= size) return this.each(() => 1)
    const spans = this.each(() => Infinity)
    for (const hub of sure) {
      const away = (object: number): number => this.layout.distance(hub, object)
      const group = sure.toSorted((a, b) => away(a) - away(b)).slice(0, size)
      for (const object of group) spans[object] = Math.min(spans[object], Math.max(1, away(group.at(-1)!)))
    }
    const tightest = Math.min(...spans)
    return spans.map((span) => 0.1 + 0.9 * (tightest / span) ** 3)
  }

  /** The chance that each object comes between places `first` and `last`, from 1, when set among its peers by degree. */
  ranked(degrees: PerObject, peers: PerObject, first: number, last: number): PerObject {
    const isCrowd = this.count > CROWD
    if (isCrowd && first === 1 && last >= this.count) return this.each(() => 1)
    const ahead = new Float64Array(Math.min(last, this.count, CROWD))
    return this.each((object) => {
      ahead.fill(0)[0] = 1
      for (let other = 0; other < this.count; other++) {
        if (other === object || peers[other] === 0) continue
        const beats = peers[other] * rising(degrees[other], degrees[object], TIE)
        for (let by = ahead.length - 1; by >= 0; by--) ahead[by] += beats * ((by ? ahead[by - 1] : 0) - ahead[by])
        if (isCrowd && ahead.every((chance) => chance < NO_CHANCE)) break
      }
      let chance = 0
      for (let by = first - 1; by < ahead.length; by++) chance += ahead[by]
      return chance
    })
  }
}
