import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { resolve } from 'node:path'
import { z } from 'zod'
import { InputError } from '../../core/errors.ts'
import { LIMITS } from '../../core/limits.ts'
import { nestsTooDeep } from '../../formats/schema.ts'
import type { Backend } from '../backend.ts'
import { MAX_SEED } from '../seed.ts'

/** A handler cannot be listed without the schema that guards it. */
export interface Call<Input, Result> {
  schema: z.ZodType<unknown, Input>
  handle(input: never): Result | Promise<Result>
}

type CallFor<Signature> = Signature extends (...input: infer Input) => Promise<infer Result>
  ? Call<Input extends [] ? object : Input[0], Result>
  : never

/** One area of the API: makes the handlers for the interface that the page sees. */
export type Area<Calls> = (backend: Backend) => { [Name in keyof Calls]: CallFor<Calls[Name]> }

export function call<Input, Parsed, Result>(
  schema: z.ZodType<Parsed, Input>,
  handle: (input: Parsed) => Result | Promise<Result>,
): Call<Input, Result> {
  return { schema, handle }
}

const MOST_ISSUES = 3

function describeIssue({ path, message }: z.core.$ZodIssue): string {
  return path.length > 0 ? `${z.core.toDotPath(path)}: ${message}.` : `${message}.`
}

/** Checks the input, and hands it on. */
export async function invoke({ schema, handle }: Call<unknown, unknown>, input: unknown): Promise<unknown> {
  if (nestsTooDeep(input)) throw new InputError(`This call nests more than ${LIMITS.nesting} deep. Simplify it.`)
  const { data, error } = schema.safeParse(input ?? {})
  if (error) throw new InputError(error.issues.slice(0, MOST_ISSUES).map(describeIssue).join(' '))
  return handle(data as never)
}

export const nothing = z.object({})
export const byId = z.object({ id: z.string() })
export const seedSchema = z.int().min(0).max(MAX_SEED)

/** Comes out absolute, with `~` as the home folder. */
export const pathSchema = z
  .string()
  .regex(/^[^\0]+$/, 'give a path')
  .transform((path) => resolve(path.replace(/^~(?=$|[/\\])/, homedir)))

export const destinationSchema = z
  .object({ path: pathSchema, overwrite: z.boolean().optional() })
  .superRefine(({ path, overwrite }, context) => {
    if (!overwrite && existsSync(path)) context.addIssue(`${path} already exists. Choose another name, or replace it`)
  })
