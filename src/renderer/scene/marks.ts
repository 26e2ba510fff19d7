import type { Outcome } from '../../core/learners/learner.ts'
import type { Scene, SceneObject, Vec3 } from '../../core/scene/scene.ts'

/** An object picked out in the scene, with where it goes. */
export interface Mark {
  object: SceneObject
  to?: Vec3
  label?: string
  toLabel?: string
  /** Drawn dashed, in another colour. */
  alternative?: boolean
  /** Drawn as a circle round it, in place of a frame. */
  circled?: boolean
}

/** Given a `name`, such as a letter in a list of choices, the marks carry that in place of their roles. */
export function marksOf(scene: Scene, { moves = [], targets = [] }: Outcome, name?: string): Mark[] {
  const mark = (id: string, role: string, to?: Vec3): Mark[] => {
    const object = scene.objects.find((candidate) => candidate.id === id)
    return object ? [{ object, to, label: name ?? role, toLabel: name ? `→ ${name}` : 'Destination' }] : []
  }
  return [
    ...moves.flatMap(({ object, to }) => mark(object, to ? 'Object' : 'Pick up', to)),
    ...targets.flatMap((id) => mark(id, 'Target')),
  ]
}

/** The moved objects, in the scene that the moves led to. */
export function marksAfter(after: Scene, { moves = [] }: Outcome): Mark[] {
  return marksOf(after, { targets: moves.map(({ object }) => object) }, 'Moved')
}
