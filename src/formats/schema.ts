import { z } from 'zod'
import { ANNOTATIONS, TAGS, type Example, type Sentence } from '../core/example.ts'
import { LIMITS } from '../core/limits.ts'
import type { Move, Scene, SceneObject, Vec3 } from '../core/scene/scene.ts'

const { sceneObjects: MAX_OBJECTS, featureLength: MAX_FEATURE_LENGTH, magnitude: MAX_MAGNITUDE } = LIMITS

const id = z.string('must be text in quotes').min(1, 'must not be empty')
const inRange = `must be a number between -${MAX_MAGNITUDE.toExponential()} and ${MAX_MAGNITUDE.toExponential()}`
const number = z.number('must be a finite number').min(-MAX_MAGNITUDE, inRange).max(MAX_MAGNITUDE, inRange)
const length = number.positive('must be a length in metres, above 0')
const channel = number.min(0, 'must be from 0 to 255').max(255, 'must be from 0 to 255')
const triple = (item: z.ZodNumber): z.ZodType<Vec3, Vec3> =>
  z.tuple([item, item, item], 'must be a list of three numbers')
const list = <T extends z.ZodType>(item: T): z.ZodArray<T> => z.array(item, 'must be a list in [ ]')
const fields = <T extends z.ZodRawShape>(shape: T): z.ZodObject<T, z.core.$loose> =>
  z.looseObject(shape, 'must be an object in { }')
const text = z.string('must be text in quotes')
const flag = z.boolean('must be true or false')

const vectorRule = `must be a category in quotes, or a list of 1 to ${MAX_FEATURE_LENGTH} finite numbers`
const vector = z.array(number).min(1).max(MAX_FEATURE_LENGTH)

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** Parsed JSON can be deeper than anything can print or compare. */
export function nestsTooDeep(value: unknown, levels: number = LIMITS.nesting): boolean {
  if (typeof value !== 'object' || value === null) return false
  const parts = Array.isArray(value) ? value : Object.values(value)
  return levels === 0 || parts.some((part) => nestsTooDeep(part, levels - 1))
}

// Not z.record, which passes over a feature named __proto__ unchecked.
const features = z
  .custom<SceneObject['features']>(isRecord, 'must be an object in { }')
  .superRefine((values, context) => {
    for (const name in values) {
      const isValid = typeof values[name] === 'string' || z.validate(vector, values[name])
      if (!isValid) context.addIssue({ code: 'custom', path: [name], message: vectorRule })
    }
  })

const objectSchema = fields({
  id,
  position: triple(number),
  size: triple(length),
  yaw: number.optional(),
  rgb: triple(channel).optional(),
  features: features.optional(),
})

const NO_SUCH_OBJECT = 'must be the id of an object in the scene'

export const sceneSchema: z.ZodType<Scene, Scene> = fields({
  table: z.tuple([length, length], 'must be a list of two lengths'),
  objects: list(objectSchema).max(MAX_OBJECTS, `must hold at most ${MAX_OBJECTS} objects`),
  gripper: fields({ position: triple(number), holding: id.nullable() }).optional(),
}).superRefine(({ objects, gripper }, context) => {
  requireDistinctIds(objects, 'objects', context)
  if (gripper?.holding && !objects.some((object) => object.id === gripper.holding)) {
    context.addIssue({ code: 'custom', path: ['gripper', 'holding'], message: `${NO_SUCH_OBJECT}, or null` })
  }
})

export const moveSchema: z.ZodType<Move> = fields({
  object: id,
  to: triple(number).optional(),
  held: flag.optional(),
  actions: list(id).optional(),
}).refine(({ to, held }) => Boolean(to) !== Boolean(held), 'must have either "to": [x, y, z] or "held": true')

export const sentenceSchema: z.ZodType<Sentence> = fields({
  id,
  text,
  generated: flag.optional(),
  tree: text.optional(),
  words: list(fields({ text, tag: z.enum(TAGS, `must be one of ${TAGS.join(', ')}`) })).optional(),
  logicalForm: text.optional(),
  writtenBy: text.optional(),
  writtenAt: text.optional(),
  rewordedBy: text.optional(),
  annotatedBy: text.optional(),
  suggested: list(z.enum(ANNOTATIONS, `must be one of ${ANNOTATIONS.join(', ')}`)).optional(),
  conflictsWith: text.optional(),
})

export const exampleSchema: z.ZodType<Example> = fields({
  id,
  group: text.optional(),
  scene: sceneSchema.optional(),
  moves: list(moveSchema).optional(),
  targets: list(id).optional(),
  snapshot: id.optional(),
  heldOut: flag.optional(),
  sentences: list(sentenceSchema),
}).superRefine(({ scene, moves, targets, sentences }, context) => {
  requireDistinctIds(sentences, 'sentences', context)
  const ids = new Set(scene?.objects.map((object) => object.id))
  const requireObject = (name: string, path: PropertyKey[]): void => {
    if (ids.has(name)) return
    context.addIssue(
      scene
        ? { code: 'custom', path, message: NO_SUCH_OBJECT }
        : { code: 'custom', path: ['scene'], message: 'must be given with moves or targets' },
    )
  }
  moves?.forEach((move, index) => requireObject(move.object, ['moves', index, 'object']))
  targets?.forEach((target, index) => requireObject(target, ['targets', index]))
})

function requireDistinctIds(items: { id: string }[], field: string, context: z.RefinementCtx): void {
  const seen = new Set<string>()
  items.forEach((item, index) => {
    if (seen.has(item.id)) {
      context.addIssue({
        code: 'custom',
        path: [field, index, 'id'],
        message: `must differ from the other ${field}' ids`,
      })
    }
    seen.add(item.id)
  })
}
