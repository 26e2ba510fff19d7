import { GEOMETRY_SPACE } from '../../../concepts/geometry.ts'
import { isAt } from '../../../scene/places.ts'
import { gripOf, partNamedBy } from '../grammar/actions.ts'
import type { Grammar } from '../grammar/grammar.ts'
import { GAPS, type Word } from '../grammar/lexicon.ts'
import { NOBODY } from '../grammar/state.ts'
import { Slot, type Meaning } from '../meanings.ts'
import { distanceOf, fits, OFFSET, typeOf } from '../world/link.ts'
import { TABLE_TOP, type Referent } from '../world/referents.ts'
import type { Demonstration, Lesson } from './lessons.ts'

/** The share of every word that starts on each meaning which co-occurrence cannot reveal, being always at hand. */
const OPEN_SHARE = +(process.env.OS ?? 0.02)
const FUNCTION_SHARE = +(process.env.FS ?? 0.1)
/** Pseudo-counts that pull a rare word's co-occurrence toward chance. */
const SHRINKAGE = 2
const REOPENED_SHARE = +(process.env.RE ?? 0.3)
const REOPENED_USES = 3

/** What a speaker is most likely to mention: the action, the theme, what it is on, and where it goes. */
function salientMeanings({ meanings }: Grammar, { situation, action, theme, destinations }: Demonstration): Meaning[] {
  const { world } = situation
  const nearest = Math.min(...destinations.map(({ link }) => distanceOf(link) || Infinity))
  const isStacked = destinations.some(({ link, support }) => typeOf(link) !== OFFSET && support >= 0)
  const links = destinations.filter(({ link, landmark }) =>
    typeOf(link) === OFFSET ? !isStacked && (landmark.index === theme || distanceOf(link) === nearest) : true,
  )
  const isThemeAt = ({ place, kind }: Referent): boolean =>
    kind !== TABLE_TOP && !!place && isAt(place, world.scene.objects[theme], world.scene.table)
  const referents = [
    ...world.referents.filter(
      (referent) =>
        referent.index === theme ||
        (referent.object === world.supports[theme] && referent.object >= 0) ||
        isThemeAt(referent),
    ),
    ...links.map(({ landmark }) => landmark),
  ]
  return meanings.all.filter((meaning) => {
    if (meaning.slot === Slot.action) return partNamedBy(meaning, action) !== NOBODY
    if (meaning.link > 0) return links.some(({ link }) => fits(meaning.link, link))
    return referents.some(({ properties }) => properties.includes(meaning))
  })
}

/** For each word, how far it raises the chance of each meaning being salient: from 0, no more than chance, to 1. */
function lifts(grammar: Grammar, lessons: Lesson[]): { chance: Float64Array; byWord: Map<Word, Float64Array> } {
  const { length } = grammar.meanings.all
  const chance = new Float64Array(length)
  const tallies = new Map<Word, { lessons: number; together: Float64Array }>()
  for (const [demonstration, described] of Map.groupBy(lessons, (lesson) => lesson.demonstration)) {
    const shown = salientMeanings(grammar, demonstration)
    for (const { index } of shown) chance[index] += described.length / lessons.length
    for (const word of described.flatMap(({ words }) => [...new Set(words)])) {
      let tally = tallies.get(word)
      if (!tally) tallies.set(word, (tally = { lessons: 0, together: new Float64Array(length) }))
      tally.lessons++
      for (const { index } of shown) tally.together[index]++
    }
  }
  const liftsOf = ({ lessons: uses, together }: { lessons: number; together: Float64Array }): Float64Array =>
    together.map((count, at) => Math.max(0, count - chance[at] * uses) / (uses + SHRINKAGE) / (1.05 - chance[at]))
  return { chance, byWord: new Map([...tallies].map(([word, tally]) => [word, liftsOf(tally)])) }
}

/** Seeds the lexicon from co-occurrence. */
export function guessMeanings(grammar: Grammar, lessons: Lesson[]): void {
  const { chance, byWord } = lifts(grammar, lessons)
  for (const [word, lift] of byWord) {
    const shares = grammar.meanings.all.map(({ index, slot }) => {
      const isAlwaysAtHand = slot === Slot.action || slot === Slot.relation || chance[index] > 0.9
      return lift[index] ** 2 + (isAlwaysAtHand ? OPEN_SHARE : 0)
    })
    const total = shares.reduce((sum, share) => sum + share, FUNCTION_SHARE)
    word.counts.fill((word.frequency * FUNCTION_SHARE) / total / GAPS.length)
    shares.forEach((share, column) => (word.counts[column] = (word.frequency * share) / total))
  }
}

/** Gives meanings that early rounds ruled out, or never tried, another chance now that the grammar can test them. */
export function reopenMeanings(grammar: Grammar, lessons: Lesson[]): void {
  for (const [word, lift] of lifts(grammar, lessons).byWord) {
    const unexplained = grammar.lexicon.functionUses(word)
    for (const { index, concept } of grammar.meanings.all) {
      const isGeometry = concept.space === GEOMETRY_SPACE || concept.tag === 'action'
      const doubt = Math.min(word.frequency, unexplained + REOPENED_USES)
      word.counts[index] +=
        word.frequency * REOPENED_SHARE * lift[index] ** 2 + (isGeometry ? doubt * +(process.env.RG ?? 0.02) : 0)
    }
  }
}

/** For a few new lessons, in which nothing can stand out from chance: any word may mean anything salient. */
export function openSalientMeanings(grammar: Grammar, lessons: Lesson[]): void {
  for (const { words, demonstration } of lessons) {
    const shown = salientMeanings(grammar, demonstration)
    for (const word of words) {
      for (const { index } of shown) word.counts[index] += 1 / shown.length
    }
  }
}
