import { describesEntity, isAttribute, Slot, type Meaning } from '../meanings.ts'
import type { Destination } from '../world/destinations.ts'
import { AT, combine, CONTRADICTION, fits, NEAREST, OFFSET, ON, typeOf, UNSAID, type Link } from '../world/link.ts'
import type { Referent } from '../world/referents.ts'
import type { Situation } from '../world/situation.ts'
import { gripOf, hasDestination, MOVE, partNamedBy, possibleThemes, PUT } from './actions.ts'
import { DEAD, type Beam, type BeamLimits } from './beam.ts'
import type { Utterance } from './context.ts'
import {
  factorOf,
  FIRST_MISSING,
  FURTHER_MISSING,
  LINK_SLOT,
  MISSING_ATTRIBUTE,
  MISSING_GEOMETRY,
  TAKE_OVER,
  WORDLESS_LINK,
  PART,
  STEP,
  THEME_STANDING,
} from './factors.ts'
import type { Grammar } from './grammar.ts'
import { Grounding, propertyBit } from './grounding.ts'
import { FIXED } from './lattice.ts'
import {
  COMMAND,
  CONTINUE,
  DESTINATION,
  DESTINATION_LINK,
  DESTINATION_PART,
  END,
  ENTER,
  FUNCTION_WORD,
  isEntityZone,
  isLinkZone,
  LANDMARK,
  LANDMARK_LINK,
  MODIFY,
  MODIFY_HEAD,
  NEXT_PART,
  NOBODY,
  RELATE_AGAIN,
  THE_SPOT,
  THEME,
  THEME_LANDMARK,
  THEME_LINK,
  THEME_PART,
  THEME_AGAIN,
  FIRST_HALF,
  SECOND_HALF,
  ITSELF,
  TRAIL,
  TRAILING_LINK,
  WHOLE_ACTION,
  type Item,
  type State,
} from './state.ts'

/** What a demonstration showed. Only derivations that lead to it are built. */
export interface Clamp {
  action: Meaning
  theme: number
  /** Every way to say where it went. Empty if it ended in the gripper, or was only pointed at. */
  destinations: Destination[]
}

export interface ParseOptions {
  limits: BeamLimits
  clamp?: Clamp
  /** A meaning to treat as true of nothing in the scene, or of nothing that has the meaning `among`. */
  absent?: { meaning: Meaning; among?: Meaning }
  /** Called with the states after each word. */
  onWord?: (items: Item[]) => void
}

/** A complete derivation stops here. */
export interface Ending {
  node: number
  state: State
}

type Onward = (node: number, state: State) => void

const hasPart = (state: State, part: number): boolean => (state.parts & (1 << part)) > 0

/** Which of `GAPS` a function word would stand in. */
function gapOf({ zone, slot, parts }: State): number {
  if (zone === COMMAND) return slot === Slot.none ? 0 : parts >> THEME_PART ? 2 : 1
  if (isEntityZone(zone)) return slot === Slot.colour ? 3 : 4
  return slot === Slot.distance ? 6 : isLinkZone(zone) ? 5 : 7
}

/**
 * Reads one sentence from its head words outward, summing over the trees and over what each noun phrase refers to.
 *
 *   command     -> action words, theme and destination, in any order
 *   entity      -> words true of its referent, then modifiers
 *   modifier    -> relation words, a landmark entity, relation words
 *   destination -> relation words, a landmark entity unless it is an offset from the theme, relation words, modifiers
 *
 * Function words may stand anywhere. A modifier attaches to the entity before it, or to the head of its part.
 */
class Parser {
  readonly #grammar: Grammar
  readonly #beam: Beam
  readonly #situation: Situation
  readonly #options: ParseOptions
  readonly #grounding: Grounding
  readonly #referents: Referent[]
  readonly #missing: Referent
  readonly #themes: Map<number, Referent[]>

  constructor(grammar: Grammar, beam: Beam, situation: Situation, options: ParseOptions) {
    const { world } = situation
    const { clamp } = options
    this.#grammar = grammar
    this.#beam = beam
    this.#situation = situation
    this.#options = options
    this.#grounding = new Grounding(grammar, beam, situation)
    this.#referents = world.referents
    this.#missing = world.missing
    this.#themes = clamp
      ? new Map([[clamp.action.index, [world.referents[clamp.theme]]]])
      : possibleThemes(grammar.meanings, world)
  }

  parse(utterance: Utterance): Ending[] {
    const beam = this.#beam
    const firstGap = this.#grammar.meanings.all.length
    beam.start(utterance, this.#options.limits)
    for (const action of this.#themes.keys())
      beam.arrive(0, startState(action), this.#grammar.meanings.all[action].prior)
    let items = beam.advance()
    for (const { senses } of utterance.words) {
      for (const { node, state } of items) {
        const skipped = this.#step(beam.read(node, firstGap + gapOf(state)), state, FUNCTION_WORD)
        if (skipped !== DEAD) beam.arrive(skipped, state.afterGap ? state : { ...state, afterGap: 1 })
        for (const meaning of senses) {
          const said = beam.read(node, meaning.index)
          if (said === DEAD) continue
          if (meaning.slot === Slot.action) this.#sayAction(said, state, meaning)
          else if (describesEntity(meaning)) this.#sayProperty(said, state, meaning)
          else this.#sayRelation(said, state, meaning)
        }
      }
      items = beam.advance()
      this.#options.onWord?.(items)
    }
    const endings: Ending[] = []
    for (const { node, state } of items) this.#end(node, state, endings)
    return endings
  }

  #step(node: number, { zone, afterGap, slot }: State, step: number): number {
    return this.#beam.choose(node, factorOf(STEP, 2 * zone + afterGap, slot, step))
  }

  #gripOf(state: State): number {
    return gripOf(this.#grammar.meanings.all[state.action])
  }

  #sayAction(node: number, state: State, meaning: Meaning): void {
    const part = partNamedBy(meaning, this.#grammar.meanings.all[state.action])
    if (part === NOBODY) return
    if (part !== WHOLE_ACTION) node = this.#beam.trail(node, meaning.index)
    if (state.slot === Slot.action && state.link === part && !state.afterGap) {
      this.#beam.arrive(this.#step(node, state, CONTINUE), state)
    }
    // An action is always true, so it would soak up any word if it could be said again and again.
    if (hasPart(state, part) || hasPart(state, WHOLE_ACTION) || (part === WHOLE_ACTION && state.parts & 7)) return
    // Where there is only one action, nothing in the world can point to its words: they are sought at either end.
    const isMidway = hasPart(state, THEME_PART) !== hasPart(state, DESTINATION_PART)
    if (meaning.prior === 1 && isMidway && hasDestination(gripOf(meaning))) return
    // Outside any phrase, `link` is free to remember which part of the action is being said.
    this.#nextPart(node, state, part, (next, begun) =>
      this.#beam.arrive(next, { ...begun, slot: Slot.action, link: part }),
    )
  }

  #sayProperty(node: number, state: State, meaning: Meaning): void {
    const beam = this.#beam
    const isSaidAgain = hasPart(state, THEME_PART) && hasPart(state, DESTINATION_PART) && meaning.prior < 0.2
    if (
      isSaidAgain &&
      meaning !== this.#options.absent?.meaning &&
      this.#referents[state.theme].properties.includes(meaning)
    ) {
      beam.arrive(this.#step(node, state, THEME_AGAIN), { ...state, afterGap: 1 })
    }
    if (isEntityZone(state.zone) && state.slot < Slot.relation) {
      this.#name(this.#step(node, state, CONTINUE), state, this.#referents[state.current], meaning)
    }
    if (isLinkZone(state.zone)) return this.#enterLandmark(this.#step(node, state, ENTER), state, meaning)
    if (!hasPart(state, THEME_PART)) {
      this.#nextPart(node, state, THEME_PART, (next, begun) =>
        this.#withTheme(next, begun, meaning, (chosen, withTheme) => {
          const { theme } = withTheme
          const described = { ...withTheme, zone: THEME, head: theme, current: theme }
          this.#name(chosen, described, this.#referents[withTheme.misfit ? this.#missing.index : theme], meaning)
        }),
      )
    }
    this.#openLink(node, state, (next, opened) => {
      const wordless = beam.choose(next, factorOf(LINK_SLOT, opened.zone, Slot.none, Slot.none))
      this.#enterLandmark(beam.choose(wordless, factorOf(WORDLESS_LINK, opened.zone, 0, 0)), opened, meaning)
    })
  }

  #sayRelation(node: number, state: State, meaning: Meaning): void {
    const { zone } = state
    const say = (from: number, before: State, lastSlot: number): void => {
      // Languages build directions on bare relations, as in "on the left of", so the one may take over from the other.
      const takesOver = typeOf(meaning.link) === OFFSET && before.link !== UNSAID && typeOf(before.link) !== OFFSET
      const link = takesOver ? meaning.link : combine(before.link, meaning.link)
      if (takesOver)
        from = this.#grounding.chooseType(
          this.#beam.choose(from, factorOf(TAKE_OVER, 0, 0, 0)),
          before.link,
          before.zone + 1,
        )
      if (link === CONTRADICTION || (before.zone === DESTINATION_LINK && !this.#mayBeShown(link))) return
      const said = this.#beam.choose(from, factorOf(LINK_SLOT, before.zone, lastSlot, meaning.slot))
      if (said !== DEAD) this.#beam.arrive(said, { ...before, link, slot: meaning.slot, afterGap: 0 })
    }
    if (isLinkZone(zone)) return say(this.#step(node, state, CONTINUE), state, state.slot)
    this.#openLink(node, state, (next, opened) => say(next, opened, Slot.none))
    if (zone === COMMAND || zone === THEME) return

    const trailing = this.#step(this.#beam.trail(node, meaning.index), state, TRAIL)
    if (trailing === DEAD) return
    const lastSlot = state.slot < Slot.relation ? Slot.none : state.slot
    const said = this.#beam.choose(trailing, factorOf(LINK_SLOT, TRAILING_LINK, lastSlot, meaning.slot))
    if ((zone === THEME_LANDMARK || zone === LANDMARK) && fits(meaning.link, state.link)) {
      this.#beam.arrive(said, { ...state, slot: meaning.slot, afterGap: 0 })
    }
    const destinationLink = combine(state.destinationLink, meaning.link)
    if (zone < DESTINATION || state.destination || destinationLink === CONTRADICTION) return
    if (!this.#mayLead(state, this.#referents[state.landmark], destinationLink)) return
    const closed = { ...state, zone: TRAILING_LINK, slot: meaning.slot, afterGap: 0, destinationLink }
    this.#beam.arrive(this.#grounding.complete(said, state, false), withoutEntity(closed))
  }

  /** Says a meaning of the referent, which becomes the state's current entity. */
  #name(node: number, state: State, referent: Referent, meaning: Meaning): void {
    const bit = propertyBit(referent, meaning)
    const isMissing = referent === this.#missing
    // What is true of most things is not worth saying twice, and would soak up any word that came next.
    if (meaning.prior > 0.5 && bit > 0 && state.mentioned & bit) return
    if (node === DEAD || bit < 0 || this.#isHidden(referent, meaning)) return
    const isInScene =
      isMissing && this.#grounding.candidatesFor(meaning).some((other) => !this.#isHidden(other, meaning))
    const named = isMissing
      ? this.#beam.choose(
          node,
          factorOf(
            isAttribute(meaning) ? MISSING_ATTRIBUTE : MISSING_GEOMETRY,
            0,
            Number(state.slot === Slot.none),
            Number(isInScene),
          ),
        )
      : this.#grounding.name(node, referent, meaning, state.slot)
    if (named === DEAD) return
    const mentioned = state.mentioned | bit
    this.#beam.arrive(named, {
      ...state,
      slot: meaning.slot,
      afterGap: 0,
      current: referent.index,
      mentioned,
      headMentioned: state.zone === THEME || state.zone === DESTINATION ? mentioned : state.headMentioned,
      extremes: bit === 0 && !isMissing ? state.extremes | meaning.extreme : state.extremes,
    })
  }

  #isHidden({ properties }: Referent, meaning: Meaning): boolean {
    const { absent } = this.#options
    return absent?.meaning === meaning && properties.includes(absent.among ?? meaning)
  }

  /** Goes on with each object that could be the theme, and of which `meaning` is true if it is given. */
  #withTheme(node: number, state: State, meaning: Meaning | undefined, onward: Onward): void {
    if (state.theme !== NOBODY) {
      if (!state.misfit) onward(node, state)
    } else {
      const grip = this.#gripOf(state)
      // Only what is in the gripper can go without saying.
      const isImplied = !meaning && this.#situation.world.held < 0
      for (const theme of isImplied ? [] : (this.#themes.get(state.action) ?? [])) {
        if (meaning && propertyBit(theme, meaning) < 0) continue
        const chosen = this.#beam.choose(node, factorOf(THEME_STANDING, 0, grip, theme.standing))
        if (chosen !== DEAD) onward(chosen, { ...state, theme: theme.index })
      }
    }
    if (state.misfit && !meaning) onward(node, state)
    else if (state.theme === NOBODY || state.misfit) this.#withMissing(node, state, THEME, onward)
  }

  /** Once anything is missing there is no move to make, so all that follows is taken to be missing too. */
  #withMissing(node: number, state: State, zone: number, onward: Onward): void {
    if (this.#options.clamp) return
    const chosen = this.#beam.choose(node, factorOf(state.misfit ? FURTHER_MISSING : FIRST_MISSING, zone, 0, 0))
    if (chosen === DEAD) return
    const { index } = this.#missing
    onward(chosen, {
      ...state,
      misfit: 1,
      theme: index,
      head: index,
      headMentioned: 0,
      landmark: NOBODY,
      destination: undefined,
    })
  }

  /** Goes on in each link that could begin here: a modifier, the destination, or a second relation of it. */
  #openLink(node: number, state: State, onward: Onward): void {
    const { zone } = state
    const grounding = this.#grounding
    const linkZone = zone < DESTINATION ? THEME_LINK : LANDMARK_LINK
    const open = (from: number, before: State, current: number, mentioned: number): void => {
      if (from === DEAD) return
      onward(from, { ...before, zone: linkZone, slot: Slot.none, current, mentioned, extremes: 0, link: UNSAID })
    }
    if (isEntityZone(zone)) {
      open(grounding.complete(this.#step(node, state, MODIFY), state, true), state, state.current, state.mentioned)
      if (state.current !== state.head && !state.destination) {
        const closed = grounding.complete(this.#step(node, state, MODIFY_HEAD), state, false)
        open(closed, state, state.head, state.headMentioned)
      }
    }
    if (zone >= DESTINATION_LINK && zone !== LANDMARK_LINK && state.theme !== NOBODY) {
      const closed = grounding.complete(this.#step(node, state, RELATE_AGAIN), state, false)
      const described = closed === DEAD ? undefined : endOfDestination(state)
      if (described)
        this.#settle(closed, described, (next, settled) =>
          onward(next, { ...withoutEntity(settled), zone: LANDMARK_LINK, slot: Slot.none, current: THE_SPOT }),
        )
    }
    if (hasPart(state, DESTINATION_PART) || !hasDestination(this.#gripOf(state))) return
    this.#nextPart(node, state, DESTINATION_PART, (next, begun) => onward(next, { ...begun, zone: DESTINATION_LINK }))
  }

  /** Begins the landmark of the open link with a word that has this meaning. */
  #enterLandmark(node: number, state: State, meaning: Meaning): void {
    if (node === DEAD) return
    const zone = state.zone + 1
    const isDestination = zone === DESTINATION
    const entered: State = { ...state, zone, slot: Slot.none, mentioned: 0 }
    if (isDestination) {
      entered.destinationLink = state.link
      entered.link = UNSAID
    }
    const types = isDestination ? [] : this.#grounding.chooseTypes(node, state.link, zone)
    const isPossible = !state.misfit && (isDestination || types.length > 0)
    for (const landmark of isPossible ? this.#grounding.candidatesFor(meaning) : []) {
      if (isDestination) {
        if ((landmark.object >= 0 && landmark.object === state.theme) || !this.#mayLead(state, landmark, state.link))
          continue
        this.#name(node, { ...entered, head: landmark.index, landmark: landmark.index }, landmark, meaning)
        continue
      }
      for (const [type, typed] of types) {
        const related = this.#grounding.relate(typed, state, type, landmark, zone)
        if (related !== DEAD) this.#name(related, { ...entered, link: this.#grounding.foundLink }, landmark, meaning)
      }
    }
    this.#withMissing(this.#grounding.chooseType(node, state.link, zone), entered, zone, (chosen, misfit) =>
      this.#name(chosen, misfit, this.#missing, meaning),
    )
  }

  #mayBeShown(said: Link): boolean {
    return (
      this.#options.clamp?.destinations.some(
        ({ link }) => fits(said, link) || (typeOf(link) === OFFSET && typeOf(said) !== OFFSET),
      ) ?? true
    )
  }

  /** Whether a destination with this landmark and link could still turn out possible, or the demonstrated one. */
  #mayLead(state: State, landmark: Referent, said: Link): boolean {
    if (state.misfit) return true
    const { clamp } = this.#options
    if (clamp) return clamp.destinations.some((shown) => shown.landmark === landmark && fits(said, shown.link))
    if (landmark.place) return typeOf(said) !== OFFSET
    if (said === ON && state.theme !== NOBODY)
      return this.#situation.destinations.at(state.theme, landmark, ON) !== undefined
    return said !== AT && said !== NEAREST
  }

  /** Goes on with each destination that agrees with what has been said of it. */
  #settle(node: number, state: State, onward: Onward): void {
    if (state.landmark === NOBODY) return onward(node, state)
    if (state.theme === NOBODY) {
      return this.#withTheme(node, state, undefined, (chosen, withTheme) => this.#settle(chosen, withTheme, onward))
    }
    const { theme, destinationLink: said } = state
    const { destinations } = this.#situation
    const landmark = this.#referents[state.landmark === ITSELF ? theme : state.landmark]
    if (state.landmark !== ITSELF && landmark.object === theme) return
    const shown = this.#options.clamp?.destinations.filter((one) => one.landmark === landmark && fits(said, one.link))
    for (const link of shown?.map((one) => one.link) ?? destinations.linksTo(landmark, said)) {
      const aimed = this.#grounding.aim(node, theme, landmark, said, link)
      const destination = aimed === DEAD ? undefined : destinations.at(theme, landmark, link)
      const landed = destination ? this.#grounding.land(aimed, theme, destination) : DEAD
      if (landed === DEAD) continue
      onward(landed, {
        ...state,
        destination,
        destinationLink: UNSAID,
        landmark: NOBODY,
        head: NOBODY,
        headMentioned: 0,
      })
    }
    if (state.landmark === ITSELF) this.#withMissing(node, state, DESTINATION, onward)
  }

  /** Finishes the part that is under way, and begins another. */
  #nextPart(node: number, state: State, part: number, onward: Onward): void {
    const { zone, parts } = state
    if (zone === THEME_LINK || zone === LANDMARK_LINK) return
    const context = 4 * this.#gripOf(state) + ((parts >> THEME_PART) & 3)
    const chosen = this.#beam.choose(this.#step(node, state, NEXT_PART), factorOf(PART, context, parts & 7, part))
    const closed = this.#grounding.complete(chosen, state, false)
    const finished = closed === DEAD ? undefined : endOfDestination(state)
    if (!finished) return
    const begin: Onward = (next, settled) =>
      onward(next, {
        ...withoutEntity(settled),
        zone: COMMAND,
        slot: Slot.none,
        afterGap: 0,
        parts: parts | (1 << part),
        head: NOBODY,
        headMentioned: 0,
      })
    if (state.theme === NOBODY) begin(closed, finished)
    else this.#settle(closed, finished, begin)
  }

  #end(node: number, state: State, endings: Ending[]): void {
    const grip = this.#gripOf(state)
    const isSetDown = hasDestination(grip) && !hasPart(state, DESTINATION_PART)
    if ((isSetDown && grip !== PUT) || (hasPart(state, SECOND_HALF) && !hasPart(state, FIRST_HALF))) return
    const finish: Onward = (settled, complete) => {
      let { destination } = complete
      if (isSetDown && !complete.misfit) {
        destination = this.#situation.destinations.beneath(complete.theme)
        if (!destination || this.#options.clamp?.destinations.includes(destination) === false) return
        settled = this.#grounding.land(settled, complete.theme, destination)
      }
      const last = this.#beam.step(settled, FIXED, 1)
      if (last === DEAD) return
      this.#beam.keepNear(last, complete)
      endings.push({ node: last, state: { ...complete, destination } })
    }
    this.#nextPart(node, state, END, (next, ended) =>
      this.#withTheme(next, ended, undefined, (chosen, withTheme) => this.#settle(chosen, withTheme, finish)),
    )
  }
}

/** A destination that ends with no landmark is an offset from the theme itself, or else is no destination. */
function endOfDestination(state: State): State | undefined {
  if (state.zone !== DESTINATION_LINK) return state
  if (typeOf(state.link) !== OFFSET) return undefined
  return state.misfit ? state : { ...state, landmark: ITSELF, destinationLink: state.link }
}

function startState(action: number): State {
  return {
    zone: COMMAND,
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

function withoutEntity(state: State): State {
  return { ...state, current: NOBODY, mentioned: 0, extremes: 0, link: UNSAID }
}

/** Builds the sentence's derivations in `beam.lattice`, and gives the nodes where they end. */
export function parse(
  grammar: Grammar,
  beam: Beam,
  utterance: Utterance,
  situation: Situation,
  options: ParseOptions,
): Ending[] {
  return new Parser(grammar, beam, situation, options).parse(utterance)
}
