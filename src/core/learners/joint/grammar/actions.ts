import { indexesOf } from '../indexes.ts'
import type { Meaning, Meanings } from '../meanings.ts'
import type { Referent, World } from '../world/referents.ts'
import { Part, NOBODY } from './state.ts'

/** What an action does with the gripper. */
export const GRIPS = ['point', 'move', 'take', 'put', 'keepHolding'] as const
export const Grip = indexesOf(GRIPS)

export function gripOf({ concept: { grip } }: Meaning): number {
  return grip ? Grip.move + 2 * Number(grip.before) + Number(grip.after) : Grip.point
}

export const hasDestination = (grip: number): boolean => grip === Grip.move || grip === Grip.put

/** Moving an object is taking it and then putting it down, and a command may name either half. */
export function partNamedBy(said: Meaning, action: Meaning): number {
  if (said === action) return Part.action
  if (gripOf(action) !== Grip.move) return NOBODY
  if (gripOf(said) === Grip.take) return Part.firstHalfOfAction
  return gripOf(said) === Grip.put ? Part.secondHalfOfAction : NOBODY
}

/** The objects that each action could be done to, by the action's index. */
export function possibleThemes({ actions }: Meanings, world: World): Map<number, Referent[]> {
  const objects = world.referents.slice(0, world.scene.objects.length)
  const knowsPutting = actions.some((action) => gripOf(action) === Grip.put)
  const themesOf = (action: Meaning): Referent[] => {
    const grip = gripOf(action)
    if (grip === Grip.point) return objects
    if (world.held < 0) return grip < Grip.put ? objects.filter(({ clear }) => clear) : []
    return grip >= Grip.put || (grip === Grip.move && !knowsPutting) ? [objects[world.held]] : []
  }
  return new Map(actions.map((action) => [action.index, themesOf(action)]))
}
