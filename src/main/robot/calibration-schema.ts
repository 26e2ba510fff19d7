import { z } from 'zod'
import type { Calibration } from '../../core/robot/calibration.ts'
import { LIMBS } from '../../core/robot/kinematics.ts'

export const vectorSchema = z.tuple([z.number(), z.number(), z.number()])

export const tableFrameSchema = z.object({
  fromCamera: z.array(z.number()).length(12),
  extent: z.tuple([z.number().positive(), z.number().positive()]),
})

/** As it is stored with a project. */
export const calibrationSchema: z.ZodType<Calibration> = z.object({
  limb: z.enum(LIMBS),
  tipLength: z.number(),
  table: tableFrameSchema,
  inBase: z.object({ origin: vectorSchema, axes: z.tuple([vectorSchema, vectorSchema, vectorSchema]) }),
  error: z.number(),
})
