import type { Move, Scene } from '../../../core/scene/scene.ts'
import { clearOfNeighbours, landingAt } from '../../../core/scene/support.ts'

/** The move that was meant, as far as it has been shown. */
export interface Lesson {
  move?: Move
  /** The place last chosen was one where the object cannot rest. */
  isRefused?: boolean
}

/** Whatever the gripper holds is the only thing that can move. */
export function startLesson({ gripper }: Scene): Lesson {
  return gripper?.holding ? { move: { object: gripper.holding, held: true } } : {}
}

export function withPlace(scene: Scene, { move }: Lesson, [x, y]: number[]): Lesson {
  if (!move) return {}
  const moved = scene.objects.findIndex(({ id }) => id === move.object)
  const to = clearOfNeighbours(scene, moved, landingAt(scene, moved, x, y))?.position
  return to ? { move: { object: move.object, to } } : { move, isRefused: true }
}

/** The first object chosen is the one to move, and a later one is what it goes on. Choosing it again starts over. */
export function withObject(scene: Scene, lesson: Lesson, object: string): Lesson {
  if (!lesson.move) return { move: { object, held: true } }
  if (object === lesson.move.object) return {}
  return withPlace(scene, lesson, scene.objects.find(({ id }) => id === object)!.position)
}
