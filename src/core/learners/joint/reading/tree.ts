import { branch, leaf, type RclNode } from '../../../rcl/tree.ts'
import type { Grammar } from '../grammar/grammar.ts'
import { Slot, type Meaning } from '../meanings.ts'
import { AT, directionOf, distanceOf, LINK_TYPES, OFFSET, ON, typeOf } from '../world/link.ts'
import type { World } from '../world/referents.ts'
import type { CommandPhrase, EntityPhrase, Mention, RelationPhrase } from './phrases.ts'

/** For each position in reading order, the first and last word of its phrase in the text, counted from 1. */
export type Spans = [number, number][]

/** The command as an RCL tree over the paper's elements. What the words left to the scene is filled in, unaligned. */
export function treeOf(grammar: Grammar, world: World, command: CommandPhrase, action: Meaning, spans: Spans): RclNode {
  const aligned = (label: string, id: string, mentions: Mention[]): RclNode => {
    const words = mentions.flatMap(({ position }) => spans[position])
    return leaf(label, id, words.length > 0 ? [Math.min(...words), Math.max(...words)] : undefined)
  }

  const entityOf = ({ referent, mentions, modifiers }: EntityPhrase): RclNode => {
    const heads = world.referents[referent].properties.filter(({ slot }) => slot === Slot.stack || slot === Slot.place)
    const meanings = new Set([...grammar.inReadingOrder(mentions).map(({ meaning }) => meaning), ...heads])
    const leaves = [...meanings].map((meaning) =>
      aligned(
        meaning.concept.tag,
        meaning.concept.id,
        mentions.filter((mention) => mention.meaning === meaning),
      ),
    )
    return branch('entity', [...leaves, ...modifiers.map((modifier) => relationOf(modifier, false))])
  }

  const relationOf = ({ link, mentions, landmark }: RelationPhrase, givesPlace: boolean): RclNode => {
    const complete = mentions.reduce((said, { meaning }) => link || said | meaning.link, link)
    const children: RclNode[] = []
    if (typeOf(complete) === OFFSET) {
      const { directions, distances } = grammar.compass
      for (const meaning of [directions.get(directionOf(complete)), distances.get(distanceOf(complete))]) {
        const said = mentions.filter((mention) => mention.meaning === meaning)
        const isNeeded = givesPlace || said.length > 0 || mentions.length === 0
        if (meaning && isNeeded) children.push(aligned(meaning.concept.tag, meaning.concept.id, said))
      }
    } else if (complete > 0) {
      const isAtPlace = complete === ON && landmark && world.referents[landmark.referent].place
      children.push(aligned('direction', LINK_TYPES[isAtPlace ? AT : typeOf(complete)], mentions))
    }
    return branch('sp-relation', landmark ? [...children, entityOf(landmark)] : children)
  }

  const { actions, theme, destination } = command
  const relations = destination.map((relation, index) => relationOf(relation, index === 0))
  return branch('event', [
    aligned('action', action.concept.id, grammar.inReadingOrder(actions)[0] ?? []),
    theme ? entityOf(theme) : branch('entity', []),
    ...(relations.length > 0 ? [branch('destination', relations)] : []),
  ])
}
