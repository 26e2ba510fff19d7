import type { Example } from '../example.ts'
import type { Move, Scene } from '../scene/scene.ts'
import type { Concept } from './concept.ts'

/** What tells one action from another. Pointing has no grip. */
export type ActionValue = Pick<Concept, 'grip'> & { actions: string[] }

export const POINTING: ActionValue = { actions: [] }

const TAKE = ['approach', 'grasp', 'lift']
const PUT = ['lower', 'discard', 'depart']

/** The atomic actions seen, or those that follow from where the object starts and ends. */
export function actionOf(scene: Scene, move: Move): ActionValue {
  const grip = { before: scene.gripper?.holding === move.object, after: !move.to }
  const implied = [
    ...(grip.before ? [] : TAKE),
    ...(grip.before || grip.after ? [] : ['move']),
    ...(move.to ? PUT : []),
  ]
  const actions = move.actions?.length ? move.actions : implied
  return { grip, actions: actions.filter((action, index) => action !== actions[index - 1]) }
}

export function actionsShown({ scene, moves, targets }: Example): ActionValue[] {
  if (!scene) return []
  if (moves?.length) return moves.map((move) => actionOf(scene, move))
  return targets?.length ? [POINTING] : []
}

export function actionKey({ grip, actions }: Pick<Concept, 'grip' | 'actions'>): string {
  return JSON.stringify([grip?.before, grip?.after, actions])
}
