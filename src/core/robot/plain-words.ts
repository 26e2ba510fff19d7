import type { Outcome } from '../learners/learner.ts'
import { describeOutcome, nameOf } from '../scene/describe.ts'
import type { Scene, SceneObject } from '../scene/scene.ts'

/** Of two or three look-alikes, as the speaker sees them: from +y to −y. */
const PLACES = [[], [''], ['left ', 'right '], ['left ', 'middle ', 'right ']]

const kindOf = (object: SceneObject): string => nameOf(object).replace(` (${object.id})`, '')

/** As a visitor would call it. Its id is used only where nothing plainer tells it from its look-alikes. */
function plainName({ objects }: Scene, object: SceneObject): string {
  const alike = objects.filter((other) => kindOf(other) === kindOf(object))
  alike.sort((a, b) => b.position[1] - a.position[1])
  const isSpread = alike
    .slice(1)
    .every(({ position, size }, left) => alike[left].position[1] - position[1] > size[1] / 2)
  const place = isSpread ? PLACES[alike.length]?.[alike.indexOf(object)] : undefined
  return place === undefined ? nameOf(object) : place + kindOf(object)
}

/** An outcome in words for an audience, who cannot see ids. */
export function inPlainWords(scene: Scene, outcome: Outcome): string {
  return describeOutcome(scene, outcome, (object) => plainName(scene, object))
}
