import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import type { Example } from '../core/example.ts'
import { LIMITS } from '../core/limits.ts'
import { shortened } from '../core/text/quote.ts'
import { featureChecker } from './features.ts'
import { exampleSchema, isRecord, nestsTooDeep } from './schema.ts'
import { quote, readLines, type Line } from './text.ts'

let compiledSchema: typeof exampleSchema | undefined

/** An example as one line of an exchange file, without its line break. */
export function exampleLine(example: Example): string {
  return JSON.stringify(example)
}

/** With `asTasks`, moves, targets and annotations are dropped unread. An example that is repeated counts once. */
export async function readExchange(path: string, asTasks = false): Promise<Example[]> {
  const seen = new Map<string, { example: Example; line: Line }>()
  const clashIn = featureChecker()
  const taskIds = new Map<string, Line>()
  for (const line of await readLines(path)) {
    const record = parseJson(line)
    if (nestsTooDeep(record)) throw line.fault(`brackets nest more than ${LIMITS.nesting} deep. Simplify the example.`)
    const example = validated(asTasks ? withoutAnswers(record) : record, line)
    const earlier = seen.get(example.id)
    if (earlier && isDeepStrictEqual(earlier.example, example)) continue
    if (earlier) {
      throw line.fault(`the id ${quote(example.id)} names another example on line ${earlier.line.number}. Rename one.`)
    }
    seen.set(example.id, { example, line })
    const clash = clashIn(example, `on line ${line.number}`)
    if (clash) throw line.fault(clash)
    // A prediction carries only its sentence's id.
    for (const { id } of asTasks ? example.sentences : []) {
      const first = taskIds.get(id)
      if (first) throw line.fault(`the sentence id ${quote(id)} is also on line ${first.number}. Rename one.`)
      taskIds.set(id, line)
    }
  }
  return Array.from(seen.values(), ({ example }) => example)
}

function parseJson(line: Line): unknown {
  try {
    return JSON.parse(line.text)
  } catch (error) {
    const notFinite = /-?\b(?:NaN|Infinity)\b/.exec(line.text.replace(/\\./g, '').replace(/"[^"]*"?/g, ''))
    if (notFinite)
      throw line.fault(`${notFinite[0]} is not a usable number. Write a finite one, or remove the example.`)
    if (line.text.length > 1 && line.text.startsWith('{') && /end of JSON|Unterminated/.test(String(error)))
      throw cutShort(line)
    if (line.text.length > 1 && String(error).includes(`position ${line.text.length} `)) throw cutShort(line)
    const cause = line.text.startsWith('[') ? 'it is one list in [ ]' : (error as Error).message
    throw line.fault(`this is not JSON Lines (${cause}). Write one whole example in { } on each line.`)
  }
}

const cutShort = (line: Line): Error =>
  line.fault('the example is cut short. Copy the file again, or put the whole example on this line.')

function withoutAnswers(record: unknown): unknown {
  if (!isRecord(record)) return record
  const { id, group, scene, sentences } = record
  const bare = (sentence: unknown): unknown =>
    isRecord(sentence) ? { id: sentence.id, text: sentence.text } : sentence
  return { id, group, scene, sentences: Array.isArray(sentences) ? sentences.map(bare) : sentences }
}

/** Gives back the record itself, so that unknown fields and the order of fields survive. */
function validated(record: unknown, line: Line): Example {
  compiledSchema ??= z.compile(exampleSchema)
  if (z.validate(compiledSchema, record)) return record as Example
  const { issues } = exampleSchema.safeParse(record).error!
  // Other programs write null for a field that they have no value for.
  const nulls = issues.filter(({ path }) => typeof path.at(-1) === 'string' && valueAt(record, path) === null)
  for (const { path } of nulls) Reflect.deleteProperty(valueAt(record, path.slice(0, -1)) as object, path.at(-1)!)
  if (nulls.length > 0) return validated(record, line)
  const [{ path, message }] = issues
  const value = valueAt(record, path)
  const found = value === undefined ? 'is missing' : `is ${quote(value)}`
  throw line.fault(`${shortened(z.core.toDotPath(path)) || 'the example'} ${found}, but ${message}.`)
}

const valueAt = (record: unknown, path: PropertyKey[]): unknown =>
  path.reduce((value, key) => (value as Record<PropertyKey, unknown> | undefined)?.[key], record)
