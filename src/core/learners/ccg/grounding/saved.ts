import { z } from 'zod'
import { conceptSpacesSchema } from '../../../concepts/schema.ts'
import { checkSaved } from '../../refusals.ts'
import { count, savedSchema, weight } from '../saved.ts'

const groundingSchema = z.object({
  version: z.literal(1),
  spaces: conceptSpacesSchema,
  /** Each classifier, viewpoint and manner, with the logit of each of its options by name. */
  senses: z.array(z.object({ key: z.string(), uses: count, logits: z.array(z.tuple([z.string(), weight])) })),
  /** How often training met each word. */
  seen: z.array(z.tuple([z.string(), count])),
})

const groundedSchema = savedSchema.extend({ grounding: groundingSchema })

export type SavedGrounded = z.infer<typeof groundedSchema>

export const isGrounded = (saved: unknown): boolean =>
  typeof saved === 'object' && saved !== null && 'grounding' in saved

export const checkGrounded = (saved: unknown): SavedGrounded => checkSaved('ccg', groundedSchema, saved)
