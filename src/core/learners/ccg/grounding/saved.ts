import { z } from 'zod'
import { conceptSpacesSchema } from '../../../concepts/schema.ts'
import { InputError } from '../../../errors.ts'
import { checkSaved, type SavedParser } from '../saved.ts'

const groundingSchema = z.object({
  version: z.literal(1),
  spaces: conceptSpacesSchema,
  /** Each classifier, viewpoint and manner, with the logit of each of its options by name. */
  senses: z.array(z.object({ key: z.string(), uses: z.number(), logits: z.array(z.tuple([z.string(), z.number()])) })),
  /** How often training met each word. */
  seen: z.array(z.tuple([z.string(), z.number()])),
})

export type SavedGrounded = SavedParser & { grounding: z.infer<typeof groundingSchema> }

export const isGrounded = (saved: unknown): saved is { grounding: unknown } =>
  typeof saved === 'object' && saved !== null && 'grounding' in saved

export function checkGrounded(saved: { grounding: unknown }): SavedGrounded {
  const result = groundingSchema.safeParse(saved.grounding)
  if (result.success) return { ...checkSaved(saved), grounding: result.data }
  const [{ path, message }] = result.error.issues
  throw new InputError(
    `This ccg model is damaged, or from a later release (${['grounding', ...path].join('.')}: ${message}). Learn it again.`,
  )
}
