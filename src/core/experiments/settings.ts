import { z } from 'zod'
import { METHOD_NAMES } from '../learners/methods.ts'
import { LIMITS } from './presets.ts'

const distinct = <Item>(items: Item[]): Item[] => [...new Set(items)]

export const settingsSchema = z.object({
  methods: z.array(z.enum(METHOD_NAMES)).min(1, 'choose at least one method').transform(distinct),
  folds: z.int().min(2).max(LIMITS.folds),
  repeats: z.int().min(1).max(LIMITS.repeats),
  /** Training sizes in sentences, tried besides the whole training set. */
  sizes: z
    .array(z.int().min(1).max(LIMITS.size))
    .max(LIMITS.sizes)
    .transform((sizes) => distinct(sizes).sort((a, b) => a - b)),
  seed: z.uint32(),
  /** Score a word that was not seen in training as tagged `function`. */
  unseenAsFunction: z.boolean(),
  /** Leave out the annotations that were a model's suggestions. */
  withoutSuggested: z.boolean().optional(),
  /** Leave out a corpus's official test set, which otherwise takes the place of the folds. */
  withoutHeldOut: z.boolean().optional(),
})

export type Settings = z.infer<typeof settingsSchema>
