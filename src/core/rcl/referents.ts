import { isLevel, offsetFrom } from '../scene/offset.ts'
import { distanceToPlace, isAt, PLACES, planarDistance, SIDES, spotIn, type Place, type Side } from '../scene/places.ts'
import type { SceneObject } from '../scene/scene.ts'
import { TABLE, topOf, widthOf } from '../scene/support.ts'
import { childOf } from './elements.ts'
import type { RclNode } from './tree.ts'
import type { World } from './world.ts'

/** An object's index, or a part of the table. A stack goes by its top object. */
export type Referent = number | Place

export interface Context {
  world: World
  /** Read the words generously: see docs/rcl.md. Tried only when the strict reading fits nothing. */
  loose: boolean
  /** The object being moved, once it is known. */
  moved?: number
}

/** In widths. Rivals for a superlative that differ by less are tied. */
const TIE = 0.05
/** In widths. With no distance named, "beside" reaches this far. */
const BESIDE = 1.6
/** The least cosine between an offset and the direction named. */
const ALIGNED = { strict: 0.92, loose: 0.5 }
/** Read loosely, an object is at a place within this share of the table. */
const LOOSELY_AT = 0.4

const PLACE_KINDS = new Set<string>(PLACES.map(({ kind }) => kind))
const SUPERLATIVES = new Set([...Object.keys(SIDES), 'highest', 'lowest', 'nearest-to-moved'])

const isSide = (id: string): id is Side => Object.hasOwn(SIDES, id)
const isPlaceKind = (id: string): boolean => PLACE_KINDS.has(id)
const isSuperlative = (id: string): boolean => SUPERLATIVES.has(id)
export const isObject = (referent: Referent): referent is number => typeof referent === 'number'

function best<T>(rivals: T[], cost: (rival: T) => number, { world }: Context): T[] {
  const costs = rivals.map((rival) => ({ rival, cost: cost(rival) })).sort((a, b) => a.cost - b.cost || 0)
  const tie = world.objects.length > 0 ? TIE * widthOf(world.scene.objects[0]) : 0
  return costs.filter((each) => each.cost < Infinity && each.cost <= costs[0].cost + tie).map(({ rival }) => rival)
}

function gap({ world: { scene } }: Context, a: Referent, b: Referent): number {
  if (a === b) return Infinity
  if (isObject(a)) {
    const object = scene.objects[a]
    return isObject(b)
      ? planarDistance(object.position, scene.objects[b].position)
      : distanceToPlace(b, object, scene.table)
  }
  if (isObject(b)) return distanceToPlace(a, scene.objects[b], scene.table)
  const probe: SceneObject = { id: '', position: [scene.table[0] / 2, scene.table[1] / 2, 0], size: [0, 0, 0] }
  return planarDistance(spotIn(a, probe, scene.table), spotIn(b, probe, scene.table))
}

function superlativeCost(id: string, referent: Referent, context: Context): number {
  const { scene } = context.world
  if (id === 'nearest-to-moved') {
    if (context.moved !== undefined) return gap(context, referent, context.moved)
    return scene.gripper && isObject(referent)
      ? planarDistance(scene.objects[referent].position, scene.gripper.position)
      : 0
  }
  if (!isObject(referent)) return 0
  const object = scene.objects[referent]
  if (isSide(id)) return -SIDES[id][0] * object.position[0] - SIDES[id][1] * object.position[1]
  return id === 'highest' ? -topOf(object) : topOf(object)
}

/** Whether an object stands to a landmark as the sp-relation says. */
function relationTest(relation: RclNode, context: Context): (object: number, landmark: Referent) => boolean {
  const { world, loose } = context
  const { objects, table } = world.scene
  const directionId = childOf(relation, 'direction')?.value
  const distanceId = childOf(relation, 'distance')?.value
  const direction = world.concepts.byId(directionId ?? '')?.mean
  const distance = world.concepts.byId(distanceId ?? '')?.mean?.[0]
  const isContact = directionId === 'on'
  if ((directionId && !direction && !isContact && directionId !== 'at') || (distanceId && distance === undefined))
    return () => false
  const isOfStack = childOf(relation, 'entity')?.children.some(({ value }) => value === 'stack') ?? false
  const leastAlong = (loose ? ALIGNED.loose : ALIGNED.strict) * Math.hypot(...(direction ?? []))

  const test = (index: number, landmark: Referent): boolean => {
    const object = objects[index]
    if (!isObject(landmark)) {
      if (landmark.kind === 'table') return world.supports[index] === TABLE
      const reach = loose ? LOOSELY_AT * Math.min(...table) : (distance ?? 0) * 1.1 * widthOf(object)
      return isAt(landmark, object, table) || distanceToPlace(landmark, object, table) <= reach
    }
    // Read loosely, an object is on the stack that it is part of.
    if (landmark === index) return isContact && loose && isOfStack
    if (isContact) return loose ? world.column(index).includes(landmark) : world.supports[index] === landmark
    const offset = offsetFrom(objects[landmark], object)
    if (!direction && !isLevel(offset.direction)) return false
    const [x, y, z] = offset.direction
    if (direction && direction[0] * x + direction[1] * y + direction[2] * z < leastAlong) return false
    if (distance === undefined) return loose || offset.distance <= BESIDE
    return Math.abs(offset.distance - distance) < 0.5 || world.concepts.ofOffset(offset).distance?.id === distanceId
  }
  if (isContact) return test
  const known = world.pairAnswers(`${directionId} ${distanceId} ${loose}`)
  return (index, landmark) =>
    isObject(landmark)
      ? (known[index * objects.length + landmark] ||= test(index, landmark) ? 1 : -1) > 0
      : test(index, landmark)
}

function related(candidates: Referent[], relation: RclNode, context: Context): Referent[] {
  const entity = childOf(relation, 'entity')
  if (!entity && context.moved === undefined) return []
  const objects = candidates.filter(isObject)
  const holds = relationTest(relation, context)
  const isUseful = (landmark: Referent): boolean => !context.loose || objects.some((object) => holds(object, landmark))
  const landmarks = entity ? referentsIn(entity, context, isUseful) : [context.moved!]
  const fitting = objects.filter((object) => landmarks.some((landmark) => holds(object, landmark)))
  return context.loose && !landmarks.some(isObject) ? nearestTo(landmarks, fitting, context) : fitting
}

function nearest(candidates: Referent[], relation: RclNode, context: Context): Referent[] {
  const entity = childOf(relation, 'entity')
  if (!entity) return best(candidates, (rival) => superlativeCost('nearest-to-moved', rival, context), context)
  return nearestTo(referentsIn(entity, context), candidates, context)
}

function nearestTo(landmarks: Referent[], candidates: Referent[], context: Context): Referent[] {
  const cost = (rival: Referent): number =>
    landmarks.reduce<number>((least, each) => Math.min(least, gap(context, rival, each)), Infinity)
  return best(candidates, cost, context)
}

/** Read loosely, one object under another will do for a stack and, failing that, a stack with other colours too. */
function stacksOf(named: string[], tops: number[], { world, loose }: Context): number[] {
  const colours = named.filter((id) => world.concepts.byId(id)?.tag === 'colour')
  const has = (object: number, id: string): boolean => world.conceptIds(object).includes(id)
  const holding = tops.filter((top) => {
    if (world.supports[top] < 0 && !(loose && world.covered[top])) return false
    return named.every((id) => world.column(top).some((object) => has(object, id)))
  })
  const isPure = (top: number): boolean => world.column(top).every((object) => colours.some((id) => has(object, id)))
  const pure = colours.length === 0 ? holding : holding.filter(isPure)
  return loose && pure.length === 0 ? holding : pure
}

function described(ids: string[], context: Context, allowed: (referent: Referent) => boolean): Referent[] {
  const { world } = context
  const kinds = ids.filter(isPlaceKind)
  if (kinds.length > 0) {
    if (ids.some((id) => !isPlaceKind(id) && !isSuperlative(id))) return []
    // In "the corner of the table", the table adds nothing.
    const named = kinds.find((id) => id !== 'table') ?? 'table'
    const sides = [...new Set(ids.filter(isSide))]
    const kind = named === 'edge' && sides.length === 2 ? 'corner' : named
    return PLACES.filter(
      (place) => place.kind === kind && sides.every((side) => place.sides.includes(side)) && allowed(place),
    )
  }
  const named = ids.filter((id) => !isSuperlative(id) && id !== 'stack' && id !== 'alone')
  const fitting = ids.includes('stack')
    ? stacksOf(named, world.objects.filter(allowed), context)
    : world.objectsWith(named).filter(allowed)
  return ids.includes('alone') ? fitting.filter((object) => isAlone(object, context)) : fitting
}

/** The object that is being taken off it does not count. */
function isAlone(object: number, { world, moved, loose }: Context): boolean {
  if (world.supports[object] >= 0) return false
  return !world.covered[object] || loose || (moved !== undefined && world.supports[moved] === object)
}

/** What an entity can refer to, among the referents that its role allows. Superlatives choose last, among those. */
export function referentsIn(
  entity: RclNode,
  context: Context,
  allowed: (referent: Referent) => boolean = () => true,
): Referent[] {
  const ids = entity.children.map(({ value }) => value).filter((value) => value !== undefined)
  const relations = entity.children.filter(({ label }) => label === 'sp-relation')
  const isNearest = (relation: RclNode): boolean => childOf(relation, 'direction')?.value === 'nearest'
  let found = described(ids, context, allowed)
  for (const relation of relations)
    if (found.length > 0 && !isNearest(relation)) found = related(found, relation, context)
  for (const relation of relations)
    if (found.length > 0 && isNearest(relation)) found = nearest(found, relation, context)
  const superlatives = ids.filter(isSuperlative)
  if (superlatives.length === 0) return found
  return best(found, (rival) => superlatives.reduce((sum, id) => sum + superlativeCost(id, rival, context), 0), context)
}
