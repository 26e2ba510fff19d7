import { hasDestination } from '../grammar/actions.ts'
import { factorOf, PART } from '../grammar/factors.ts'
import {
  actionPartsOf,
  hasPart,
  isEntityZone,
  ITSELF,
  NOBODY,
  Part,
  Step,
  THE_SPOT,
  withoutEntity,
  Zone,
  type State,
} from '../grammar/state.ts'
import { Slot, type Meaning } from '../meanings.ts'
import { OFFSET, typeOf, UNSAID } from '../world/link.ts'
import { DEAD } from './beam.ts'
import { settle } from './landing.ts'
import { gripIn, takeStep, type Onward, type Parsing } from './parsing.ts'
import { closeEntity, withTheme } from './referents.ts'

/** A destination that ends with no landmark is an offset from the theme itself, or else is no destination. */
function endOfDestination(state: State): State | undefined {
  if (state.zone !== Zone.destinationLink) return state
  if (typeOf(state.link) !== OFFSET) return undefined
  return state.misfit ? state : { ...state, landmark: ITSELF, destinationLink: state.link }
}

/** Finishes the part that is under way, and begins another. */
export function nextPart(parsing: Parsing, node: number, state: State, part: number, onward: Onward): void {
  if (state.zone === Zone.themeLink || state.zone === Zone.landmarkLink) return
  const context = 4 * gripIn(parsing, state) + (state.parts >> Part.theme)
  const stepped = takeStep(parsing, node, state, Step.nextPart)
  const chosen = parsing.beam.choose(stepped, factorOf(PART, context, actionPartsOf(state), part))
  const closed = closeEntity(parsing, chosen, state)
  const finished = closed === DEAD ? undefined : endOfDestination(state)
  if (!finished) return
  const parts = state.parts | (1 << part)
  const begin: Onward = (next, settled) =>
    onward(next, {
      ...withoutEntity(settled),
      zone: Zone.command,
      slot: Slot.none,
      afterGap: 0,
      parts,
      head: NOBODY,
      headMentioned: 0,
    })
  // A destination that is said before its theme waits for it.
  if (state.theme === NOBODY) begin(closed, finished)
  else settle(parsing, closed, finished, begin)
}

/** Begins the theme, with each object of which `meaning` is true. */
export function beginTheme(
  parsing: Parsing,
  node: number,
  state: State,
  meaning: Meaning | undefined,
  onward: Onward,
): void {
  if (hasPart(state, Part.theme)) return
  nextPart(parsing, node, state, Part.theme, (next, begun) =>
    withTheme(parsing, next, begun, meaning, (chosen, found) =>
      onward(chosen, { ...found, zone: Zone.theme, head: found.theme, current: found.theme }),
    ),
  )
}

/** Goes on in each link that could begin here: a modifier, the destination, or a second relation of it. */
export function openLink(parsing: Parsing, node: number, state: State, onward: Onward): void {
  const { zone } = state
  const closedBy = (step: number): number =>
    closeEntity(parsing, takeStep(parsing, node, state, step), state, step === Step.modifier)
  const open = (from: number, before: State, current: number, mentioned: number): void => {
    const linkZone = zone < Zone.destinationLink ? Zone.themeLink : Zone.landmarkLink
    if (from !== DEAD)
      onward(from, { ...before, zone: linkZone, slot: Slot.none, current, mentioned, extremes: 0, link: UNSAID })
  }
  if (isEntityZone(zone)) {
    open(closedBy(Step.modifier), state, state.current, state.mentioned)
    if (state.current !== state.head && !state.destination) {
      open(closedBy(Step.modifierOfHead), state, state.head, state.headMentioned)
    }
  }
  if (zone >= Zone.destinationLink && zone !== Zone.landmarkLink && state.theme !== NOBODY) {
    const closed = closedBy(Step.secondRelation)
    const described = closed === DEAD ? undefined : endOfDestination(state)
    if (described) settle(parsing, closed, described, (next, settled) => open(next, settled, THE_SPOT, 0))
  }
  if (hasPart(state, Part.destination) || !hasDestination(gripIn(parsing, state))) return
  nextPart(parsing, node, state, Part.destination, (next, begun) =>
    onward(next, { ...begun, zone: Zone.destinationLink }),
  )
}
