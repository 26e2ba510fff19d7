import type { Meaning, Meanings } from '../meanings.ts'
import type { Referent, World } from '../world/referents.ts'
import { FIRST_HALF, NOBODY, SECOND_HALF, WHOLE_ACTION } from './state.ts'

/** Indexes of `GRIPS`. */
export const [POINT, MOVE, TAKE, PUT] = [0, 1, 2, 3]

export function gripOf({ concept: { grip } }: Meaning): number {
  return grip ? MOVE + 2 * Number(grip.before) + Number(grip.after) : POINT
}

export const hasDestination = (grip: number): boolean => grip === MOVE || grip === PUT

/** Moving an object is taking it and then putting it down, and a command may name either half. */
export function partNamedBy(said: Meaning, action: Meaning): number {
  if (said === action) return WHOLE_ACTION
  if (gripOf(action) !== MOVE) return NOBODY
  if (gripOf(said) === TAKE) return FIRST_HALF
  return gripOf(said) === PUT ? SECOND_HALF : NOBODY
}

/** The objects that each action could be done to, by the action's index. */
export function possibleThemes({ actions }: Meanings, world: World): Map<number, Referent[]> {
  const objects = world.referents.slice(0, world.scene.objects.length)
  const knowsPutting = actions.some((action) => gripOf(action) === PUT)
  const themesOf = (action: Meaning): Referent[] => {
    const grip = gripOf(action)
    if (grip === POINT) return objects
    if (world.held < 0) return grip < PUT ? objects.filter(({ clear }) => clear) : []
    return grip >= PUT || (grip === MOVE && !knowsPutting) ? [objects[world.held]] : []
  }
  return new Map(actions.map((action) => [action.index, themesOf(action)]))
}
