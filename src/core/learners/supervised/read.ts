import type { Tag } from '../../example.ts'
import { childOf, nodesOf, toElements } from '../../rcl/elements.ts'
import { referentsIn } from '../../rcl/referents.ts'
import { printTree, type RclNode } from '../../rcl/tree.ts'
import { World } from '../../rcl/world.ts'
import type { Scene } from '../../scene/scene.ts'
import type { Token } from '../../text/tokenize.ts'
import { MAX_WORDS, type Reading, type ReadWord } from '../learner.ts'
import { TOO_MANY_WORDS } from '../refusals.ts'
import { lower, perceptionOf, type Denotations } from './denotations.ts'
import type { Knowledge } from './learn.ts'
import { logProbabilities } from './log-linear.ts'
import type { Parse } from './parser.ts'
import { candidatesOf, unknownWordsIn } from './ranker.ts'
import { labelOf, symbolOf, valueOf, type LeafSymbol } from './treebank.ts'
import { decide } from './verdict.ts'
import { tokensOf, UNKNOWN, wordsOf, type Word } from './words.ts'

const MOST_ALTERNATIVES = 4
const LEAST_ALTERNATIVE = 0.01

/** The tree with its alignments counted in tokens, punctuation included. */
function overTokens({ tree, words }: Pick<Parse, 'tree' | 'words'>): RclNode {
  const children = tree.children.map((child) => overTokens({ tree: child, words }))
  if (!tree.tokens) return { ...tree, children }
  return { ...tree, tokens: [words[tree.tokens[0] - 1].token + 1, words[tree.tokens[1] - 1].token + 1] }
}

const elementOf = (symbol: LeafSymbol): RclNode =>
  toElements({ label: labelOf(symbol), value: valueOf(symbol), children: [] })

/** The concept that a symbol denotes or, where it is not just one, the symbol itself. */
export function meaningOf(symbol: LeafSymbol, { symbols }: Denotations): string {
  const ids = symbols.get(symbolOf(elementOf(symbol)))
  return ids?.length === 1 ? ids[0] : `${labelOf(symbol)}:${valueOf(symbol)}`
}

function tagOf(symbol: LeafSymbol, { tags, concepts, denotations }: Knowledge): Tag {
  const annotated =
    tags.commonest(symbol) ?? tags.commonest(tags.keys().find((other) => labelOf(other) === labelOf(symbol)) ?? '')
  return (annotated as Tag | undefined) ?? concepts.byId(meaningOf(symbol, denotations))?.tag ?? 'function'
}

function readWords(knowledge: Knowledge, tokens: Token[], tree: RclNode | undefined, words: Word[]): ReadWord[] {
  const leaves = tree ? nodesOf(tree) : []
  return tokens.map(({ text, key }, index) => {
    const node = leaves.find(({ tokens: span }) => span && span[0] <= index + 1 && index < span[1])
    const word: ReadWord = node
      ? { text, tag: tagOf(symbolOf(node), knowledge), meaning: meaningOf(symbolOf(node), knowledge.denotations) }
      : { text, tag: 'function' }
    const readAs = words.flatMap((each) => (each.token === index ? [each.key] : []))
    if (readAs.length === 0 || knowledge.parser.lexicon.frequencies.has(key)) return word
    return readAs[0] === UNKNOWN || readAs[0] === key
      ? { ...word, unknown: true }
      : { ...word, unknown: true, readAs: readAs.join(' ') }
  })
}

/** Why a tree fits nothing, naming the innermost phrase at fault. */
function explain(tree: RclNode, tokens: Token[], denotations: Denotations, world: World): string {
  const elements = toElements(tree)
  if (elements.label !== 'event') return 'That asks for more than one move. Give one command at a time.'
  const quoted = (node: RclNode): string => {
    const spanned = nodesOf(node).flatMap((each) => each.tokens ?? [])
    const said = tokens.slice(Math.min(...spanned) - 1, Math.max(...spanned))
    return `"${said.map(({ text }) => text).join(' ')}"`
  }
  const referents = (entity: RclNode): unknown[] => referentsIn(lower(entity, denotations)[0], { world, loose: true })
  const missing = nodesOf(elements).findLast((node) => node.label === 'entity' && referents(node).length === 0)
  if (missing) return `Nothing in this scene fits ${quoted(missing)}.`
  const [entity, destination] = [childOf(elements, 'entity'), childOf(elements, 'destination')]
  if (entity && !referents(entity).some((each) => typeof each === 'number' && world.canMove(each))) {
    const reason = world.held >= 0 ? 'the gripper is holding something else' : 'it is not an object with nothing on it'
    return `I cannot take ${quoted(entity)}: ${reason}.`
  }
  if (destination)
    return `I cannot put it ${quoted(destination)}: that place is taken, off the table, or where it already is.`
  return world.held >= 0
    ? 'The gripper is already holding that.'
    : 'The gripper is not holding that, and the command says nowhere to put it.'
}

export function read(knowledge: Knowledge, text: string, scene: Scene | undefined): Reading {
  const { parser, concepts, denotations } = knowledge
  const tokens = tokensOf(text)
  if (tokens.length > MAX_WORDS) return { problem: TOO_MANY_WORDS }
  const words = wordsOf(tokens)
  const world = scene && new World(scene, perceptionOf(concepts, denotations))
  const candidates = candidatesOf(parser, words, denotations, world)
  if (candidates.length === 0) {
    return {
      problem: 'I cannot make a command out of that. Say what to do, and with which object.',
      words: readWords(knowledge, tokens, undefined, words),
    }
  }

  const { best, outcomes, doubt } = decide(candidates, knowledge.ranking, scene, unknownWordsIn(parser, words))
  const tree = overTokens(best)
  const reading = { tree: printTree(tree), words: readWords(knowledge, tokens, tree, best.words) }
  if (!world) return reading
  if (outcomes.length === 0) return { problem: explain(tree, tokens, denotations, world), ...reading }

  const [chosen, ...others] = outcomes
  // A command that allows several moves is never surer than their share.
  const confidence = Math.min(
    Math.exp(logProbabilities(doubt, knowledge.calibration)[1]),
    best.outcomes.length > 1 ? chosen.confidence : 1,
  )
  const scale = Math.min(1, (1 - confidence) / (1 - chosen.confidence) || 0)
  const alternatives = others
    .map((other) => ({ ...other, confidence: other.confidence * scale }))
    .filter((other) => other.confidence >= LEAST_ALTERNATIVE)
    .sort((a, b) => b.confidence - a.confidence)
  return { ...chosen, confidence, ...reading, alternatives: alternatives.slice(0, MOST_ALTERNATIVES) }
}
