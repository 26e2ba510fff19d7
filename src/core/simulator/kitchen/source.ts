import type { Example } from '../../example.ts'

export const KITCHEN_PREFIX = 'kitchen-'

const isKitchen = ({ id, sentences }: Example): boolean =>
  id.startsWith(KITCHEN_PREFIX) && sentences.every(({ generated }) => generated)

/**
 * The sample's kitchen scenes are for `ccg`. Mixed with its demonstrations, their plurals and viewpoints only
 * blur what the other methods learn, so those leave them out when there is anything else.
 */
export function examplesFor(method: string, examples: Example[]): Example[] {
  const others = method === 'ccg' ? [] : examples.filter((example) => !isKitchen(example))
  return others.length > 0 ? others : examples
}
