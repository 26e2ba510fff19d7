import { hash } from 'node:crypto'
import { z } from 'zod'
import product from '../../package.json' with { type: 'json' }
import { InputError } from '../core/errors.ts'
import type { Model } from '../core/learners/learner.ts'
import { METHOD_NAMES, METHODS, type MethodName } from '../core/learners/methods.ts'
import { LIMITS } from '../core/limits.ts'
import { quote, shortened } from '../core/text/quote.ts'
import { nestsTooDeep } from './schema.ts'

const FORMAT = 'groundwork-model'
const VERSION = 1

/** What every version of the format keeps, so that any release can tell a newer file from a damaged one. */
const headerSchema = z.object({ format: z.literal(FORMAT), version: z.int().positive(), productVersion: z.string() })
const fileSchema = z.object({ method: z.string(), seed: z.int(), checksum: z.string(), model: z.unknown() })

export interface LearnedModel {
  method: MethodName
  seed: number
  model: Model
}

/** Holds no date, so the same data and seed give the same bytes. */
export function printModelFile({
  method,
  seed,
  model,
}: Omit<LearnedModel, 'model'> & { model: Pick<Model, 'save'> }): string {
  const saved = JSON.stringify(model.save())
  const header = { format: FORMAT, version: VERSION, productVersion: product.version, method, seed }
  return `${JSON.stringify({ ...header, checksum: hash('sha256', saved) }).slice(0, -1)},"model":${saved}}\n`
}

/** `name` is what messages call the file. */
export async function parseModelFile(text: string, name: string): Promise<LearnedModel> {
  const damaged = (detail: string): InputError =>
    new InputError(`${name}: this model is damaged (${detail}). Copy it again from its source, or learn it again.`)
  const newer = (detail: string): InputError =>
    new InputError(`${name}: this model comes from a newer Groundwork (${detail}). Update Groundwork to use it.`)

  let json: unknown
  try {
    json = JSON.parse(text)
  } catch {
    if (text.slice(0, 100).includes(FORMAT)) throw damaged('it is cut short or is not valid JSON')
  }
  const header = headerSchema.safeParse(json).data
  if (!header) throw new InputError(`${name}: this is not a Groundwork model. Make one with "groundwork learn".`)
  if (header.version > VERSION) throw newer(`format ${header.version}; this one reads up to ${VERSION}`)

  const file = fileSchema.safeParse(json).data
  if (file?.model === undefined) throw damaged('a field is missing')
  const method = METHOD_NAMES.find((known) => known === file.method)
  if (!method) throw newer(`${shortened(header.productVersion)}, method ${quote(file.method)}`)
  if (nestsTooDeep(file.model)) throw damaged(`it nests more than ${LIMITS.nesting} deep`)
  if (hash('sha256', JSON.stringify(file.model)) !== file.checksum) throw damaged('its checksum does not match')

  const learner = await METHODS[method].learner()
  try {
    return { method, seed: file.seed, model: learner.load(file.model) }
  } catch (error) {
    if (error instanceof InputError) throw new InputError(`${name}: ${error.message}`)
    throw damaged(`its parts do not fit together: ${shortened((error as Error).message)}`)
  }
}
