import type { Concept } from '../../../concepts/concept.ts'

/**
 * What has been said of the relation between two things, packed in one number:
 * bits 0-2 its type, bits 3-7 its direction cluster and bits 8-12 its distance cluster, each counted from 1.
 * A part that is 0 has not been said.
 */
export type Link = number

export const LINK_TYPES = ['unsaid', 'on', 'at', 'nearest', 'offset'] as const
export const [UNSAID, ON, AT, NEAREST, OFFSET] = [0, 1, 2, 3, 4]
export const MAX_LINK_CLUSTERS = 31
export const CONTRADICTION = -1

export const typeOf = (link: Link): number => link & 7
export const directionOf = (link: Link): number => (link >> 3) & 31
export const distanceOf = (link: Link): number => link >> 8
export const offsetLink = (direction: number, distance: number): Link => OFFSET | (direction << 3) | (distance << 8)

/** `rank` is the concept's index in its space. */
export function linkNamedBy({ id, tag }: Concept, rank: number): Link {
  if (tag === 'direction') return offsetLink(rank + 1, 0)
  if (tag === 'distance') return offsetLink(0, rank + 1)
  return tag === 'relation' ? LINK_TYPES.findIndex((type) => type === id) : UNSAID
}

const clash = (a: number, b: number): boolean => a !== 0 && b !== 0 && a !== b

/** Both descriptions at once, or CONTRADICTION. */
export function combine(a: Link, b: Link): Link {
  const contradicts =
    clash(typeOf(a), typeOf(b)) || clash(directionOf(a), directionOf(b)) || clash(distanceOf(a), distanceOf(b))
  return contradicts ? CONTRADICTION : a | b
}

/** Whether everything in `said` is true of `link`. */
export const fits = (said: Link, link: Link): boolean => combine(said, link) === link
