import { Grip, gripOf, hasDestination, partNamedBy, possibleThemes } from '../grammar/actions.ts'
import type { Utterance } from '../grammar/context.ts'
import { factorOf, WORDLESS_ACTION } from '../grammar/factors.ts'
import type { Grammar } from '../grammar/grammar.ts'
import { Gap } from '../grammar/lexicon.ts'
import {
  actionPartsOf,
  hasPart,
  isEntityZone,
  isLinkZone,
  NOBODY,
  Part,
  startState,
  Step,
  Zone,
  type State,
} from '../grammar/state.ts'
import { describesEntity, Slot, type Meaning } from '../meanings.ts'
import type { Situation } from '../world/situation.ts'
import { DEAD, type Beam } from './beam.ts'
import { sayProperty } from './entity-words.ts'
import { land, settle } from './landing.ts'
import { FIXED } from './lattice.ts'
import { gripIn, takeStep, type Onward, type ParseOptions, type Parsing } from './parsing.ts'
import { nextPart } from './parts.ts'
import { withMissing, withTheme } from './referents.ts'
import { sayRelation } from './relation-words.ts'

/** A complete derivation stops here. */
export interface Ending {
  node: number
  state: State
}

/** Where a function word would stand. */
function gapOf({ zone, slot, parts }: State): number {
  if (zone === Zone.command) {
    if (slot === Slot.none) return Gap.start
    return parts >> Part.theme ? Gap.afterLaterAction : Gap.afterAction
  }
  if (isEntityZone(zone)) return slot === Slot.colour ? Gap.afterColour : Gap.afterEntity
  if (slot === Slot.distance) return Gap.afterDistance
  return isLinkZone(zone) ? Gap.inLink : Gap.afterLink
}

function sayAction(parsing: Parsing, node: number, state: State, meaning: Meaning): void {
  const { beam, grammar } = parsing
  const part = partNamedBy(meaning, grammar.meanings.all[state.action])
  if (part === NOBODY) return
  if (part !== Part.action) node = beam.trail(node, meaning.index)
  if (state.slot === Slot.action && state.link === part && !state.afterGap) {
    beam.arrive(takeStep(parsing, node, state, Step.samePhrase), state)
  }
  // An action is always true, so it would soak up any word if it could be said again and again.
  if (hasPart(state, part) || hasPart(state, Part.action) || (part === Part.action && actionPartsOf(state))) return
  // Where there is only one action, nothing in the world can point to its words: they are sought at either end.
  const isMidway = hasPart(state, Part.theme) !== hasPart(state, Part.destination)
  if (meaning.prior === 1 && isMidway && hasDestination(gripOf(meaning))) return
  // Outside any phrase, `link` is free to remember which part of the action is being said.
  nextPart(parsing, node, state, part, (next, begun) => beam.arrive(next, { ...begun, slot: Slot.action, link: part }))
}

function end(parsing: Parsing, node: number, state: State, endings: Ending[]): void {
  const { beam, clamp, destinations, world } = parsing
  const grip = gripIn(parsing, state)
  const isSetDown = hasDestination(grip) && !hasPart(state, Part.destination)
  if (isSetDown && grip !== Grip.put) return
  if (hasPart(state, Part.secondHalfOfAction) && !hasPart(state, Part.firstHalfOfAction)) return
  if (!actionPartsOf(state)) node = beam.choose(node, factorOf(WORDLESS_ACTION, 0, 0, 0))
  const finish: Onward = (settled, complete) => {
    let { destination } = complete
    if (isSetDown && !complete.misfit) {
      destination = destinations.beneath(complete.theme)
      if (!destination || clamp?.destinations.includes(destination) === false) return
      settled = land(parsing, settled, complete.theme, destination)
    }
    const last = beam.step(settled, FIXED, 1)
    if (last === DEAD) return
    beam.keepNear(last, complete)
    endings.push({ node: last, state: { ...complete, destination } })
  }
  nextPart(parsing, node, state, Part.end, (next, ended) => {
    if (ended.theme !== NOBODY) return finish(next, ended)
    // Only what is in the gripper, or is alone on the table, can go without saying.
    if (world.held < 0 && world.scene.objects.length > 1) return withMissing(parsing, next, ended, Zone.theme, finish)
    withTheme(parsing, next, ended, undefined, (chosen, implied) => settle(parsing, chosen, implied, finish))
  })
}

/**
 * Reads a sentence head first, summing over its trees and over what each noun phrase refers to.
 * Builds the derivations in `beam.lattice`, and gives the nodes where they end.
 *
 *   command     -> action words, theme and destination, in any order
 *   entity      -> words true of its referent, then modifiers
 *   modifier    -> relation words, a landmark entity, relation words
 *   destination -> relation words, a landmark entity unless it is an offset from the theme, relation words, modifiers
 *
 * Function words may stand anywhere. A modifier attaches to the entity before it, or to the head of its part.
 */
export function parse(
  grammar: Grammar,
  beam: Beam,
  utterance: Utterance,
  { world, rivals, destinations }: Situation,
  { limits, clamp, absent, onWord }: ParseOptions,
): Ending[] {
  const { meanings } = grammar
  const themes = clamp
    ? new Map([[clamp.action.index, [world.referents[clamp.theme]]]])
    : possibleThemes(meanings, world)
  const parsing: Parsing = { grammar, beam, world, rivals, destinations, clamp, absent, themes }
  beam.start(utterance, limits)
  for (const action of themes.keys()) beam.arrive(0, startState(action), meanings.all[action].prior)
  let items = beam.advance()
  for (const { senses } of utterance.words) {
    for (const { node, state } of items) {
      const passed = takeStep(parsing, beam.read(node, meanings.all.length + gapOf(state)), state, Step.functionWord)
      if (passed !== DEAD) beam.arrive(passed, state.afterGap ? state : { ...state, afterGap: 1 })
      for (const meaning of senses) {
        const said = beam.read(node, meaning.index)
        if (said === DEAD) continue
        if (meaning.slot === Slot.action) sayAction(parsing, said, state, meaning)
        else if (describesEntity(meaning)) sayProperty(parsing, said, state, meaning)
        else sayRelation(parsing, said, state, meaning)
      }
    }
    items = beam.advance()
    onWord?.(items)
  }
  const endings: Ending[] = []
  for (const { node, state } of items) end(parsing, node, state, endings)
  return endings
}
