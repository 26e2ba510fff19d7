import type { Example } from '../example.ts'
import type { Move, Scene } from '../scene/scene.ts'
import type { Concept } from './concept.ts'

/** What tells one action from another. Pointing has no grip. */
export type ActionValue = Pick<Concept, 'grip'> & { actions: string[] }

export const POINTING: ActionValue = { actions: [] }

const TAKE = ['approach', 'grasp', 'lift']
const PUT = ['lower', 'discard', 'depart']
const ATOMIC = new Set([...TAKE, 'move', 'rotate', ...PUT])

/**
 * The sequence that stands for all those of one action. Sequences fall together unless they differ in what befalls the
 * object: whether it is pushed, slid or carried, turned on the spot, and lowered or let fall. Hesitations, second tries
 * and the comings and goings of an empty hand count for nothing. A sequence with actions of other names stands for itself.
 */
function typical(seen: string[], { before, after }: NonNullable<Concept['grip']>): string[] {
  if (!seen.every((action) => ATOMIC.has(action))) return seen.filter((action, index) => action !== seen[index - 1])
  const has = (...actions: string[]): boolean => actions.some((action) => seen.includes(action))
  const travel = has('move') ? ['move'] : has('rotate') ? ['rotate'] : []
  if (after) return !before ? TAKE : travel.length > 0 ? travel : ['lift', 'lower'].filter((action) => has(action))
  const isLowered = seen.lastIndexOf('lower') > seen.lastIndexOf('lift')
  const release = isLowered ? PUT : ['discard']
  if (before) return [...travel, ...release]
  if (has('lift', 'lower')) return [...TAKE, ...travel, ...release]
  if (has('grasp')) return ['approach', 'grasp', ...travel, 'discard', 'depart']
  return travel.length > 0 ? travel : ['move']
}

/** The action that was seen, or that follows from where the object starts and ends. */
export function actionOf(scene: Scene, move: Move): ActionValue {
  const grip = { before: scene.gripper?.holding === move.object, after: !move.to }
  const implied = [
    ...(grip.before ? [] : TAKE),
    ...(grip.before || grip.after ? [] : ['move']),
    ...(move.to ? PUT : []),
  ]
  return { grip, actions: typical(move.actions?.length ? move.actions : implied, grip) }
}

export function actionsShown({ scene, moves, targets }: Example): ActionValue[] {
  if (!scene) return []
  if (moves?.length) return moves.map((move) => actionOf(scene, move))
  return targets?.length ? [POINTING] : []
}

export function actionKey({ grip, actions }: Pick<Concept, 'grip' | 'actions'>): string {
  return JSON.stringify([grip?.before, grip?.after, actions])
}
