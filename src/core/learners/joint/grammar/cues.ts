import { isAttribute, Slot, type Meaning } from '../meanings.ts'
import { RARE, type Word } from './lexicon.ts'

/** The words round a position that may bear on its reading, as offsets from it. */
const WINDOWS = [[0], [-1], [1], [-1, 0], [0, 1], [-1, 0, 1], [-2], [-3, -2], [2]]
/** The windows that cover each word, pair and triple of the sentence once. */
const RUNS = [0, 4, 5]
/** How many words before and after a name may tell where the destination lies from the thing named. */
const REACH = 8

/** A cue is a few words, and where they stand. Rare words all look alike, as unknown words will. */
export interface Cues {
  /** For each word; then for the sentence as a whole; then for each name. */
  groups: string[][]
  /** What each run of words for an attribute names. */
  names: Meaning[]
}

export function usualAttribute({ senses, counts, frequency }: Word): Meaning | undefined {
  return senses.find((sense) => isAttribute(sense) && frequency > 0 && counts[sense.index] > frequency / 2)
}

/** Stands for any name, and cannot be a word. Names as cues would only memorise the demonstrations. */
const NAME = 'a name'
const NAME_PRIOR = 0.1
const isName = (meaning: Meaning | undefined): boolean => meaning?.slot === Slot.shape && meaning.prior < NAME_PRIOR

export function cuesOf(words: Word[]): Cues {
  const attributes = words.map(usualAttribute)
  const keys = words.map(({ key, frequency }, at) => {
    if (isName(attributes[at])) return NAME
    return frequency > RARE ? key : ''
  })
  const atWords = keys.map((_, at) =>
    WINDOWS.map((offsets) => offsets.map((offset) => `${offset}:${keys[at + offset] ?? ' '}`).join(' ')),
  )
  const overall = new Set(atWords.flatMap((cues) => RUNS.map((window) => cues[window])))
  const beside = (start: number, step: number): string[] => {
    const cues: string[] = []
    for (let away = 0, at = start; away < REACH && at in keys && !attributes[at]; away++, at += step) {
      cues.push(`${step}* ${keys[at]}`, `${step}* ${keys[at]} ${keys[at + step] ?? ' '}`)
      if (away < 3) cues.push(`${step}near ${keys[at]}`)
    }
    return cues
  }
  const names: Meaning[] = []
  const atNames: string[][] = []
  attributes.forEach((name, at) => {
    if (!name || attributes[at - 1] === name) return
    let end = at
    while (attributes[end] === name) end++
    const isLast = attributes.slice(end).every((later) => !later)
    atNames.push([
      ...new Set([`name ${Math.min(names.length, 3)} ${isLast}`, ...beside(at - 1, -1), ...beside(end, 1)]),
    ])
    names.push(name)
  })
  return { groups: [...atWords, [...overall], ...atNames], names }
}
