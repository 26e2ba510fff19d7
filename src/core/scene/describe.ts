import type { Outcome } from '../learners/learner.ts'
import type { Scene, SceneObject, Vec3 } from './scene.ts'
import { applyMoves, findSupports, GRIPPER, TABLE } from './support.ts'
import { colourName } from './names.ts'

export function categoriesOf({ features = {} }: SceneObject): string[] {
  return Object.values(features).filter((value) => typeof value === 'string')
}

export function nameOf(object: SceneObject): string {
  const categories = categoriesOf(object)
  const kind = categories.length > 0 ? categories.join(' ') : 'object'
  return `${object.rgb ? `${colourName(object.rgb)} ` : ''}${kind} (${object.id})`
}

const centimetres = ([x, y]: Vec3): string => `x ${(100 * x).toFixed(1)}, y ${(100 * y).toFixed(1)} cm`

/** A line for each object: what it is, what it rests on, and where. */
export function describeObjects(scene: Scene): string[] {
  const supports = findSupports(scene)
  return scene.objects.map((object, index) => {
    const support = supports[index]
    const rest =
      support === GRIPPER ? 'in the gripper' : `on the ${support === TABLE ? 'table' : nameOf(scene.objects[support])}`
    return `${nameOf(object)} ${rest}, at ${centimetres(object.position)}`
  })
}

export function describeOutcome(scene: Scene, { moves = [], targets = [] }: Outcome, name = nameOf): string {
  const indexOf = (id: string): number => scene.objects.findIndex((object) => object.id === id)
  const named = (id: string): string => `the ${name(scene.objects[indexOf(id)])}`
  if (moves.length === 0) return targets.length > 0 ? `Pick out ${targets.map(named).join(', ')}` : ''
  const steps = moves.map(({ object, to }, step) => {
    if (!to) return `Pick up ${named(object)}`
    const support = findSupports(applyMoves(scene, moves.slice(0, step + 1)))[indexOf(object)]
    return `Put ${named(object)} on ${support < 0 ? `the table at ${centimetres(to)}` : named(scene.objects[support].id)}`
  })
  return steps.join('. ')
}
