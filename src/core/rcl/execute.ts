import { spotAtOffset } from '../scene/offset.ts'
import { planarDistance, SIDES, spotIn, type Place } from '../scene/places.ts'
import type { Move, Scene, SceneObject, Vec3 } from '../scene/scene.ts'
import { landingAt, TABLE, widthOf } from '../scene/support.ts'
import { childOf } from './elements.ts'
import { isObject, referentsIn, type Context, type Referent } from './referents.ts'
import { branch, type RclNode } from './tree.ts'
import { World, type Perception } from './world.ts'

type Spot = [number, number]
type Moving = Required<Context>

const AROUND = Object.values(SIDES).map(([x, y]) => [x, y, 0])

function spotsIn(place: Place, { world: { scene }, moved }: Moving): Spot[] {
  const object = scene.objects[moved]
  const spot = spotIn(place, object, scene.table)
  if (place.kind !== 'table') return [spot]
  const isBare = ([x, y]: Spot): boolean => landingAt(scene, moved, x, y)?.support === TABLE
  return isBare(spot) ? [spot] : AROUND.map((direction) => spotAtOffset(object, object, direction, 1)).filter(isBare)
}

function spotsOfRelation(relation: RclNode, context: Moving): Spot[] {
  const { world, moved } = context
  const { objects } = world.scene
  const directionId = childOf(relation, 'direction')?.value
  const distanceId = childOf(relation, 'distance')?.value
  const isOnTop = directionId === 'on'
  const isAnyWay = directionId === undefined || directionId === 'at' || directionId === 'nearest'
  const direction = isOnTop ? [0, 0, 1] : world.concepts.byId(directionId ?? '')?.mean
  const distance = distanceId === undefined ? 1 : world.concepts.byId(distanceId)?.mean?.[0]
  if (distance === undefined || (!direction && !isAnyWay)) return []

  const entity = childOf(relation, 'entity')
  const isUsable = (landmark: Referent): boolean =>
    !isObject(landmark) || (landmark !== moved && !(isOnTop && world.covered[landmark]))
  return (entity ? referentsIn(entity, context, isUsable) : [moved]).flatMap((landmark) => {
    const offsetsFrom = (origin: SceneObject): Spot[] =>
      (direction ? [direction] : AROUND).map((way) => spotAtOffset(origin, objects[moved], way, distance))
    if (isObject(landmark)) return offsetsFrom(objects[landmark])
    const spots = spotsIn(landmark, context)
    return isAnyWay ? spots : spots.flatMap(([x, y]) => offsetsFrom({ ...objects[moved], position: [x, y, 0] }))
  })
}

/** The spots that each part of the destination allows. Its geometry leaves together name one place. */
function spotsOfParts({ children }: RclNode, context: Moving): Spot[][] {
  const meanOf = ({ value }: RclNode): number[] | undefined => context.world.concepts.byId(value ?? '')?.mean
  const leaves = children.filter(({ value }) => value !== undefined)
  const geometry = leaves.filter((node) => !meanOf(node))
  const parts = [
    ...children.filter(({ label }) => label === 'sp-relation').map((relation) => spotsOfRelation(relation, context)),
    ...leaves.map(meanOf).flatMap((mean): Spot[][] => (mean ? [[[mean[0], mean[1]]]] : [])),
  ]
  if (geometry.length === 0) return parts
  const places = referentsIn(branch('entity', geometry), context).filter((referent) => !isObject(referent))
  return [...parts, places.flatMap((place) => spotsIn(place as Place, context))]
}

function placements(spots: Spot[], { world, moved }: Moving): Move[] {
  const object = world.scene.objects[moved]
  // Putting an object back where it stands is no move, unless it is in the gripper.
  const reached: Vec3[] = moved === world.held ? [] : [object.position]
  return spots.flatMap(([x, y]) => {
    if (reached.some((other) => planarDistance(other, [x, y]) < widthOf(object) / 4)) return []
    const to = landingAt(world.scene, moved, x, y)?.position
    if (!to) return []
    reached.push(to)
    return [{ object: object.id, to }]
  })
}

function movesOf(event: RclNode, context: Moving): Move[] {
  const { world, moved } = context
  const object = world.scene.objects[moved]
  const actionId = childOf(event, 'action')?.value
  const grip = world.concepts.byId(actionId ?? '')?.grip
  if (actionId !== undefined && !grip) return []
  const destination = childOf(event, 'destination')
  if (destination) {
    const [spots = [], ...others] = spotsOfParts(destination, context)
    const agrees = (spot: Spot): boolean =>
      others.every((part) => part.some((other) => planarDistance(spot, other) <= widthOf(object)))
    return placements(spots.filter(agrees), context)
  }
  const isHeld = moved === world.held
  if (grip?.after === isHeld) return []
  return isHeld ? placements([[object.position[0], object.position[1]]], context) : [{ object: object.id, held: true }]
}

export interface Execution {
  /** None if the tree fits nothing, several if it is ambiguous. */
  moves: Move[]
  /** The strict reading fitted nothing, so these are the moves of the loose one. */
  loose: boolean
}

/** `execute`, for callers that run many trees in one scene. */
export function executeIn(world: World, tree: RclNode): Execution {
  const entity = childOf(tree, 'entity')
  const read = (loose: boolean): Move[] =>
    (entity ? referentsIn(entity, { world, loose }, (each) => isObject(each) && world.canMove(each)) : [])
      .filter(isObject)
      .flatMap((moved) => movesOf(tree, { world, loose, moved }))
  const moves = read(false)
  return moves.length > 0 ? { moves, loose: false } : { moves: read(true), loose: true }
}

/** Every single move that an event allows. The tree has the elements of Table 1, with concept ids as leaves. */
export function execute(tree: RclNode, scene: Scene, concepts: Perception): Move[] {
  return executeIn(new World(scene, concepts), tree).moves
}

/** The ids of the objects that an entity can refer to, whether or not they can be moved. */
export function referentsOf(entity: RclNode, world: World): string[] {
  const strict = referentsIn(entity, { world, loose: false })
  const found = strict.length > 0 ? strict : referentsIn(entity, { world, loose: true })
  return found.filter(isObject).map((object) => world.scene.objects[object].id)
}
