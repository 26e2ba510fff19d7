import type { Token } from '../../../text/tokenize.ts'
import { ON } from '../world/link.ts'
import { Kind, propertyBit, type Referent, type World } from '../world/referents.ts'
import type { CommandPhrase, EntityPhrase } from './phrases.ts'

function positionsIn({ mentions, modifiers }: EntityPhrase): number[] {
  const nested = modifiers.flatMap(({ landmark }) => (landmark ? positionsIn(landmark) : []))
  return [...mentions.map(({ position }) => position), ...nested]
}

/** Says why a command whose best derivation speaks of something missing cannot be carried out. */
export function explainMisfit(world: World, command: CommandPhrase, quote: (positions: number[]) => string): string {
  const fitting = ({ mentions }: EntityPhrase): Referent[] =>
    world.referents.filter(
      (referent) => referent !== world.missing && mentions.every(({ meaning }) => propertyBit(referent, meaning) >= 0),
    )
  const ownWords = ({ mentions }: EntityPhrase): string => quote(mentions.map(({ position }) => position))
  const absent = command.entities.find((entity) => entity.mentions.length > 0 && fitting(entity).length === 0)
  if (absent) return `I see no ${ownWords(absent)} here.`

  const { theme, destination } = command
  const { landmark, mentions = [] } = destination.findLast((relation) => relation.landmark) ?? {}
  const isMissing = (entity: EntityPhrase): boolean =>
    entity.referent === world.missing.index || entity.modifiers.some(({ landmark }) => landmark && isMissing(landmark))
  if (theme?.mentions.length === 0) return 'Nothing here fits that. Say which object you mean.'
  if (!theme && world.held < 0) return 'I am not holding anything. Say which object you mean.'
  if (theme && isMissing(theme)) {
    const candidates = fitting(theme).filter(({ kind }) => kind === Kind.object)
    if (world.held >= 0 && !candidates.some(({ index }) => index === world.held)) {
      return `I am holding something else, and must put it down before I can take ${ownWords(theme)}.`
    }
    if (candidates.length > 0 && candidates.every(({ clear }) => !clear))
      return `I cannot take ${ownWords(theme)}: something is on top of it.`
    if (theme.modifiers.length > 0) return `Nothing that I can take fits ${quote(positionsIn(theme))}.`
    if (!landmark) return `I cannot do that with ${ownWords(theme)} as things stand.`
  }
  if (!landmark) return 'There is no free place there.'
  const isOnTop = mentions.length > 0 && mentions.every(({ meaning }) => meaning.link === ON)
  if (isOnTop && landmark.modifiers.length === 0 && fitting(landmark).every(({ place }) => !place))
    return `I cannot put that on ${ownWords(landmark)}.`
  return `I find no free place that fits ${quote(positionsIn(landmark))}.`
}

/** The text as written, from the first to the last of these words, in quotation marks. */
export function quoteWords(text: string, tokens: Token[], numbers: number[]): string {
  let end = 0
  const ranges = tokens.map((token) => {
    const start = text.indexOf(token.text, end)
    end = start + token.text.length
    return [start, end]
  })
  return `“${text.slice(ranges[Math.min(...numbers) - 1][0], ranges[Math.max(...numbers) - 1][1])}”`
}
