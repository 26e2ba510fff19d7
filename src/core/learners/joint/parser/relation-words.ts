import { factorOf, LINK_SLOT, TAKE_OVER, WORDLESS_LINK } from '../grammar/factors.ts'
import { isLinkZone, landmarkZoneOf, Step, withoutEntity, Zone, type State } from '../grammar/state.ts'
import { Slot, type Meaning } from '../meanings.ts'
import { combine, CONTRADICTION, fits, OFFSET, typeOf, UNSAID, type Link } from '../world/link.ts'
import { DEAD } from './beam.ts'
import { mayLead } from './landing.ts'
import { takeStep, type Onward, type Parsing } from './parsing.ts'
import { beginTheme, openLink } from './parts.ts'
import { closeEntity } from './referents.ts'
import { chooseType } from './relations.ts'

/** Languages build directions on bare relations, as in "on the left of", so the one may take over from the other. */
const takesOver = (later: Link, earlier: Link): boolean =>
  typeOf(later) === OFFSET && earlier !== UNSAID && typeOf(earlier) !== OFFSET

/** Adds a word to a link whose landmark is still to come. */
function addToLink(parsing: Parsing, node: number, state: State, meaning: Meaning): void {
  const { beam, clamp } = parsing
  let link = combine(state.link, meaning.link)
  if (takesOver(meaning.link, state.link)) {
    link = meaning.link
    node = chooseType(
      parsing,
      beam.choose(node, factorOf(TAKE_OVER, 0, 0, 0)),
      state.link,
      state.link,
      landmarkZoneOf(state.zone),
    )
  }
  if (link === CONTRADICTION) return
  const isClamped = clamp && state.zone === Zone.destinationLink
  if (isClamped && !clamp.destinations.some((shown) => fits(link, shown.link) || takesOver(shown.link, link))) return
  const said = beam.choose(node, factorOf(LINK_SLOT, state.zone, state.slot, meaning.slot))
  if (said !== DEAD) beam.arrive(said, { ...state, link, slot: meaning.slot, afterGap: 0 })
}

/** Says more of a link after its landmark. */
function addAfterLandmark(parsing: Parsing, node: number, state: State, meaning: Meaning): void {
  const { beam, world } = parsing
  const { zone } = state
  const trailing = takeStep(parsing, beam.trail(node, meaning.index), state, Step.relationAfterLandmark)
  const lastSlot = state.slot < Slot.relation ? Slot.none : state.slot
  const said = beam.choose(trailing, factorOf(LINK_SLOT, Zone.trailingLink, lastSlot, meaning.slot))
  if (said === DEAD) return
  if ((zone === Zone.themeLandmark || zone === Zone.landmark) && fits(meaning.link, state.link)) {
    beam.arrive(said, { ...state, slot: meaning.slot, afterGap: 0 })
  }
  const destinationLink = combine(state.destinationLink, meaning.link)
  if (zone < Zone.destination || state.destination || destinationLink === CONTRADICTION) return
  if (!state.misfit && !mayLead(parsing, state, world.referents[state.landmark], destinationLink)) return
  const closed = { ...state, zone: Zone.trailingLink, slot: meaning.slot, afterGap: 0, destinationLink }
  beam.arrive(closeEntity(parsing, said, state), withoutEntity(closed))
}

/** Every way that a word for a relation, direction or distance can go on from this state. */
export function sayRelation(parsing: Parsing, node: number, state: State, meaning: Meaning): void {
  const { zone } = state
  if (isLinkZone(zone)) return addToLink(parsing, takeStep(parsing, node, state, Step.samePhrase), state, meaning)
  const add: Onward = (next, opened) => addToLink(parsing, next, opened, meaning)
  openLink(parsing, node, state, add)
  if (zone > Zone.theme) return addAfterLandmark(parsing, node, state, meaning)
  if (zone !== Zone.command || parsing.world.held >= 0) return
  // Where all things are alike there is no word for the theme itself, and a modifier alone picks it out.
  beginTheme(
    parsing,
    parsing.beam.choose(node, factorOf(WORDLESS_LINK, Zone.theme, 0, 0)),
    state,
    undefined,
    (next, begun) =>
      openLink(parsing, next, begun, (from, opened) => {
        if (opened.zone === Zone.themeLink) add(from, opened)
      }),
  )
}
