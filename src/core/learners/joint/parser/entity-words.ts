import {
  ENTITY_SLOT,
  factorOf,
  LINK_SLOT,
  MISSING_ATTRIBUTE,
  MISSING_GEOMETRY,
  WORDLESS_LINK,
} from '../grammar/factors.ts'
import { hasPart, isEntityZone, isLinkZone, landmarkZoneOf, Part, Step, Zone, type State } from '../grammar/state.ts'
import { isAttribute, Slot, type Meaning } from '../meanings.ts'
import { OFFSET, ON, typeOf, UNSAID } from '../world/link.ts'
import { isMixedStack, KINDS, propertyBit, type Referent } from '../world/referents.ts'
import { DEAD } from './beam.ts'
import { mayLead } from './landing.ts'
import { FIXED } from './lattice.ts'
import { takeStep, type Parsing } from './parsing.ts'
import { beginTheme, openLink } from './parts.ts'
import { withMissing } from './referents.ts'
import { chooseType, linkBetween, relate } from './relations.ts'

/** About how often an object wins any one contest for an extreme. */
const EXTREME_SHARE = 1 / 2
/** An attribute that is rarer than this is as good as a name, by which the theme may be mentioned again. */
const NAME_PRIOR = 0.2
/** What is true of most things is not worth saying twice, and would soak up any word that came next. */
const COMMONPLACE_PRIOR = 0.5

function isHidden({ absent }: Parsing, { properties }: Referent, meaning: Meaning): boolean {
  return absent?.meaning === meaning && properties.includes(absent.among ?? meaning)
}

/** The referents that a first word could be true of. */
function candidatesFor({ world }: Parsing, meaning: Meaning): Referent[] {
  return meaning.extreme > 0 ? world.things : world.having[meaning.index]
}

function chooseToName(parsing: Parsing, node: number, referent: Referent, meaning: Meaning, lastSlot: number): number {
  const { beam, world } = parsing
  if (referent === world.missing) {
    const isInScene = candidatesFor(parsing, meaning).some((other) => !isHidden(parsing, other, meaning))
    const family = isAttribute(meaning) ? MISSING_ATTRIBUTE : MISSING_GEOMETRY
    return beam.choose(node, factorOf(family, 0, Number(lastSlot === Slot.none), Number(isInScene)))
  }
  const kind = isMixedStack(referent) ? KINDS.length : referent.kind
  const chosen = beam.choose(node, factorOf(ENTITY_SLOT, kind, lastSlot, meaning.slot))
  let alike = 0
  for (const { slot } of referent.properties) if (slot === meaning.slot) alike++
  return alike === 1 ? chosen : beam.step(chosen, FIXED, alike > 0 ? 1 / alike : EXTREME_SHARE)
}

/** Says a meaning of the referent, which becomes the state's current entity. */
function name(parsing: Parsing, node: number, state: State, referent: Referent, meaning: Meaning): void {
  const bit = propertyBit(referent, meaning)
  if (node === DEAD || bit < 0 || isHidden(parsing, referent, meaning)) return
  if (meaning.prior > COMMONPLACE_PRIOR && state.mentioned & bit) return
  const named = chooseToName(parsing, node, referent, meaning, state.slot)
  if (named === DEAD) return
  const mentioned = state.mentioned | bit
  parsing.beam.arrive(named, {
    ...state,
    slot: meaning.slot,
    afterGap: 0,
    current: referent.index,
    mentioned,
    headMentioned: state.zone === Zone.theme || state.zone === Zone.destination ? mentioned : state.headMentioned,
    extremes: referent.object >= 0 ? state.extremes | meaning.extreme : state.extremes,
  })
}

/** Begins the landmark of the open link with a word that has this meaning. */
function enterLandmark(parsing: Parsing, node: number, state: State, meaning: Meaning): void {
  if (node === DEAD) return
  const { link: said } = state
  const zone = landmarkZoneOf(state.zone)
  const candidates = state.misfit ? [] : candidatesFor(parsing, meaning)
  const entered: State = { ...state, zone, slot: Slot.none, mentioned: 0 }
  if (zone === Zone.destination) {
    entered.destinationLink = said
    entered.link = UNSAID
    for (const landmark of candidates) {
      if (!mayLead(parsing, state, landmark, said)) continue
      name(parsing, node, { ...entered, head: landmark.index, landmark: landmark.index }, landmark, meaning)
    }
  } else {
    for (let type = typeOf(said) || ON; type <= (typeOf(said) || OFFSET); type++) {
      const typed = chooseType(parsing, node, said, type, zone)
      for (const landmark of typed === DEAD ? [] : candidates) {
        const related = relate(parsing, typed, state, type, landmark)
        if (related === DEAD) continue
        name(
          parsing,
          related,
          { ...entered, link: type === OFFSET ? linkBetween(parsing, state, landmark) : type },
          landmark,
          meaning,
        )
      }
    }
  }
  const typed = said === UNSAID ? node : chooseType(parsing, node, said, typeOf(said), zone)
  withMissing(parsing, typed, entered, zone, (chosen, misfit) =>
    name(parsing, chosen, misfit, parsing.world.missing, meaning),
  )
}

/** Every way that a word for a property can go on from this state. */
export function sayProperty(parsing: Parsing, node: number, state: State, meaning: Meaning): void {
  const { beam, world } = parsing
  if (hasPart(state, Part.theme) && hasPart(state, Part.destination) && meaning.prior < NAME_PRIOR) {
    const theme = world.referents[state.theme]
    if (theme.properties.includes(meaning) && !isHidden(parsing, theme, meaning)) {
      beam.arrive(takeStep(parsing, node, state, Step.themeAgain), { ...state, afterGap: 1 })
    }
  }
  if (isLinkZone(state.zone))
    return enterLandmark(parsing, takeStep(parsing, node, state, Step.landmark), state, meaning)
  if (isEntityZone(state.zone) && state.slot < Slot.relation) {
    name(parsing, takeStep(parsing, node, state, Step.samePhrase), state, world.referents[state.current], meaning)
  }
  beginTheme(parsing, node, state, meaning, (next, begun) =>
    name(parsing, next, begun, world.referents[begun.theme], meaning),
  )
  openLink(parsing, node, state, (next, opened) => {
    const wordless = beam.choose(next, factorOf(LINK_SLOT, opened.zone, Slot.none, Slot.none))
    enterLandmark(parsing, beam.choose(wordless, factorOf(WORDLESS_LINK, opened.zone, 0, 0)), opened, meaning)
  })
}
