import { munkres } from 'munkres'
import { TAGS, type Tag, type TaggedWord } from '../example.ts'
import type { ReadWord } from '../learners/learner.ts'
import { letterSpans, type Case, type LetterSpan } from './case.ts'

/** Treebank tags do not tell direction or distance from relation. */
export const scoredTag = (tag: Tag): Tag => (tag === 'direction' || tag === 'distance' ? 'relation' : tag)

export const SCORED_TAGS = TAGS.filter((tag) => scoredTag(tag) === tag)

/** A gold word's tag, then the tag that it was given, if any. */
export type TagPair = [Tag, Tag | null]

/** For each gold word, the read word that holds its first letter. */
function alignWords(gold: TaggedWord[], read: ReadWord[] = []): (ReadWord | undefined)[] {
  const spansOf = (words: TaggedWord[]): LetterSpan[] => letterSpans(words.map(({ text }) => text))
  const readSpans = spansOf(read)
  return spansOf(gold).map(([start]) => read[readSpans.findIndex(([, end]) => start < end)])
}

export function pairTags(gold: TaggedWord[], read: ReadWord[] | undefined, unseenAsFunction: boolean): TagPair[] {
  return alignWords(gold, read).map((word, index) => [
    scoredTag(gold[index].tag),
    word ? (unseenAsFunction && word.unknown ? 'function' : scoredTag(word.tag)) : null,
  ])
}

/** How many words had this gold tag and were given that one. */
export interface TagCount {
  gold: Tag
  given: Tag | null
  words: number
}

export const wordsTagged = (counts: TagCount[], [gold, given]: TagPair): number =>
  counts.find((count) => count.gold === gold && count.given === given)?.words ?? 0

/** The confusion between tags: one count for each pair that occurs. */
export function sumTagCounts(counts: TagCount[]): TagCount[] {
  return Array.from(Map.groupBy(counts, ({ gold, given }) => `${gold} ${given}`).values(), (same) => ({
    ...same[0],
    words: same.reduce((sum, { words }) => sum + words, 0),
  }))
}

/**
 * For a method that only clusters words (`meaning`): each cluster takes the gold tag that scores best on these cases.
 * That rewards small clusters. With `oneToOne`, as in the paper, no two take the same tag, and the rest are function words.
 */
export function withBestTags(cases: Case[], { oneToOne = false } = {}): Case[] {
  const votes = new Map<string, number[]>()
  for (const { sentence, reading } of cases) {
    const gold = sentence.words ?? []
    alignWords(gold, reading.words).forEach((word, index) => {
      if (word?.meaning === undefined) return
      const counts = votes.get(word.meaning) ?? SCORED_TAGS.map(() => 0)
      counts[SCORED_TAGS.indexOf(scoredTag(gold[index].tag))]++
      votes.set(word.meaning, counts)
    })
  }
  const rows = [...votes.values()]
  const choices = new Map(
    oneToOne
      ? munkres(rows.map((counts) => counts.map((count) => -count)))
      : rows.map((counts, row) => [row, counts.indexOf(Math.max(...counts))]),
  )
  const tags = new Map([...votes.keys()].map((cluster, row) => [cluster, SCORED_TAGS[choices.get(row) ?? -1]]))
  const retag = (word: ReadWord): ReadWord =>
    word.meaning === undefined ? word : { ...word, tag: tags.get(word.meaning) ?? 'function' }
  return cases.map((each) => ({ ...each, reading: { ...each.reading, words: each.reading.words?.map(retag) } }))
}
