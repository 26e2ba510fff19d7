import { Concepts } from '../concepts/concepts.ts'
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
import { outcomesOf, perceptionOf } from '../learners/supervised/denotations.ts'
import { restore } from '../learners/supervised/stored.ts'
import { childOf, toElements } from '../rcl/elements.ts'
import { executeIn, referentsOf } from '../rcl/execute.ts'
import { parseTree } from '../rcl/parse.ts'
import type { RclNode } from '../rcl/tree.ts'
import { World } from '../rcl/world.ts'
import type { Scene } from '../scene/scene.ts'

/** Every outcome that a well-formed annotation allows in a scene. */
type Select = (annotation: string, scene: Scene) => Outcome[]

/** Symbols mean something only to a model, so each model grounds the kinds of annotation that it can. */
export interface Selectors {
  tree?: Select
  logicalForm?: Select
}

const LEAST_FIT = 0.05

function treebankSelector(model: Model): Select {
  const { concepts, denotations } = restore(model.save())
  const perception = perceptionOf(concepts, denotations)
  return (tree, scene) => outcomesOf(toElements(parseTree(tree)), denotations, new World(scene, perception)).outcomes
}

/** A leaf may be a concept's id, or a word that the model has a meaning for. */
function conceptSelector(model: Model): Select | undefined {
  const { spaces, lexicon } = model.report()
  if (spaces.length === 0) return undefined
  const concepts = new Concepts(spaces)
  const meanings = new Map(lexicon.toSorted((a, b) => a.count - b.count).map(({ word, meaning }) => [word, meaning]))
  const grounded = ({ value, children, ...node }: RclNode): RclNode => ({
    ...node,
    value: value && !concepts.byId(value) ? (meanings.get(value) ?? value) : value,
    children: children.map(grounded),
  })
  return (text, scene) => {
    const tree = grounded(toElements(parseTree(text)))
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

export function selectorsOf(method: MethodName, model: Model): Selectors {
  if (method === 'ccg') return { logicalForm: formSelector(model) }
  return { tree: method === 'supervised' ? treebankSelector(model) : conceptSelector(model) }
}
