import { z } from 'zod'
import type { Concepts } from '../../concepts/concepts.ts'
import { conceptSpacesSchema } from '../../concepts/schema.ts'
import { FAMILIES, sizeOf } from './grammar/factors.ts'
import { Grammar } from './grammar/grammar.ts'
import { Meanings } from './meanings.ts'

/** The non-zero cells of a row, as [index, value]. Indexes count along the saved list of names, or along a family. */
const cells = z.array(z.tuple([z.int().nonnegative(), z.number()]))
type Cells = z.infer<typeof cells>

export const savedSchema = z.object({
  version: z.literal(1),
  spaces: conceptSpacesSchema,
  headFinal: z.boolean(),
  rulings: z.array(z.object({ word: z.string(), meaning: z.string(), verdict: z.enum(['pin', 'forbid']) })),
  sentences: z.object({ used: z.number(), skipped: z.number() }),
  columns: z.array(z.string()),
  words: z.array(
    z.object({
      key: z.string(),
      frequency: z.number().nonnegative(),
      counts: cells,
      bond: z.object({ key: z.string(), side: z.number() }).optional(),
    }),
  ),
  cues: z.array(z.tuple([z.string(), cells])),
  families: z.array(z.object({ name: z.string(), counts: cells, refinements: cells })),
  builtOn: z.array(z.object({ id: z.string(), seen: z.number(), expected: z.number() })),
})

export type Saved = z.infer<typeof savedSchema>

const LEAST_COUNT = 1e-4
const LEAST_WEIGHT = 0.005

function cellsOf(row: Float32Array | Float64Array, least: number): Cells {
  const found: Cells = []
  row.forEach((value, index) => {
    if (Math.abs(value) >= least) found.push([index, Number(value.toPrecision(4))])
  })
  return found
}

export function save(grammar: Grammar): Saved {
  const { meanings, lexicon, context, factors, headFinal, sentences } = grammar
  return {
    version: 1,
    spaces: meanings.concepts.spaces,
    headFinal,
    rulings: lexicon.rulings,
    sentences,
    columns: context.columnNames,
    words: [...lexicon.words.values()].map(({ key, frequency, counts, bond }) => ({
      key,
      frequency,
      counts: cellsOf(counts, LEAST_COUNT),
      ...(bond && { bond }),
    })),
    cues: [...context.rows]
      .map(([cue, row]): [string, Cells] => [cue, cellsOf(row, LEAST_WEIGHT)])
      .filter(([, row]) => row.length > 0),
    families: FAMILIES.map((family) => {
      const range = [family.offset, family.offset + sizeOf(family)]
      return {
        name: family.name,
        counts: cellsOf(factors.counts.subarray(...range), LEAST_COUNT),
        refinements: cellsOf(factors.refinements.subarray(...range), LEAST_WEIGHT),
      }
    }),
    builtOn: meanings.all.map(({ name, index }) => ({ id: name, ...grammar.builtOn[index] })),
  }
}

/** `concepts` are the saved ones, or those with more added. */
export function restore(saved: Saved, concepts: Concepts): Grammar {
  const grammar = new Grammar(new Meanings(concepts), saved.headFinal, saved.rulings)
  const { meanings, lexicon, context, factors } = grammar
  const columns = saved.columns.map((name) => context.columnNames.indexOf(name))
  for (const { key, frequency, counts, bond } of saved.words) {
    const word = Object.assign(lexicon.add(key), { frequency, bond })
    for (const [column, count] of counts) word.counts[columns[column]] = count
  }
  for (const [cue, weights] of saved.cues) {
    const row = context.add(cue)
    for (const [column, weight] of weights) row[columns[column]] = weight
  }
  for (const family of FAMILIES) {
    const { counts = [], refinements = [] } = saved.families.find(({ name }) => name === family.name) ?? {}
    for (const [cell, count] of counts) factors.counts[family.offset + cell] = count
    for (const [cell, weight] of refinements) factors.refinements[family.offset + cell] = weight
  }
  for (const { id, seen, expected } of saved.builtOn) {
    const meaning = meanings.find(id)
    if (meaning) grammar.builtOn[meaning.index] = { seen, expected }
  }
  grammar.sentences = { ...saved.sentences }
  grammar.settle()
  return grammar
}
