import { z } from 'zod'

export const rulingsSchema = z.array(
  z.object({ word: z.string(), meaning: z.string(), verdict: z.enum(['pin', 'forbid']) }),
)
