import { indexesOf } from '../indexes.ts'
import { SLOTS } from '../meanings.ts'
import { MAX_NEIGHBOURS } from '../world/destinations.ts'
import { LINK_TYPES, MAX_LINK_CLUSTERS } from '../world/link.ts'
import { KINDS, STANDINGS } from '../world/referents.ts'
import { RANKS } from '../world/rivals.ts'
import { GRIPS } from './actions.ts'
import { PARTS, STEPS, ZONES } from './state.ts'

/**
 * A table of choices that a derivation makes, by context and detail. A context with few counts for one detail
 * falls back on its counts over all details.
 */
export interface Family {
  name: string
  offset: number
  contexts: number
  details: number
  choices: number
  /** A constant in place of a probability from counts: such a family is only ever refined. */
  constant?: number
}

export const FAMILIES: Family[] = []
let size = 0

function family(name: string, [contexts, details, choices]: number[], constant?: number): Family {
  const added = { name, offset: size, contexts, details, choices, constant }
  FAMILIES.push(added)
  size += contexts * details * choices
  return added
}

const CONTESTS = ['extreme', 'onPlace', 'atPlace', 'nearestPlace', 'nearestThing'] as const
export const Contest = indexesOf(CONTESTS)
const OFFSET_USES = ['fromItself', 'toLandmark', 'modifier', 'secondRelation'] as const
export const OffsetUse = indexesOf(OFFSET_USES)

/** Zone and whether function words came last; the last slot. */
export const STEP = family('step', [ZONES.length * 2, SLOTS.length, STEPS.length])
/** Grip, and whether theme and destination are begun; which halves of the action are said. */
export const PART = family('part', [GRIPS.length * 4, 8, PARTS.length])
/** The referent's kind, with one more for mixed stacks; the last slot. */
export const ENTITY_SLOT = family('entity slot', [KINDS.length + 1, SLOTS.length, SLOTS.length])
/** Zone; the last slot. Choosing no slot opens a link with no relation word. */
export const LINK_SLOT = family('link slot', [ZONES.length, SLOTS.length, SLOTS.length])
/** Link type; zone. */
export const LANDMARK_STANDING = family('landmark', [LINK_TYPES.length, ZONES.length, STANDINGS.length])
export const THEME_STANDING = family('theme', [1, GRIPS.length, STANDINGS.length], 1)
/** Zone; whether it was said. */
export const LINK_TYPE = family('link type', [ZONES.length, 2, LINK_TYPES.length])
/** Contest; the choice is the rank, and how close the thing is to the place. */
export const RANK = family('rank', [CONTESTS.length, 1, RANKS.length * 3])
/** Whether it was said; the offset's use. */
export const DIRECTION = family('direction', [2, OFFSET_USES.length, MAX_LINK_CLUSTERS + 1])
export const DISTANCE = family('distance', [2, OFFSET_USES.length, MAX_LINK_CLUSTERS + 1])
/** Link type; the choice is the table or an object. */
export const LANDING = family('landing', [LINK_TYPES.length, 1, 2])
export const CROWDING = family('crowding', [1, OFFSET_USES.length, MAX_NEIGHBOURS + 1], 1)
/** Whether its direction was said. It is another thing, or one that has the destination midway, or the first again. */
export const SECOND_LANDMARK = family('second landmark', [1, 2, 3], 1)
/** Standing; whether it has a head word; how many of its colours or sides went unsaid. */
export const UNSAID_PROPERTIES = family('unsaid', [STANDINGS.length, 2, 3])
/** Zone; whether a modifier follows; whether the words so far fit something else too. */
export const AMBIGUITY = family('ambiguity', [ZONES.length, 2, 2], 1)
/** Zone. The first thing spoken of that is not there, and each one after it. */
export const FIRST_MISSING = family('first missing', [ZONES.length, 1, 1], 0.002)
export const FURTHER_MISSING = family('further missing', [ZONES.length, 1, 1], 0.2)
/** Whether it is the first word of what is missing; whether anything in the scene has that word's meaning. */
export const MISSING_ATTRIBUTE = family('missing attribute', [1, 2, 2], 0.4)
export const MISSING_GEOMETRY = family('missing geometry', [1, 2, 2], 0.1)
/** A direction takes over from a bare relation. */
export const TAKE_OVER = family('take over', [1, 1, 1], 0.5)
/** Zone. A link with no word for its relation would serve for any relation, so it must not come cheap. */
export const WORDLESS_LINK = family('wordless link', [ZONES.length, 1, 1], 0.1)
/** Likewise a command with no word for its action. */
export const WORDLESS_ACTION = family('wordless action', [1, 1, 1], 0.1)

export const FACTOR_COUNT = size

export function factorOf(
  { offset, details, choices }: Family,
  context: number,
  detail: number,
  choice: number,
): number {
  return offset + (context * details + detail) * choices + choice
}

export const sizeOf = ({ contexts, details, choices }: Family): number => contexts * details * choices

/** The choice that a factor stands for, if it belongs to the family. */
export function choiceIn(table: Family, factor: number): number | undefined {
  const cell = factor - table.offset
  return cell >= 0 && cell < sizeOf(table) ? cell % table.choices : undefined
}

/** Pseudo-counts: of a uniform choice within a context, and of the context's own distribution within a detail. */
const CONTEXT_SMOOTHING = 0.5
const DETAIL_SMOOTHING = 2

/** The weights of the grammar's choices: a probability from expected counts, times exp(refinement). */
export class Factors {
  counts: Float64Array = new Float64Array(FACTOR_COUNT)
  readonly probabilities = new Float64Array(FACTOR_COUNT)
  readonly refinements = new Float64Array(FACTOR_COUNT)
  readonly weights = new Float64Array(FACTOR_COUNT)

  /** A `firmness` under 1 flattens the probabilities and `floor` bounds them, so that early counts shut nothing out. */
  estimate(firmness: number, floor: number): void {
    for (const table of FAMILIES) {
      for (let context = 0; context < table.contexts; context++) this.#estimateContext(table, context, firmness, floor)
    }
    for (let factor = 0; factor < FACTOR_COUNT; factor++) this.refine(factor, 0)
  }

  refine(factor: number, change: number): void {
    this.refinements[factor] += change
    this.weights[factor] = this.probabilities[factor] * Math.exp(this.refinements[factor])
  }

  #estimateContext(table: Family, context: number, firmness: number, floor: number): void {
    const { details, choices, constant } = table
    const start = factorOf(table, context, 0, 0)
    if (constant !== undefined) {
      this.probabilities.fill(constant, start, start + details * choices)
      return
    }
    const pooled = new Float64Array(choices).fill(CONTEXT_SMOOTHING / choices)
    const totals = new Float64Array(details)
    for (let cell = 0; cell < details * choices; cell++) {
      pooled[cell % choices] += this.counts[start + cell]
      totals[Math.floor(cell / choices)] += this.counts[start + cell]
    }
    const pooledTotal = totals.reduce((sum, total) => sum + total, CONTEXT_SMOOTHING)
    for (let cell = 0; cell < details * choices; cell++) {
      const prior = (DETAIL_SMOOTHING * pooled[cell % choices]) / pooledTotal
      const probability = (this.counts[start + cell] + prior) / (totals[Math.floor(cell / choices)] + DETAIL_SMOOTHING)
      this.probabilities[start + cell] = Math.max(floor, probability ** firmness)
    }
  }
}
