import { classifierOf } from '../../../core/concepts/classifier.ts'
import type { Concept } from '../../../core/concepts/concept.ts'
import { Concepts } from '../../../core/concepts/concepts.ts'
import { spaceNamed } from '../../../core/concepts/spaces/index.ts'
import type { Example } from '../../../core/example.ts'
import type { Scene } from '../../../core/scene/scene.ts'
import { tokenize } from '../../../core/text/tokenize.ts'
import { api } from '../../backend/client.ts'
import type { Glossary } from '../../meaning/glossary.ts'
import { marksOf, type Mark } from '../../scene/marks.ts'

const SEARCHED = 200
const EXAMINED = 40
const SHOWN = 6

export interface Instance {
  id: string
  text: string
  generated: boolean
  scene: Scene
  marks: Mark[]
}

function spaced(text: string): string {
  const keys = tokenize(text).map(({ key }) => key)
  return ` ${keys.join(' ')} `
}

/** Gives the objects that have the concept or, if what was done shows it, the move. Geometry goes by its word. */
function markerOf(concept: Concept, glossary: Glossary): (example: Example, scene: Scene) => Mark[] {
  const space = glossary.report.spaces.find(({ name }) => name === concept.space)
  if (!space) return (example, scene) => (glossary.wordsFor(concept.id).length > 0 ? marksOf(scene, example) : [])
  const concepts = new Concepts([space])
  const { observe } = spaceNamed(space.name)
  const isIt = (found?: Concept): boolean => found?.id === concept.id
  const isShown = (example: Example, scene: Scene): boolean | undefined => {
    if (observe) return observe(example).map(classifierOf(space)).some(isIt)
    return concept.grip ? example.moves?.some((move) => isIt(concepts.ofMove(scene, move))) : !!example.targets
  }
  if (observe || concept.actions) return (example, scene) => (isShown(example, scene) ? marksOf(scene, example) : [])
  return (_, { objects }) =>
    objects.filter((object) => concepts.ofObject(object).some(isIt)).map((object) => ({ object }))
}

/** A few of the project's demonstrations that show a concept, and use its first word if it has one. */
export async function findInstances(concept: Concept, glossary: Glossary): Promise<Instance[]> {
  const word = glossary.wordsFor(concept.id)[0]?.word ?? ''
  const { rows } = await api.demonstrations.list({ search: word, offset: 0, limit: SEARCHED })
  // The search also finds the word inside longer ones.
  const candidates = rows.filter(({ text }) => !word || spaced(text ?? '').includes(spaced(word)))
  const mark = markerOf(concept, glossary)
  const instances: Instance[] = []
  for (const { id, name, text, generated } of candidates.slice(0, EXAMINED)) {
    const example = await api.demonstrations.get({ id })
    const { scene } = example
    const marks = scene ? mark(example, scene) : []
    if (scene && marks.length > 0) instances.push({ id, text: text ?? name, generated, scene, marks })
    if (instances.length === SHOWN) break
  }
  return instances
}
