import { indexesOf } from '../indexes.ts'
import { Slot } from '../meanings.ts'
import type { Destination } from '../world/destinations.ts'
import { UNSAID, type Link } from '../world/link.ts'

/** Where in a command the parser stands. "Theme" is the object that is moved or pointed at. */
export const ZONES = [
  'command',
  'theme',
  'themeLink',
  'themeLandmark',
  'destinationLink',
  'destination',
  'landmarkLink',
  'landmark',
  'trailingLink',
] as const
export const Zone = indexesOf(ZONES)

/** Each link zone comes just before the zone of its landmark. */
export const landmarkZoneOf = (zone: number): number => zone + 1
export const isLinkZone = (zone: number): boolean =>
  zone === Zone.themeLink || zone === Zone.destinationLink || zone === Zone.landmarkLink
export const isEntityZone = (zone: number): boolean => zone === Zone.theme || isLinkZone(zone - 1)

/** What the next word does. */
export const STEPS = [
  'functionWord',
  'samePhrase',
  'modifier',
  'modifierOfHead',
  'landmark',
  'relationAfterLandmark',
  'secondRelation',
  'nextPart',
  'themeAgain',
] as const
export const Step = indexesOf(STEPS)

/** The parts of a command, which may come in any order. */
export const PARTS = ['action', 'firstHalfOfAction', 'secondHalfOfAction', 'theme', 'destination', 'end'] as const
export const Part = indexesOf(PARTS)

export const hasPart = (state: State, part: number): boolean => (state.parts & (1 << part)) > 0
export const actionPartsOf = (state: State): number => state.parts & ((1 << Part.theme) - 1)

export const Misfit = indexesOf(['none', 'missing', 'alreadyThere'])

export const NOBODY = -1
/** As the source of a link: the destination itself. */
export const THE_SPOT = -2
/** As a destination's landmark: the theme. */
export const ITSELF = -3

/** All that the rest of a derivation depends on. Derivations that reach equal states are summed. */
export interface State {
  zone: number
  /** The slot of the last word that was not a function word, and whether function words have followed it. */
  slot: number
  afterGap: number
  /** One bit for each part begun. */
  parts: number
  /** Of `Misfit`: 0 until it is clear that there is no move to make. */
  misfit: number
  /** A meaning's index. */
  action: number
  /** Referents, by index: the theme, the head of the current part, and the entity being described or linked from. */
  theme: number
  head: number
  current: number
  /** Masks over the properties of `head` and `current` that words have named. */
  headMentioned: number
  mentioned: number
  /** The extremes claimed for `current`, which are checked once its description is complete. */
  extremes: number
  /** What is said of the modifier's link, and of the destination's. */
  link: Link
  destinationLink: Link
  /** The destination's landmark or ITSELF, until the theme is known and `destination` can be settled. */
  landmark: number
  destination: Destination | undefined
}

export function startState(action: number): State {
  return {
    zone: Zone.command,
    slot: Slot.none,
    afterGap: 0,
    parts: 0,
    misfit: 0,
    action,
    theme: NOBODY,
    head: NOBODY,
    current: NOBODY,
    headMentioned: 0,
    mentioned: 0,
    extremes: 0,
    link: UNSAID,
    destinationLink: UNSAID,
    landmark: NOBODY,
    destination: undefined,
  }
}

export function withoutEntity(state: State): State {
  return { ...state, current: NOBODY, mentioned: 0, extremes: 0, link: UNSAID }
}
