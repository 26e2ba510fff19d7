import { childOf, nodesOf, toElements } from '../../rcl/elements.ts'
import type { RclNode } from '../../rcl/tree.ts'
import type { World } from '../../rcl/world.ts'
import { landingAt, TABLE } from '../../scene/support.ts'
import type { Outcome } from '../learner.ts'
import { outcomesOf, type Denotations } from './denotations.ts'
import { phraseOf, SKIP } from './lexicon.ts'
import { featuresNamed, weightsNamed, type Choice } from './log-linear.ts'
import { BEAMS, parse, type Beam, type Parse, type Parser } from './parser.ts'
import { outlineOf } from './shape.ts'
import { symbolOf } from './treebank.ts'
import { UNKNOWN, type Word } from './words.ts'

/** A parse, with what it would do in the scene. */
export interface Candidate extends Parse, Choice {
  outcomes: Outcome[]
  loose: boolean
}

const SCORES = ['tagging', 'attaching', 'usual', 'gaps'] as const

/** A reading with a lower log probability than this strains the words. */
const PLAIN = -3

/** The ranker starts from the parser's own view, and from a liking for readings that fit. */
export const RANKER_START = weightsNamed({
  tagging: 0.8,
  attaching: 0.8,
  usual: 0.6,
  gaps: 0.3,
  'fits none': -3,
  'fits several': -1,
  'fits loosely': -1,
  'guess fits none': -3,
  'unknown said': -1,
  'ignores a meaning': -2,
})

/** Whether a leaf is said by an unknown word. */
export const isGuess = ({ tokens }: RclNode, words: Word[]): boolean =>
  tokens !== undefined && words.slice(tokens[0] - 1, tokens[1]).some(({ key }) => key === UNKNOWN)

function treeFeatures({ tree, words }: Parse): string[] {
  const names: string[] = []
  const typeOf = (node: RclNode): string | undefined => childOf(childOf(node, 'entity'), 'type')?.value
  for (const node of nodesOf(tree)) {
    if (isGuess(node, words)) names.push('unknown said', `unknown ${node.label} ${node.tokens![1] > node.tokens![0]}`)
    if (node.value !== undefined) continue
    names.push(`rule ${outlineOf(node)}`)
    for (const child of node.children) {
      const relation = childOf(child, 'relation')
      if (!relation) continue
      const phrase = relation.tokens && phraseOf(words, relation.tokens[0] - 1, relation.tokens[1])
      const link = `${symbolOf(relation)} ${Boolean(childOf(child, 'measure'))} ${typeOf(child)}`
      names.push(`link ${node.label} ${childOf(node, 'type')?.value} ${link}`, `said ${phrase} ${link}`)
    }
  }
  return names
}

/** The tree prior favours short trees, so leaving out a word that nearly always says something has a price of its own. */
function ignoredWords({ tree, words }: Parse, { lexicon }: Parser): string[] {
  const spans = nodesOf(tree).flatMap(({ tokens }) => (tokens ? [tokens] : []))
  return words.flatMap(({ key }, index) => {
    if (spans.some(([first, last]) => first <= index + 1 && index < last)) return []
    const skipped = lexicon.words.of(key).get(SKIP) ?? 0
    return skipped + 1 < 0.1 * (lexicon.frequencies.get(key) ?? 0) ? ['ignores a meaning', `ignores ${key}`] : []
  })
}

/** What an outcome would rest on, so that the demonstrations can teach that nothing is put on a pyramid. */
function landingFeatures({ moves }: Outcome, world: World): string[] {
  const { object, to } = moves?.[0] ?? {}
  const moved = world.scene.objects.findIndex(({ id }) => id === object)
  const support = (to && landingAt(world.scene, moved, to[0], to[1])?.support) ?? TABLE
  if (support === TABLE) return []
  return world.conceptIds(support).flatMap((id) => (world.concepts.byId(id)?.category ? `lands on ${id}` : []))
}

function candidateOf(
  parser: Parser,
  parse: Parse,
  first: Parse,
  denotations: Denotations,
  world: World | undefined,
): Candidate {
  const { outcomes, loose } = world
    ? outcomesOf(toElements(parse.tree), denotations, world)
    : { outcomes: [], loose: false }
  const names = [...SCORES, ...treeFeatures(parse), ...ignoredWords(parse, parser)]
  if (world) {
    const action = nodesOf(parse.tree).find(({ label }) => label === 'action')
    names.push(`fits ${['none', 'one'][outcomes.length] ?? 'several'}`, `holding ${world.held >= 0} ${action?.value}`)
    if (outcomes.length > 0) names.push(...landingFeatures(outcomes[0], world), ...(loose ? ['fits loosely'] : []))
    else if (names.includes('unknown said')) names.push('guess fits none')
  }
  const values = SCORES.map((name) => parse[name] - first[name])
  return { ...parse, outcomes, loose, values, features: featuresNamed(names) }
}

/** The readings of the words. The search widens unless the likeliest plainly fits the scene and has no unknown word. */
export function candidatesOf(
  parser: Parser,
  words: Word[],
  denotations: Denotations,
  world: World | undefined,
): Candidate[] {
  const within = (beam: Beam): Candidate[] =>
    parse(parser, words, world?.scene, beam).map((each, _, [first]) =>
      candidateOf(parser, each, first, denotations, world),
    )
  if (unknownWordsIn(parser, words) > 0) return within(BEAMS.thorough)
  const quick = within(BEAMS.quick)
  const isPlain =
    quick.length > 0 &&
    (!world || (quick[0].outcomes.length === 1 && !quick[0].loose)) &&
    quick[0].tagging + quick[0].attaching > PLAIN
  return isPlain ? quick : within(BEAMS.thorough)
}

export const unknownWordsIn = ({ lexicon }: Parser, words: Word[]): number =>
  words.filter(({ key }) => !lexicon.frequencies.has(key)).length
