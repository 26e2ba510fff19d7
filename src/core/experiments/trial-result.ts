import { z } from 'zod'
import { MEASURE_NAMES, type Judgement } from '../evaluation/judge.ts'
import { TAGS } from '../example.ts'
import type { Reading } from '../learners/learner.ts'
import { METHOD_NAMES } from '../learners/methods.ts'
import { VARIANTS } from './variants.ts'

const creditSchema = z.object({
  group: z.string(),
  tallies: z.partialRecord(z.enum(MEASURE_NAMES), z.tuple([z.number(), z.number()])),
  confidence: z.number().optional(),
})

const namesOf = (variants: { name: string }[]): string => variants.map(({ name }) => name).join()

/** One method on one split, as projects store it. */
export const trialResultSchema = z
  .object({
    method: z.enum(METHOD_NAMES),
    repeat: z.int(),
    fold: z.int(),
    /** Null for the whole training set. */
    size: z.int().nullable(),
    trainingSentences: z.int(),
    /** Why nothing was learned. Every test sentence then counts as unanswered. */
    refusal: z.string().optional(),
    /** The first fault of Groundwork's own that the trial met. */
    fault: z.string().optional(),
    model: z
      .object({
        rules: z.int(),
        words: z.int(),
        learnSeconds: z.number(),
        readSeconds: z.number(),
        conceptScores: z.array(
          z.object({
            space: z.string(),
            truth: z.string(),
            homogeneity: z.number(),
            completeness: z.number(),
            v: z.number(),
          }),
        ),
      })
      .optional(),
    variants: z.array(
      z.object({
        name: z.string(),
        credits: z.array(creditSchema),
        tagCounts: z.array(z.object({ gold: z.enum(TAGS), given: z.enum(TAGS).nullable(), words: z.int() })),
      }),
    ),
  })
  .refine(({ method, variants }) => namesOf(variants) === namesOf(VARIANTS[method]), { path: ['variants'] })

export type TrialResult = z.infer<typeof trialResultSchema>

/** A sentence that lost credit. */
export interface Failure<ExampleReference> extends Pick<Judgement, 'reasons' | 'tags'> {
  variant: string
  example: ExampleReference
  /** Its place among the example's sentences. */
  sentence: number
  reading: Reading
}
