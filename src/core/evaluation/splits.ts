import { InputError } from '../errors.ts'
import type { Example } from '../example.ts'
import { seededRandom, shuffled, type Random } from '../random.ts'

export interface SplitSettings {
  folds: number
  repeats: number
  /** Training sizes in sentences, tried besides the whole training set. One that some fold cannot fill is left out. */
  sizes: number[]
  seed: number
}

export interface Split {
  repeat: number
  fold: number
  /** Null for the whole training set. */
  size: number | null
  train: Example[]
  test: Example[]
}

const DEALS = 20

/** An example with no group is a group of its own. */
export const groupOf = ({ id, group }: Example): string => (group === undefined ? `example ${id}` : `group ${group}`)

export const countSentences = (examples: Example[]): number =>
  examples.reduce((count, { sentences }) => count + sentences.length, 0)

/**
 * Within a fold every size has the same test set, and each training set holds the smaller ones.
 * A `fixedTest` set takes the place of the folds.
 */
export function makeSplits(
  examples: Example[],
  { folds, repeats, sizes, seed }: SplitSettings,
  fixedTest?: Example[],
): Split[] {
  if (![repeats, ...sizes].every((count) => Number.isInteger(count) && count > 0)) {
    throw new InputError('Repeats and training sizes must be whole numbers, 1 or more.')
  }
  const random = seededRandom(seed)
  const wholes = Array.from({ length: repeats }, (_, repeat) =>
    (fixedTest ? [{ train: examples, test: fixedTest }] : crossValidation(random, examples, folds)).map(
      (sets, fold) => ({ split: { repeat, fold, size: null, ...sets }, order: shuffled(random, sets.train) }),
    ),
  ).flat()
  const most = Math.min(...wholes.map(({ order }) => countSentences(order)))
  const usable = [...new Set(sizes)].filter((size) => size <= most).sort((a, b) => a - b)
  return wholes.flatMap(({ split, order }) => [
    ...usable.map((size) => ({ ...split, size, train: firstSentences(order, size) })),
    split,
  ])
}

function crossValidation(random: Random, examples: Example[], folds: number): Pick<Split, 'train' | 'test'>[] {
  const groups = [...Map.groupBy(examples, groupOf).values()].filter((group) => countSentences(group) > 0)
  if (!Number.isInteger(folds) || folds < 2)
    throw new InputError('Cross-validation needs a whole number of folds, 2 or more.')
  if (groups.length < folds) {
    throw new InputError(
      `${folds} folds need ${folds} groups with sentences, but there are ${groups.length}. Use fewer folds or more data.`,
    )
  }
  return dealFolds(random, groups, folds).map((held) => {
    const tested = new Set(held)
    return {
      train: examples.filter((example) => !tested.has(example)),
      test: examples.filter((example) => tested.has(example)),
    }
  })
}

/** Each group goes to the lightest fold so far. Of several shuffles, the one with the lightest heaviest fold wins. */
function dealFolds(random: Random, groups: Example[][], folds: number): Example[][] {
  const deals = Array.from({ length: DEALS }, () => {
    const hands = Array.from({ length: folds }, (): Example[][] => [])
    const loads = hands.map(() => 0)
    for (const group of shuffled(random, groups)) {
      const lightest = loads.indexOf(Math.min(...loads))
      hands[lightest].push(group)
      loads[lightest] += countSentences(group)
    }
    return { hands, heaviest: Math.max(...loads) }
  })
  return deals.reduce((best, deal) => (deal.heaviest < best.heaviest ? deal : best)).hands.map((hand) => hand.flat())
}

function firstSentences(examples: Example[], size: number): Example[] {
  const taken: Example[] = []
  let wanted = size
  for (const example of examples) {
    if (wanted <= 0) break
    taken.push(
      example.sentences.length > wanted ? { ...example, sentences: example.sentences.slice(0, wanted) } : example,
    )
    wanted -= example.sentences.length
  }
  return taken
}
