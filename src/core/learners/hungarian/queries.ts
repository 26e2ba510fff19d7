// Sections 6.3 and 6.4: what a demonstration says of each element of a language tree.
import { GEOMETRY_SPACE } from '../../concepts/geometry.ts'
import { childOf } from '../../rcl/elements.ts'
import { executeIn, referentsOf } from '../../rcl/execute.ts'
import { referentsIn, type Referent } from '../../rcl/referents.ts'
import { branch, type RclNode } from '../../rcl/tree.ts'
import { World } from '../../rcl/world.ts'
import { planarDistance } from '../../scene/places.ts'
import type { Move } from '../../scene/scene.ts'
import { widthOf } from '../../scene/support.ts'
import type { Element } from './chart.ts'
import type { VisionTree } from './vision.ts'

type Query<Answer> = (node: RclNode) => Answer

/** The same for nodes that differ only in their words. */
const meaningOf = ({ value, children }: RclNode): string => value ?? `(${children.map(meaningOf).join(' ')})`

function remembered<Answer>(query: Query<Answer>, keyOf = meaningOf): Query<Answer> {
  const answers = new Map<string, Answer>()
  return (node) => {
    const key = keyOf(node)
    return answers.get(key) ?? answers.set(key, query(node)).get(key)!
  }
}

/** How well a language tree matches a vision tree: the share of its outcomes that were seen. */
function matchOf(event: RclNode, { entity, destination, pointing }: VisionTree, world: World): number {
  if (pointing) return entity.length / referentsOf(childOf(event, 'entity')!, world).length
  const reach = widthOf(world.scene.objects.find(({ id }) => id === entity[0])!) / 2
  const wasSeen = ({ object, to }: Move): boolean =>
    object === entity[0] && (to && destination ? planarDistance(to, destination) <= reach : to === destination)
  const { moves } = executeIn(world, event)
  return moves.some(wasSeen) ? 1 / moves.length : 0
}

/** Read strictly, an entity inside another counts only by what it refers to, and many trees agree on that. */
function strictReferents(world: World): Query<Referent[]> {
  const names = new Map<string, string>()
  const named = new Map<RclNode, string>()
  const keyOf = (node: RclNode): string => node.value ?? named.get(node) ?? `(${node.children.map(keyOf).join(' ')})`
  const find = remembered((entity) => {
    const found = referentsIn(entity, { world, loose: false })
    const listed = JSON.stringify(found)
    return { found, name: names.get(listed) ?? names.set(listed, `[${names.size}]`).get(listed)! }
  }, keyOf)
  return (entity) => {
    const { found, name } = find(entity)
    if (found.length > 0) named.set(entity, name)
    return found
  }
}

/** Rules out most subjects before their relations are looked at. A stack need not look like its top. */
function looksLike({ children }: RclNode, object: number, world: World): boolean {
  const isTrue = ({ value }: RclNode): boolean =>
    !value || world.conceptIds(object).includes(value) || world.concepts.byId(value)!.space === GEOMETRY_SPACE
  return children.every(isTrue) || children.some(({ value }) => value === 'stack')
}

/**
 * For each element, from 0, which rules it out, to 1. In a crowded scene it is far quicker to try an element on the
 * object shown than on all that it might mean, so that is done first.
 */
export function queriesOf(vision: VisionTree, world: World): Record<Element, Query<number>> {
  const shown = vision.entity.map((id) => world.scene.objects.findIndex((object) => object.id === id))
  const holdsShown = (found: Referent[]): boolean => shown.every((object) => found.includes(object))
  const strictly = strictReferents(world)
  const isShownLoosely = remembered((entity) =>
    [(referent: Referent) => shown.includes(referent as number), undefined].every((allowed) =>
      holdsShown(referentsIn(entity, { world, loose: true }, allowed)),
    ),
  )
  const narrowed = new World(world.scene, world.concepts)
  narrowed.canMove = (object) => object === shown[0]
  const leadsThere = remembered(
    (destination) => matchOf(branch('event', [branch('entity', []), destination]), vision, narrowed) > 0,
  )
  const match = remembered((event) => matchOf(event, vision, world))
  return {
    entity: (entity) => Number(strictly(entity).length > 0),
    subject(entity) {
      if (!looksLike(entity, shown[0], world)) return 0
      const found = strictly(entity)
      return Number(found.length > 0 ? holdsShown(found) : isShownLoosely(entity))
    },
    'sp-relation': () => 1,
    destination: () => Number(vision.destination !== undefined),
    event(event) {
      const destination = childOf(event, 'destination')
      return destination && !leadsThere(destination) ? 0 : match(event)
    },
  }
}
