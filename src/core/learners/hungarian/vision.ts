import type { Concepts } from '../../concepts/concepts.ts'
import type { Example } from '../../example.ts'
import { isLevel, offsetFrom, type Offset } from '../../scene/offset.ts'
import { isAt, PLACES } from '../../scene/places.ts'
import type { Scene, SceneObject, Vec3 } from '../../scene/scene.ts'
import { applyMoves } from '../../scene/support.ts'

/** In widths. */
const TOUCHING = 1.5

/** What was done in a clip (section 5): the action, the objects that it was done to, and where the object ended. */
export interface VisionTree {
  action?: string
  entity: string[]
  destination?: Vec3
  pointing: boolean
}

/** For each concept that holds in a clip, the number of things that it holds of (section 3). */
export type Predicates = Map<string, number>

export interface Clip {
  scene: Scene
  tree: VisionTree
  predicates: Predicates
}

/** The object that this one rests on, or else the nearest that it touches. */
function landmarkOf(object: SceneObject, scene: Scene): { landmark: SceneObject; offset: Offset } | undefined {
  const gap = ({ position }: SceneObject): number => Math.hypot(...position.map((x, at) => x - object.position[at]))
  const touching = scene.objects
    .filter((other) => other !== object)
    .map((landmark) => ({ landmark, offset: offsetFrom(landmark, object) }))
    .filter(({ offset }) => offset.distance <= TOUCHING)
    .sort((a, b) => gap(a.landmark) - gap(b.landmark))
  return touching.find(({ offset }) => offset.direction[2] > 0) ?? touching[0]
}

/** The predicates of the objects acted on and of their landmarks, in the first frame and the last. */
function predicatesOf(frames: Scene[], tree: VisionTree, concepts: Concepts): Predicates {
  const holders = new Map<string, Set<unknown>>()
  const hold = (concept: string | undefined, holder: unknown): void => {
    if (concept) holders.set(concept, (holders.get(concept) ?? new Set()).add(holder))
  }
  const holdAttributes = (object: SceneObject): void => {
    // The only concept of its space tells no objects apart.
    for (const { id, space } of concepts.ofObject(object)) if (concepts.inSpace(space).length > 1) hold(id, object.id)
  }
  const holdOffset = (offset: Offset): void => {
    const { direction, distance } = concepts.ofOffset(offset)
    hold(direction?.id, offset)
    if (isLevel(offset.direction)) hold(distance?.id, offset)
  }
  hold(tree.action, tree)
  for (const id of tree.entity) {
    const states = frames.map(({ objects }) => objects.find((object) => object.id === id)!)
    frames.forEach((frame, at) => {
      const object = states[at]
      holdAttributes(object)
      if (frame.gripper?.holding === id) return
      for (const place of PLACES.filter((each) => each.kind !== 'table' && isAt(each, object, frame.table))) {
        for (const concept of [place.kind, ...place.sides]) hold(concept, object)
      }
      const contact = landmarkOf(object, frame)
      if (contact) {
        holdAttributes(contact.landmark)
        holdOffset(contact.offset)
      }
      if (at > 0 && (!contact || isLevel(contact.offset.direction))) holdOffset(offsetFrom(states[0], object))
    })
  }
  return new Map(Array.from(holders, ([id, { size }]) => [id, size]))
}

/** Nothing unless the example shows a single action, as the paper's clips do. */
export function clipOf({ scene, moves = [], targets = [] }: Example, concepts: Concepts): Clip | undefined {
  if (!scene || moves.length > 1 || moves.length + targets.length === 0) return undefined
  const [move] = moves
  const tree: VisionTree = move
    ? { action: concepts.ofMove(scene, move)?.id, entity: [move.object], destination: move.to, pointing: false }
    : { action: concepts.inSpace('action').find(({ grip }) => !grip)?.id, entity: targets, pointing: true }
  return { scene, tree, predicates: predicatesOf(move ? [scene, applyMoves(scene, moves)] : [scene], tree, concepts) }
}
