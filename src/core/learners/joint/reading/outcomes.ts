import type { Outcome } from '../../learner.ts'
import { Grip, gripOf } from '../grammar/actions.ts'
import type { Grammar } from '../grammar/grammar.ts'
import type { Lattice } from '../parser/lattice.ts'
import type { Ending } from '../parser/parse.ts'
import type { State } from '../grammar/state.ts'
import { isSamePlace } from '../world/destinations.ts'
import { UNSAID } from '../world/link.ts'
import type { World } from '../world/referents.ts'

const CENTRES_TRIED = 12
const CLEARLY_MORE = 1.15

/** Derivations that come to the same thing in the world. */
export interface Agreement {
  /** The ones that give exactly the chosen action and place. */
  endings: Ending[]
  /** Their weight, and that of all others that end near enough to count as the same. */
  weight: number
}

/** The heaviest distinct outcomes, best first. */
export function rankOutcomes(lattice: Lattice, world: World, endings: Ending[], most: number): Agreement[] {
  const keyOf = ({ state }: Ending): string => `${state.theme} ${state.action} ${state.destination?.position}`
  const agree = (a: State, b: State): boolean => {
    if (a.theme !== b.theme) return false
    if (!a.destination || !b.destination) return a.destination === b.destination
    return isSamePlace(world.scene.objects[a.theme], a.destination.position, b.destination.position)
  }
  let remaining = [...Map.groupBy(endings, keyOf).values()]
    .map((group) => ({ endings: group, weight: lattice.weightOf(group) }))
    .sort((a, b) => b.weight - a.weight)
  const ranked: Agreement[] = []
  const isNear = (a: Agreement, b: Agreement): boolean => agree(a.endings[0].state, b.endings[0].state)
  const pooled = (centre: Agreement): Agreement => ({
    endings: centre.endings,
    weight: remaining.reduce((sum, other) => (isNear(centre, other) ? sum + other.weight : sum), 0),
  })
  while (remaining.length > 0 && ranked.length < most) {
    // A lighter centre has to gather clearly more to be preferred, since it is itself less exact.
    const best = remaining
      .slice(0, CENTRES_TRIED)
      .map(pooled)
      .reduce((a, b) => (b.weight > CLEARLY_MORE * a.weight ? b : a))
    ranked.push(best)
    remaining = remaining.filter((other) => !isNear(best, other))
  }
  return ranked
}

/** `belief` is the probability of the reading. A vague direction or distance makes its outcome less sure than that. */
export function outcomeOf({ meanings, compass }: Grammar, world: World, state: State, belief: number): Outcome {
  const confidence = belief * compass.exactness(state.destination?.link ?? UNSAID)
  const action = meanings.all[state.action]
  const object = world.scene.objects[state.theme].id
  if (gripOf(action) === Grip.point) return { targets: [object], confidence }
  const { actions } = action.concept
  const to = state.destination?.position
  return { moves: [to ? { object, to, actions } : { object, held: true, actions }], confidence }
}
