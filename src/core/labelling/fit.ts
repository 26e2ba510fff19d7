import type { Example } from '../example.ts'
import type { Model, Outcome, Reading } from '../learners/learner.ts'
import { sameOutcome } from '../learners/supervised/outcomes.ts'

/** A sentence that gives what was shown a smaller chance than this is flagged. */
const LEAST_FITTING = 0.01

export const showsOutcome = ({ scene, moves, targets }: Example): boolean =>
  Boolean(scene && (moves?.length || targets?.length))

const outcomesIn = (reading: Reading): Outcome[] => [reading, ...(reading.alternatives ?? [])]

const chanceOf = (outcomes: Outcome[]): number => outcomes.reduce((sum, { confidence = 1 }) => sum + confidence, 0)

/** The chance that the reading gives to what the example shows, and to its object whatever is done with it. */
export function fitOf(reading: Reading, example: Example): { outcome: number; object: number } {
  const objectOf = ({ moves, targets }: Outcome): string | undefined => moves?.[0]?.object ?? targets?.[0]
  const outcomes = outcomesIn(reading)
  return {
    outcome: chanceOf(outcomes.filter((outcome) => sameOutcome(outcome, example, example.scene!))),
    object: chanceOf(outcomes.filter((outcome) => objectOf(outcome) === objectOf(example))),
  }
}

/** Why the text does not fit what the example shows, if it does not. */
export function misfitOf(model: Model, text: string, example: Example): string | undefined {
  if (!showsOutcome(example)) return undefined
  const reading = model.read(text, example.scene)
  const { outcome, object } = fitOf(reading, example)
  if (outcome >= LEAST_FITTING) return undefined
  if (reading.problem) return reading.problem
  return object < LEAST_FITTING || example.targets
    ? 'The model takes this to mean another object.'
    : 'The model would do something else with the object.'
}
