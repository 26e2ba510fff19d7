import { InputError } from '../errors.ts'
import type { Example } from '../example.ts'
import type { Model } from '../learners/learner.ts'
import { fitOf, showsOutcome } from './fit.ts'

export interface Pairing {
  text: string
  /** The index of its demonstration; null if it seems to have none. */
  example: number | null
  /** The model reads it as what that demonstration shows. Otherwise mostly its place in the order speaks for it. */
  isSure: boolean
}

/** How many more sentences than that may have no demonstration, beyond those that must. */
const SLACK = 3
const MAX_READINGS = 50_000
/** Evidence for a pair, in nats. A sentence is better left with a poor partner than with none. */
const evidence = ({ outcome, object }: ReturnType<typeof fitOf>): number => Math.log(1 + 100 * outcome + 10 * object)
const LEAVING_OUT = -1

/** The pairing in order that fits best. Any demonstration may lack a sentence, and a few sentences a demonstration. */
export function pairInOrder(
  texts: string[],
  examples: Example[],
  model: Model | undefined,
  onProgress?: (fraction: number) => void,
): Pairing[] {
  const spare = examples.length - texts.length
  if (!model) {
    if (spare === 0) return texts.map((text, example) => ({ text, example, isSure: false }))
    throw new InputError(
      `There are ${texts.length} sentences for ${examples.length} demonstrations, and it takes a model to tell which are missing. Learn one first.`,
    )
  }
  if (texts.length * Math.min(examples.length, Math.abs(spare) + 2 * SLACK) > MAX_READINGS) {
    throw new InputError(
      `${texts.length} sentences can be spread over ${examples.length} demonstrations in too many ways. Search for one recording first.`,
    )
  }
  type Path = { score: number; pairing?: Pairing; before?: Path }
  // The best path through the sentences so far, for each number of demonstrations used up from `fewest` on.
  let [fewest, paths]: [number, Path[]] = [0, [{ score: 0 }]]
  const usingUp = (count: number): Path => paths[count - fewest] ?? paths.at(-1)
  texts.forEach((text, at) => {
    onProgress?.(at / texts.length)
    const leftOut = (count: number): Path => {
      const before = usingUp(count)
      return { score: before.score + LEAVING_OUT, pairing: { text, example: null, isSure: false }, before }
    }
    const first = Math.max(0, at + Math.min(0, spare) - SLACK)
    const next = [leftOut(first)]
    for (const [offset, shown] of examples.slice(first, at + Math.max(0, spare) + SLACK + 1).entries()) {
      const example = first + offset
      const fit = showsOutcome(shown) ? fitOf(model.read(text, shown.scene), shown) : { outcome: 0, object: 0 }
      const before = usingUp(example)
      const paired = {
        score: before.score + evidence(fit),
        pairing: { text, example, isSure: fit.outcome > 0.5 },
        before,
      }
      next.push(
        [next[offset], leftOut(example + 1), paired].reduce((best, path) => (path.score > best.score ? path : best)),
      )
    }
    fewest = first
    paths = next
  })
  const pairings: Pairing[] = []
  for (let path = paths.at(-1)!; path.pairing; path = path.before!) pairings.push(path.pairing)
  return pairings.reverse()
}
