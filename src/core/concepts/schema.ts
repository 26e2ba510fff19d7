import { z } from 'zod'
import { TAGS } from '../example.ts'
import { LIMITS } from '../limits.ts'
import type { ConceptSpace } from './concept.ts'

const vector = z.array(z.number())

export const countSchema = z.int().min(0).max(LIMITS.magnitude)

export const conceptSchema = z.object({
  id: z.string(),
  space: z.string(),
  tag: z.enum(TAGS),
  count: countSchema,
  mean: vector.optional(),
  category: z.string().optional(),
  actions: z.array(z.string()).optional(),
  grip: z.object({ before: z.boolean(), after: z.boolean() }).optional(),
})

const mixtureSchema = z
  .object({ weights: vector, means: z.array(vector).min(1), covariances: z.array(vector) })
  .refine(
    ({ means, covariances }) =>
      means.every(({ length }) => length === means[0].length) &&
      covariances.every(({ length }) => length === means[0]?.length ** 2),
    "a mixture's means and covariances must have the same axes",
  )

export const conceptSpacesSchema: z.ZodType<ConceptSpace[]> = z.array(
  z
    .object({
      name: z.string(),
      tag: z.enum(TAGS),
      concepts: z.array(conceptSchema),
      mixture: mixtureSchema.optional(),
      foldedFrom: z.int().min(1).max(LIMITS.featureLength).optional(),
      curve: z.array(z.object({ components: z.number(), bic: z.number() })).optional(),
      sample: z.array(z.object({ point: vector, concept: z.number() })).optional(),
    })
    .refine(
      ({ concepts, mixture }) =>
        !mixture ||
        [mixture.weights, mixture.means, mixture.covariances].every((part) => part.length === concepts.length),
      'a mixture needs one component for each concept',
    ),
)
