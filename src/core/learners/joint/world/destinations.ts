import { offsetFrom, spotAtOffset } from '../../../scene/offset.ts'
import { planarDistance, spotIn } from '../../../scene/places.ts'
import type { SceneObject, Vec3 } from '../../../scene/scene.ts'
import { clearOfNeighbours, landingAt, TABLE, widthOf, type Landing } from '../../../scene/support.ts'
import type { Compass } from './compass.ts'
import {
  AT,
  directionOf,
  distanceOf,
  fits,
  NEAREST,
  OFFSET,
  offsetLink,
  ON,
  typeOf,
  UNSAID,
  type Link,
} from './link.ts'
import { Kind, type Referent, type World } from './referents.ts'

/** In widths: nearer than this, two objects count as side by side. */
const BESIDE = 1.3
export const MAX_NEIGHBOURS = 4

/** A place where an object can really be put, and the link to a landmark that gives it. */
export interface Destination extends Landing {
  /** Unique among the destinations of one `Destinations`. */
  id: number
  landmark: Referent
  link: Link
  /** How many objects would stand beside it. */
  neighbours: number
}

/** Within half the object's width. */
export function isSamePlace(object: SceneObject, a: Vec3, b: Vec3): boolean {
  return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2 <= (widthOf(object) / 2) ** 2
}

/** The possible destinations in one scene, found as they are asked for. */
export class Destinations {
  readonly #world: World
  readonly #compass: Compass
  readonly #known = new Map<number, Destination | undefined>()

  constructor(world: World, compass: Compass) {
    this.#world = world
    this.#compass = compass
  }

  /** The complete links to this landmark that agree with what was said. */
  linksTo(landmark: Referent, said: Link): Link[] {
    const type = typeOf(said)
    if (landmark.place) return type === OFFSET ? [] : [type === UNSAID ? AT : said]
    const links: Link[] = type === UNSAID || type === ON ? [ON] : []
    if (type !== UNSAID && type !== OFFSET) return links
    for (const direction of directionOf(said) ? [directionOf(said)] : this.#compass.directions.keys()) {
      for (const distance of this.#compass.distances.keys()) {
        const link = offsetLink(direction, distance)
        if (fits(said, link)) links.push(link)
      }
    }
    return links
  }

  /** Nothing if the object cannot go there, or is there already. */
  at(moved: number, landmark: Referent, link: Link): Destination | undefined {
    const id = (moved * this.#world.referents.length + landmark.index) * 2 ** 13 + link
    let destination = this.#known.get(id)
    if (destination || this.#known.has(id)) return destination
    const landing = this.#landing(moved, landmark, link)
    if (landing) {
      const { position, support } = landing
      destination = { id, position, support, landmark, link, neighbours: this.#neighbours(moved, position) }
    }
    this.#known.set(id, destination)
    return destination
  }

  /** Straight down from where it is held. */
  beneath(moved: number): Destination | undefined {
    return this.at(moved, this.#world.referents[moved], UNSAID)
  }

  /** Every way of saying that the object goes to `to`. */
  leadingTo(moved: number, to: Vec3): Destination[] {
    const { scene, referents, things } = this.#world
    const object = scene.objects[moved]
    const found: Destination[] = []
    for (const landmark of [...things, ...referents.filter(({ place }) => place)]) {
      for (const link of landmark.place ? [ON, AT, NEAREST] : this.linksTo(landmark, UNSAID)) {
        const spot = this.#spot(moved, landmark, link)
        const destination = spot && isSamePlace(object, [...spot, to[2]], to) && this.at(moved, landmark, link)
        if (destination && isSamePlace(object, destination.position, to)) found.push(destination)
      }
    }
    return found
  }

  #landing(moved: number, landmark: Referent, link: Link): Landing | undefined {
    const { scene, held } = this.#world
    const object = scene.objects[moved]
    const spot = this.#spot(moved, landmark, link)
    if (!spot || (held !== moved && planarDistance(spot, object.position) < widthOf(object) / 4)) return undefined
    const landing = clearOfNeighbours(scene, moved, landingAt(scene, moved, spot[0], spot[1]))
    if (landmark.kind === Kind.table) return landing?.support === TABLE ? landing : undefined
    return link === ON && !landmark.place && landing?.support !== landmark.object ? undefined : landing
  }

  #spot(moved: number, landmark: Referent, link: Link): [number, number] | undefined {
    const { scene } = this.#world
    const object = scene.objects[moved]
    if (landmark.place) return spotIn(landmark.place, object, scene.table)
    const { position } = this.#world.objectOf(landmark)
    if (typeOf(link) !== OFFSET) return [position[0], position[1]]
    const direction = this.#compass.directions.get(directionOf(link))?.concept.mean
    const distance = this.#compass.distances.get(distanceOf(link))?.concept.mean
    return direction && distance && spotAtOffset(this.#world.objectOf(landmark), object, direction, distance[0])
  }

  #neighbours(moved: number, position: Vec3): number {
    const { objects } = this.#world.scene
    let count = 0
    for (let other = 0; other < objects.length; other++) {
      if (other === moved || this.#world.supports[other] !== TABLE) continue
      if (offsetFrom(objects[other], objects[moved], position).distance < BESIDE) count++
    }
    return Math.min(count, MAX_NEIGHBOURS)
  }
}
