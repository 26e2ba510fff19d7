import type { Example } from '../../example.ts'
import type { Move, Scene } from '../../scene/scene.ts'
import { handlingsOf, objectsAt, type Handling } from './handling.ts'
import type { ProcessedTake, Span, Tracks } from './take.ts'
import { covers, overlap, poseAt, rounded } from './track.ts'

const handlingsByTake = new WeakMap<Tracks, Handling[]>()

/** Playing back asks for every frame, so a take is interpreted only once. */
function handlingsIn(take: Tracks): Handling[] {
  if (!handlingsByTake.has(take)) handlingsByTake.set(take, handlingsOf(take))
  return handlingsByTake.get(take)!
}

/** With no robot state, the scene has a gripper only while something is held. */
export function sceneAt(take: Tracks, time: number): Scene {
  const objects = objectsAt(take.objects, time).map((object) => ({ ...object, position: rounded(object.position) }))
  const holding = handlingsIn(take).find(({ held }) => held && covers(held, time))?.object
  const hand = take.gripper ?? holding
  const scene = { table: take.table.extent, objects }
  if (!hand) return scene
  return { ...scene, gripper: { position: rounded(poseAt(hand.track, time).position), holding: holding?.id ?? null } }
}

/** The stretches between a take's cuts. */
export function segmentsOf({ start, end, cuts }: ProcessedTake): Span[] {
  return [start, ...cuts].map((from, index) => ({ start: from, end: cuts[index] ?? end }))
}

function movesIn(take: Tracks, segment: Span, scene: Scene): Move[] {
  const moves: Move[] = []
  for (const handling of handlingsIn(take)) {
    const { object, held, strokes, end } = handling
    const actions = strokes.filter((stroke) => overlap(stroke, segment)).map(({ action }) => action)
    const isDone = actions.some((action) => action !== 'approach' && action !== 'depart')
    if (!isDone || !overlap(handling, segment) || !scene.objects.some(({ id }) => id === object.id)) continue
    // Taking a fresh hold of the same object goes on with the same move.
    const earlier = moves.at(-1)?.object === object.id ? moves.pop()!.actions! : []
    const outcome =
      held && covers(held, segment.end)
        ? { held: true }
        : { to: rounded(poseAt(object.track, Math.min(end, segment.end)).position) }
    moves.push({ object: object.id, ...outcome, actions: [...earlier, ...actions] })
  }
  return moves
}

/** One for each of `segmentsOf`, in order and with no sentences yet. Where nothing was done, it has no `moves`. */
export function examplesOf(take: ProcessedTake, takeId: string): Example[] {
  return segmentsOf(take).map((segment, index) => {
    const scene = sceneAt(take, segment.start)
    const moves = movesIn(take, segment, scene)
    return { id: `${takeId}-${index + 1}`, group: takeId, scene, ...(moves.length > 0 && { moves }), sentences: [] }
  })
}
