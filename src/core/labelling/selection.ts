import { Concepts } from '../concepts/concepts.ts'
import type { Example } from '../example.ts'
import { readTerm } from '../lambda/read.ts'
import { Classifiers } from '../learners/ccg/grounding/classifiers.ts'
import { Denoter } from '../learners/ccg/grounding/denote.ts'
import { describe } from '../learners/ccg/grounding/description.ts'
import { referentsOf as setsOf } from '../learners/ccg/grounding/referents.ts'
import { checkGrounded, isGrounded } from '../learners/ccg/grounding/saved.ts'
import { Senses } from '../learners/ccg/grounding/senses.ts'
import { Sight } from '../learners/ccg/grounding/sight.ts'
import type { Model, Outcome } from '../learners/learner.ts'
import type { MethodName } from '../learners/methods.ts'
import { outcomesOf, perceptionOf, type Denotations } from '../learners/supervised/denotations.ts'
import { learnDenotations } from '../learners/supervised/grounding.ts'
import { restore } from '../learners/supervised/stored.ts'
import { annotatedSentences } from '../learners/supervised/treebank.ts'
import { childOf, nodesOf, toElements } from '../rcl/elements.ts'
import { executeIn, referentsOf } from '../rcl/execute.ts'
import { parseTree } from '../rcl/parse.ts'
import { World } from '../rcl/world.ts'
import type { Scene } from '../scene/scene.ts'
import { annotationFaults } from './annotation.ts'

/** Every outcome that a well-formed annotation allows in a scene. */
type Select = (annotation: string, scene: Scene) => Outcome[]

/** Symbols mean something only to a model, so each model grounds the kinds of annotation that it can. */
export interface Selectors {
  tree?: Select
  logicalForm?: Select
}

const LEAST_FIT = 0.05

function treebankSelector(concepts: Concepts, denotations: Denotations): Select {
  const perception = perceptionOf(concepts, denotations)
  return (tree, scene) => outcomesOf(toElements(parseTree(tree)), denotations, new World(scene, perception)).outcomes
}

/** A tree of the model's own concepts is run as it is. Other symbols mean what they do in the annotated examples. */
function conceptSelector(model: Model, annotated: Example[]): Select | undefined {
  const { spaces } = model.report()
  if (spaces.length === 0) return undefined
  const concepts = new Concepts(spaces)
  let bySymbols: Select | undefined
  return (text, scene) => {
    const tree = parseTree(text)
    if (annotated.length > 0 && nodesOf(tree).some(({ value }) => value !== undefined && !concepts.byId(value))) {
      bySymbols ??= treebankSelector(concepts, learnDenotations(annotatedSentences(annotated), concepts))
      return bySymbols(text, scene)
    }
    const world = new World(scene, concepts)
    const { moves } = executeIn(world, tree)
    if (moves.length > 0) return moves.map((move) => ({ moves: [move] }))
    const targets = referentsOf(childOf(tree, 'entity') ?? tree, world)
    return targets.length > 0 ? [{ targets }] : []
  }
}

function formSelector(model: Model): Select | undefined {
  const saved = model.save()
  if (!isGrounded(saved)) return undefined
  const { spaces, senses } = checkGrounded(saved).grounding
  const classifiers = new Classifiers(new Concepts(spaces), new Senses(senses))
  return (form, scene) => {
    const denoter = new Denoter(new Sight(scene, classifiers.concepts), classifiers)
    const { sets, fit } = setsOf(describe(readTerm(form)), denoter)
    const [best] = sets.toSorted((a, b) => b.probability - a.probability)
    return best && fit >= LEAST_FIT ? [{ targets: best.objects.map((object) => scene.objects[object].id) }] : []
  }
}

/** `examples` are the project's, for the symbols of their trees. */
export function selectorsOf(method: MethodName, model: Model, examples: Example[]): Selectors {
  if (method === 'ccg') return { logicalForm: formSelector(model) }
  if (method === 'supervised') {
    const { concepts, denotations } = restore(model.save())
    return { tree: treebankSelector(concepts, denotations) }
  }
  const annotated = examples.flatMap((example) => {
    const sentences = example.sentences.filter((each) => each.tree?.includes('(token:') && !annotationFaults(each).tree)
    return sentences.length > 0 ? { ...example, sentences } : []
  })
  return { tree: conceptSelector(model, annotated) }
}
