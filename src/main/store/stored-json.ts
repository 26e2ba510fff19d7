// The shapes of the JSON that a project stores, for checking what comes from someone else.
import { z } from 'zod'
import { damagedProject } from '../../formats/faults.ts'
import { exampleSchema, nestsTooDeep, sentenceSchema } from '../../formats/schema.ts'
import { notesSchema } from '../capture/take/layout.ts'
import type { Store } from './database.ts'

const number = z.number()
const triple = z.tuple([number, number, number])
const span = z.object({ start: number, end: number })
const track = z.array(z.object({ time: number, position: triple, yaw: number }))
const object = z.string()

const processedSchema = span.extend({
  table: notesSchema.shape.table.unwrap(),
  objects: z.array(z.object({ id: z.string(), size: triple, track: track.min(1) })),
  unsteady: z.array(span).optional(),
  gripper: z.object({ track, closed: z.array(span) }).optional(),
  actions: z.array(span.extend({ action: z.string(), object })),
  cuts: z.array(number),
})

const correctionsSchema = z.object({
  trim: span.optional(),
  cuts: z.array(number).optional(),
  edits: z.array(z.object({ kind: z.string(), object })).optional(),
})

/** A number out of range is no damage: the camera is not held to the limits on files. */
const isOfShape = (issue: z.core.$ZodIssue): boolean => !('origin' in issue && issue.origin === 'number')

/** Text that holds JSON of that shape. */
function jsonOf(schema: z.ZodType): z.ZodString {
  return z.string().refine((text) => {
    try {
      const value = JSON.parse(text)
      return !nestsTooDeep(value) && !schema.safeParse(value).error?.issues.some(isOfShape)
    } catch {
      return false
    }
  })
}

export const TAKE_JSON = {
  report: jsonOf(notesSchema.shape.report.unwrap()),
  corrections: jsonOf(correctionsSchema),
  processed: jsonOf(processedSchema.nullable()),
}

const record = z.object({})
const item = z.object({ body: z.union([exampleSchema, sentenceSchema]) })

const COLUMNS: Record<string, Record<string, z.ZodType>> = {
  demonstrations: { body: jsonOf(exampleSchema) },
  sentences: { body: jsonOf(sentenceSchema) },
  takes: { ...TAKE_JSON, set_aside: jsonOf(z.array(z.tuple([z.string(), z.array(record)]))).nullable() },
  bin: { record: jsonOf(item) },
  changes: { before: jsonOf(item.nullable()), after: jsonOf(item.nullable()) },
  runs: { settings: jsonOf(record) },
  experiment_examples: { body: jsonOf(exampleSchema) },
  trials: { result: jsonOf(record) },
  failures: { body: jsonOf(record), reasons: jsonOf(record) },
}

/** Names the first row that is wrong. It reads the whole project. */
export function checkStoredJson(store: Store): void {
  for (const [table, columns] of Object.entries(COLUMNS)) {
    for (const [column, schema] of Object.entries(columns)) {
      for (const row of store.prepare(`SELECT rowid, "${column}" FROM ${table}`).raw().iterate()) {
        const [number, text] = row as [number, unknown]
        if (!z.validate(schema, text)) throw damagedProject(store.name, `${table}.${column}, row ${number}`)
      }
    }
  }
}
