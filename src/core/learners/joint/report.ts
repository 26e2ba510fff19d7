import type { GrammarRule, LexiconEntry, ModelReport } from '../learner.ts'
import { ENTITY_SLOT, factorOf, LINK_SLOT, PART, STEP, type Family } from './grammar/factors.ts'
import { GRIPS } from './grammar/actions.ts'
import type { Grammar } from './grammar/grammar.ts'
import type { Lexicon, Word } from './grammar/lexicon.ts'
import { PARTS, STEPS, ZONES } from './grammar/state.ts'
import { SLOTS } from './meanings.ts'
import { KINDS } from './world/referents.ts'

const LEAST_SHOWN = 0.03
const LEAST_RULE_USES = 1

const inWords = (name: string): string => name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)

function entriesOf(lexicon: Lexicon, word: Word): LexiconEntry[] {
  const counts = new Map<string, number>()
  word.counts.forEach((count, column) => {
    const meaning = lexicon.meaningOf(column)
    if (word.probabilities[column] > 0) counts.set(meaning, (counts.get(meaning) ?? 0) + count)
  })
  const total = [...counts.values()].reduce((a, b) => a + b, 0)
  return [...counts]
    .map(([meaning, count]) => ({ word: word.key, meaning, probability: count / total, count }))
    .filter(({ probability }) => probability >= LEAST_SHOWN)
    .sort((a, b) => b.count - a.count)
}

/** A family's choices as rules, with its details and any contexts of the same name pooled. */
function rulesOf(
  counts: Float64Array,
  family: Family,
  leftOf: (context: number, detail: number) => string,
  choices: readonly string[],
): GrammarRule[] {
  const pooled = new Map<string, number[]>()
  for (let context = 0; context < family.contexts; context++) {
    for (let detail = 0; detail < family.details; detail++) {
      const left = leftOf(context, detail)
      const sums = pooled.get(left)
      const start = factorOf(family, context, detail, 0)
      pooled.set(
        left,
        choices.map((_, choice) => (sums?.[choice] ?? 0) + counts[start + choice]),
      )
    }
  }
  return [...pooled].flatMap(([left, sums]) => {
    const total = sums.reduce((a, b) => a + b)
    return choices
      .map((choice, index) => ({ left: inWords(left), right: [inWords(choice)], probability: sums[index] / total }))
      .filter(({ probability }) => probability >= LEAST_SHOWN / 3 && probability * total >= LEAST_RULE_USES)
      .sort((a, b) => b.probability - a.probability)
  })
}

export function reportOf({ meanings, lexicon, factors: { counts }, sentences }: Grammar): ModelReport {
  const after = (phrase: string, slot: number): string =>
    slot ? `${phrase}, after ${SLOTS[slot]}` : `${phrase}, first`
  const command = (context: number, actionParts: number): string => {
    const said = PARTS.filter((_, part) => (((context % 4) << 3) | actionParts) & (1 << part))
    return `${GRIPS[context >> 2]} command, ${said.length > 0 ? `after ${said.join(' and ')}` : 'first'}`
  }
  const words = [...lexicon.words.values()].sort((a, b) => b.frequency - a.frequency)
  return {
    spaces: meanings.concepts.spaces,
    concepts: meanings.concepts.all,
    lexicon: words.flatMap((word) => entriesOf(lexicon, word)),
    rules: [
      ...rulesOf(counts, PART, command, PARTS),
      ...rulesOf(counts, STEP, (context) => `in ${ZONES[context >> 1]}`, STEPS),
      ...rulesOf(counts, ENTITY_SLOT, (kind, slot) => after(KINDS[kind] ?? 'stack', slot), SLOTS),
      ...rulesOf(counts, LINK_SLOT, (zone, slot) => after(ZONES[zone], slot), ['landmark', ...SLOTS.slice(1)]),
    ],
    sentences,
  }
}
