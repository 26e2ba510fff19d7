import { childOf } from '../../rcl/elements.ts'
import { executeIn, referentsOf } from '../../rcl/execute.ts'
import { referentsIn } from '../../rcl/referents.ts'
import type { RclNode } from '../../rcl/tree.ts'
import type { World } from '../../rcl/world.ts'
import { planarDistance } from '../../scene/places.ts'
import type { Move } from '../../scene/scene.ts'
import { widthOf } from '../../scene/support.ts'
import { bestEvents, type Element } from './chart.ts'
import type { Term } from './connect.ts'
import type { VisionTree } from './vision.ts'

/** The search prefers a tree that uses one more term to one that is up to this many times less ambiguous. */
const TERM_ODDS = 4

/** The same for nodes that differ only in their words. */
const meaningOf = ({ value, children }: RclNode): string => value ?? `(${children.map(meaningOf).join(' ')})`

/** How well a language tree matches a vision tree (section 6.4): the share of its outcomes that were seen. */
function matchOf(event: RclNode, { entity, destination, pointing }: VisionTree, world: World): number {
  if (pointing) return entity.length / referentsOf(childOf(event, 'entity')!, world).length
  const reach = widthOf(world.scene.objects.find(({ id }) => id === entity[0])!) / 2
  const wasSeen = ({ object, to }: Move): boolean =>
    object === entity[0] && (to && destination ? planarDistance(to, destination) <= reach : to === destination)
  const { moves } = executeIn(world, event)
  return moves.some(wasSeen) ? 1 / moves.length : 0
}

/** Gives a search (algorithm 1) for the language tree that best matches this vision tree. */
export function treeFinder(vision: VisionTree, world: World): (terms: Term[]) => RclNode | undefined {
  // Section 6.3: an element that the scene does not bear out goes no further.
  const query = (element: Element, node: RclNode): number => {
    if (element === 'entity') return Number(referentsIn(node, { world, loose: false }).length > 0)
    const found = referentsOf(node, world)
    return Number(vision.entity.every((id) => found.includes(id)))
  }
  const answers = new Map<string, number>()
  const ofNode = (element: Element, node: RclNode): number => {
    if (element === 'sp-relation') return 1
    if (element === 'destination') return Number(vision.destination !== undefined)
    if (element === 'event') return matchOf(node, vision, world)
    const key = element + meaningOf(node)
    if (!answers.has(key)) answers.set(key, query(element, node))
    return answers.get(key)!
  }
  const ofTerm = ({ concept }: Term): number =>
    concept.tag === 'action' && concept.id !== vision.action ? 0 : TERM_ODDS
  return (terms) => bestEvents(terms, { ofTerm, ofNode }, 1)[0]?.tree
}
