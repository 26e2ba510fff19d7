import { POINTING, actionKey } from '../../../concepts/actions.ts'
import type { Example } from '../../../example.ts'
import type { Vec3 } from '../../../scene/scene.ts'
import { tokenize, type Token } from '../../../text/tokenize.ts'
import { MAX_WORDS } from '../../learner.ts'
import type { Grammar } from '../grammar/grammar.ts'
import type { Word } from '../grammar/lexicon.ts'
import type { Clamp } from '../parser/parsing.ts'
import type { Meanings } from '../meanings.ts'
import type { Compass } from '../world/compass.ts'
import { isSamePlace } from '../world/destinations.ts'
import { situationOf, type Situation } from '../world/situation.ts'
import { countBuiltOn } from './built-on.ts'

/** A scene and what was done in it. */
export interface Demonstration extends Clamp {
  situation: Situation
  to?: Vec3
  sentences: Token[][]
}

/** A sentence, and the demonstration that it describes. */
export interface Lesson {
  /** In reading order. */
  words: Word[]
  demonstration: Demonstration
}

/** Nothing for an example that is not one move or one pointing, or that ends where no landmark leads. */
function demonstrationOf(example: Example, meanings: Meanings, compass: Compass): Demonstration | undefined {
  const { scene, moves = [], targets = [] } = example
  const sentences = example.sentences
    .map(({ text }) => tokenize(text))
    .filter(({ length }) => length > 0 && length <= MAX_WORDS)
  if (!scene || sentences.length === 0 || (moves.length || targets.length) !== 1) return undefined
  const [move] = moves
  const concept = move && meanings.concepts.ofMove(scene, move)
  const action = meanings.actions.find((known) => actionKey(known.concept) === actionKey(concept ?? POINTING))
  const theme = scene.objects.findIndex(({ id }) => id === (move?.object ?? targets[0]))
  if (!action || theme < 0) return undefined
  const situation = situationOf(scene, meanings, compass)
  const to = move?.to
  const destinations = to ? situation.destinations.leadingTo(theme, to) : []
  const beneath = situation.world.held === theme && situation.destinations.beneath(theme)
  if (to && beneath && isSamePlace(scene.objects[theme], beneath.position, to)) destinations.push(beneath)
  if (to && destinations.length === 0) return undefined
  return { situation, action, theme, to, destinations, sentences }
}

export function demonstrationsOf(examples: Example[], meanings: Meanings, compass: Compass): Demonstration[] {
  return examples.flatMap((example) => demonstrationOf(example, meanings, compass) ?? [])
}

/** Enters what can be counted without parsing, and gives a lesson for each sentence of the examples' demonstrations. */
export function enrol(grammar: Grammar, examples: Example[], demonstrations: Demonstration[]): Lesson[] {
  const lessons = demonstrations.flatMap((demonstration) =>
    demonstration.sentences.map((tokens) => ({
      words: grammar.inReadingOrder(tokens).map(({ key }) => grammar.lexicon.add(key)),
      demonstration,
    })),
  )
  for (const { words } of lessons) for (const word of words) word.frequency++
  grammar.sentences.used += lessons.length
  grammar.sentences.skipped += examples.reduce((sum, { sentences }) => sum + sentences.length, -lessons.length)
  countBuiltOn(grammar, demonstrations)
  return lessons
}
