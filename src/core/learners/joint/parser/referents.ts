import {
  AMBIGUITY,
  Contest,
  factorOf,
  FIRST_MISSING,
  FURTHER_MISSING,
  LANDMARK_STANDING,
  RANK,
  THEME_STANDING,
  UNSAID_PROPERTIES,
} from '../grammar/factors.ts'
import { isEntityZone, Misfit, NOBODY, Zone, type State } from '../grammar/state.ts'
import { Slot, type Meaning } from '../meanings.ts'
import { propertyBit, type Referent } from '../world/referents.ts'
import { Rank, RANKS } from '../world/rivals.ts'
import { DEAD } from './beam.ts'
import { FIXED } from './lattice.ts'
import { gripIn, type Onward, type Parsing } from './parsing.ts'

/** How close a thing is to a place. */
export const [FAR, NEAR, RIGHT_THERE] = [0, 1, 2]
/** A superlative with no rivals is always true, so it must not come cheap. */
const IDLE_SUPERLATIVE = 0.03
const ONE_OF_FOUR = 1 / 4

/** Goes on with each object that could be the theme, and of which `meaning` is true if it is given. */
export function withTheme(
  parsing: Parsing,
  node: number,
  state: State,
  meaning: Meaning | undefined,
  onward: Onward,
): void {
  const grip = gripIn(parsing, state)
  for (const theme of state.misfit ? [] : (parsing.themes.get(state.action) ?? [])) {
    if (meaning && propertyBit(theme, meaning) < 0) continue
    const chosen = parsing.beam.choose(node, factorOf(THEME_STANDING, 0, grip, theme.standing))
    if (chosen !== DEAD) onward(chosen, { ...state, theme: theme.index })
  }
  withMissing(parsing, node, state, Zone.theme, onward)
}

/** Once anything is missing there is no move to make, so all that follows is taken to be missing too. */
export function withMissing(
  { beam, clamp, world }: Parsing,
  node: number,
  state: State,
  zone: number,
  onward: Onward,
): void {
  const chosen = clamp ? DEAD : beam.choose(node, factorOf(state.misfit ? FURTHER_MISSING : FIRST_MISSING, zone, 0, 0))
  if (chosen !== DEAD) onward(chosen, asMisfit(state, world.missing, state.misfit || Misfit.missing))
}

export function asMisfit(state: State, { index }: Referent, misfit: number): State {
  return { ...state, misfit, theme: index, head: index, headMentioned: 0, landmark: NOBODY, destination: undefined }
}

/** Chooses a landmark for a link of this type. `zone` is that of the landmark's words. */
export function chooseLandmark(
  { beam }: Parsing,
  node: number,
  landmark: Referent,
  type: number,
  zone: number,
): number {
  const chosen = beam.choose(node, factorOf(LANDMARK_STANDING, type, zone, landmark.standing))
  return landmark.place?.sides.length ? beam.step(chosen, FIXED, ONE_OF_FOUR) : chosen
}

/** Weighs a rank in a contest. Being right at a place makes up for losing to look-alikes. */
export function weighRank({ beam }: Parsing, node: number, contest: number, rank: number, closeness = FAR): number {
  if (closeness < RIGHT_THERE && rank === Rank.beaten) return DEAD
  if (closeness < RIGHT_THERE && rank === Rank.unrivalled) node = beam.step(node, FIXED, IDLE_SUPERLATIVE)
  return beam.choose(node, factorOf(RANK, contest, 0, rank + closeness * RANKS.length))
}

/** Ends the description of the current entity, if there is one. Only now is it known who its look-alikes are. */
export function closeEntity(parsing: Parsing, node: number, state: State, isModified = false): number {
  const { beam, world, rivals } = parsing
  if (node === DEAD || !isEntityZone(state.zone) || state.current === world.missing.index) return node
  const referent = world.referents[state.current]
  let unsaid = 0
  let hasHead = 0
  referent.properties.forEach(({ slot }, bit) => {
    const isSaid = (state.mentioned >> bit) & 1
    if (slot === Slot.colour || slot === Slot.side) unsaid += 1 - isSaid
    else if (slot === Slot.stack || slot === Slot.place) hasHead |= isSaid
  })
  node = beam.choose(node, factorOf(UNSAID_PROPERTIES, referent.standing, hasHead, Math.min(unsaid, 2)))
  if (node === DEAD) return DEAD
  if (state.extremes > 0) {
    return weighRank(
      parsing,
      node,
      Contest.extreme,
      rivals.extremity(referent, state.mentioned, state.theme, state.extremes),
    )
  }
  const isAmbiguous = rivals.of(referent, state.mentioned).some(({ object }) => object < 0 || object !== state.theme)
  return beam.choose(node, factorOf(AMBIGUITY, state.zone, Number(isModified), Number(isAmbiguous)))
}
