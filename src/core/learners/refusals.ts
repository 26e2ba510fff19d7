import type { z } from 'zod'
import { InputError } from '../errors.ts'
import { MAX_WORDS } from './learner.ts'

export const TOO_MANY_WORDS = `That is more than ${MAX_WORDS} words. Say it more briefly.`

/** What `Model.save` gave, if it is whole and this release can read it. */
export function checkSaved<Saved>(method: string, schema: z.ZodType<Saved>, saved: unknown): Saved {
  const { data, error } = schema.safeParse(saved)
  if (!error) return data
  const [{ path, message }] = error.issues
  throw new InputError(
    path[0] === 'version'
      ? `This ${method} model is not from this release or an earlier one. Update Groundwork, or learn it again.`
      : `This ${method} model is damaged (${path.join('.') || 'top level'}: ${message}). Learn it again.`,
  )
}
