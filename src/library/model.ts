import { Concepts } from '../core/concepts/concepts.ts'
import { InputError } from '../core/errors.ts'
import { judge } from '../core/evaluation/judge.ts'
import { scoresOf, type Scores } from '../core/evaluation/scores.ts'
import { forLearning, type Example } from '../core/example.ts'
import { VARIANTS } from '../core/experiments/variants.ts'
import type {
  Learner,
  LearnOptions as LearnerOptions,
  LexiconEntry,
  Model as MethodModel,
  Reading,
} from '../core/learners/learner.ts'
import { METHOD_NAMES, METHODS, type MethodName } from '../core/learners/methods.ts'
import { execute } from '../core/rcl/execute.ts'
import type { RclNode } from '../core/rcl/tree.ts'
import type { Move, Scene } from '../core/scene/scene.ts'
import { examplesFor } from '../core/simulator/kitchen/source.ts'
import { DEFAULT_SEED, MAX_SEED } from '../main/seed.ts'

// The launcher cannot choose a Node for another's program, and an old one would fail far from the cause.
if (!('union' in Set.prototype))
  throw new Error('The Groundwork library needs Node 22.15 or later, or a browser from mid-2024 or later.')

export interface LearnOptions extends Pick<LearnerOptions, 'onProgress' | 'grammar'> {
  /** By default `joint`. */
  method?: MethodName
  /** By default 1. The same examples, method and seed give the same model. */
  seed?: number
}

/** Plain JSON data. */
export interface SavedModel {
  method: MethodName
  seed: number
  model: unknown
}

export interface Model {
  readonly method: MethodName
  readonly seed: number
  /** A sentence that it cannot act on gives a reading with a `problem`. */
  read(text: string, scene?: Scene): Reading
  /** Every single move that a tree of this model's concepts allows: none if it fits nothing, several if ambiguous. */
  execute(tree: RclNode, scene: Scene): Move[]
  /** What it takes each word to mean. */
  lexicon(): LexiconEntry[]
  /** For `restoreModel`. */
  save(): SavedModel
}

/** The face of a model that programs may rely on, whatever its method. */
export function publicModel(method: MethodName, seed: number, model: MethodModel): Model {
  let concepts: Concepts | undefined
  return {
    method,
    seed,
    read(text, scene) {
      try {
        return model.read(text, scene)
      } catch (error) {
        if (error instanceof InputError) return { problem: error.message }
        throw error
      }
    },
    execute: (tree, scene) => execute(tree, scene, (concepts ??= new Concepts(model.report().spaces))),
    lexicon: () => model.report().lexicon,
    save: () => ({ method, seed, model: model.save() }),
  }
}

function learnerOf(method: MethodName): Promise<Learner> {
  if (METHOD_NAMES.includes(method)) return METHODS[method].learner()
  throw new InputError(`There is no method "${method}". Choose from: ${METHOD_NAMES.join(', ')}.`)
}

/** Learns on the calling thread, from the examples that are not `heldOut`. */
export async function learn(examples: Example[], options: LearnOptions = {}): Promise<Model> {
  const { method = 'joint', seed = DEFAULT_SEED, onProgress, grammar } = options
  if (!Number.isInteger(seed) || seed < 0 || seed > MAX_SEED)
    throw new InputError(`The seed is ${seed}. Give a whole number from 0 to ${MAX_SEED}.`)
  const learner = await learnerOf(method)
  const lessons = examplesFor(method, forLearning(examples))
  return publicModel(method, seed, learner.learn(lessons, { seed, onProgress, grammar }))
}

/** A model that reads exactly as the saved one did. */
export async function restoreModel({ method, seed, model }: SavedModel): Promise<Model> {
  return publicModel(method, seed, (await learnerOf(method)).load(model))
}

/** Reads every sentence, and scores the readings by the measures that the method and the examples allow. */
export function evaluate(model: Model, examples: Example[]): Scores {
  const [{ measures, prepare }] = VARIANTS[model.method]
  const cases = examples.flatMap((example) =>
    example.sentences.map((sentence) => ({ example, sentence, reading: model.read(sentence.text, example.scene) })),
  )
  const scores = Object.entries(scoresOf((prepare?.(cases) ?? cases).map((each) => judge(each))))
  const wanted: string[] = measures.includes('execution') ? [...measures, 'recallAt99'] : measures
  return Object.fromEntries(scores.filter(([name]) => wanted.includes(name)))
}
