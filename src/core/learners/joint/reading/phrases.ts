import { describesEntity, Slot, type Meaning } from '../meanings.ts'
import { Step, Zone } from '../grammar/state.ts'
import type { Link } from '../world/link.ts'
import type { Derivation } from './derivation.ts'

/** A word with a meaning, by its position in reading order. */
export interface Mention {
  meaning: Meaning
  position: number
}

export interface EntityPhrase {
  referent: number
  mentions: Mention[]
  modifiers: RelationPhrase[]
}

export interface RelationPhrase {
  /** Complete, once the landmark or the destination has settled what the words left unsaid. */
  link: Link
  mentions: Mention[]
  landmark?: EntityPhrase
}

export interface CommandPhrase {
  /** The words of each part of the action that is said. */
  actions: Mention[][]
  theme?: EntityPhrase
  /** The first relation gives the place; any others are true of it too. */
  destination: RelationPhrase[]
  /** Every entity and every relation, in reading order. */
  entities: EntityPhrase[]
  relations: RelationPhrase[]
}

/** Groups a derivation's words into nested phrases. */
export function phrasesOf({ uses, final }: Derivation): CommandPhrase {
  const command: CommandPhrase = { actions: [], destination: [], entities: [], relations: [] }
  const { actions, destination, entities, relations } = command
  let head: EntityPhrase | undefined
  uses.forEach(({ meaning, step, state }, position) => {
    if (!meaning || step === Step.themeAgain) return
    const mention = { meaning, position }
    if (meaning.slot === Slot.action) {
      if (step === Step.nextPart) actions.push([])
      actions.at(-1)?.push(mention)
      return
    }
    if (step === Step.modifier && state.zone === Zone.themeLink && !command.theme) {
      head = command.theme = { referent: state.theme, mentions: [], modifiers: [] }
      entities.push(head)
    }
    const opensDestination = step === Step.nextPart && state.zone >= Zone.destinationLink
    if (opensDestination || step === Step.secondRelation || step === Step.modifier || step === Step.modifierOfHead) {
      const relation = { link: (opensDestination && final.destination?.link) || 0, mentions: [] }
      const siblings =
        step === Step.modifier
          ? entities.at(-1)?.modifiers
          : step === Step.modifierOfHead
            ? head?.modifiers
            : destination
      siblings?.push(relation)
      relations.push(relation)
    }
    const relation = state.zone === Zone.trailingLink ? destination[0] : relations[relations.length - 1]
    if (!describesEntity(meaning)) {
      relation.mentions.push(mention)
      return
    }
    if (step !== Step.samePhrase) {
      const entity = { referent: state.current, mentions: [], modifiers: [] }
      entities.push(entity)
      if (state.zone === Zone.theme || state.zone === Zone.destination) head = entity
      if (state.zone === Zone.theme) command.theme = entity
      else relation.landmark = entity
      if (state.zone !== Zone.theme && state.zone !== Zone.destination) relation.link = state.link
    }
    entities.at(-1)?.mentions.push(mention)
  })
  return command
}
