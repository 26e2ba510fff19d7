import { childOf } from '../../rcl/elements.ts'
import type { RclNode } from '../../rcl/tree.ts'
import {
  CLOSE,
  derivationOf,
  isUnsaid,
  ROOT,
  takeStep,
  withChild,
  type Bridge,
  type Frame,
  type Grammar,
} from './grammar.ts'
import { phraseOf } from './lexicon.ts'
import { cross, fact, hashOf, mix, NONE, type Choice, type Decision } from './log-linear.ts'
import type { Shape } from './shape.ts'
import { START } from './tagger.ts'
import type { Utterance } from './utterance.ts'
import { labelOf, symbolOf, type Segment } from './treebank.ts'

export const NO_SEGMENT: Segment = { start: 0, end: 0, symbol: START }

function contextsOf(utterance: Utterance, frame: Frame, previous: Segment, next: Segment | undefined): number[] {
  const { words } = utterance
  const start = next?.start ?? words.length
  const label = next && labelOf(next.symbol)
  let event = frame
  while (event.parent?.parent) event = event.parent
  const action = childOf(event, 'action')
  const ahead = utterance.ahead(next?.end ?? start)
  const contexts = [
    fact('always'),
    fact('next', next?.symbol),
    fact('phrase', next && phraseOf(words, start, next.end)),
    fact('pair', previous.symbol, label),
    fact('action', action?.value),
    fact('verb', action?.tokens && words[action.tokens[0] - 1].key),
    mix(fact('gap', label), Math.min(start - previous.end, 3)),
    fact('mark', words[start]?.mark),
    ...ahead,
  ]
  for (let skipped = previous.end; skipped < start; skipped++) contexts.push(fact('skipped', words[skipped].key))
  return cross([fact('acting', action?.value, label)], ahead, contexts)
}

export interface BridgeChoice extends Choice {
  bridge: Bridge
}

/** The hashed facts about a bridge that depend on its steps alone. */
const bridgeHashes = new WeakMap<Bridge, { closed: number; opening: number; parts: number[] }>()

function hashesOf(bridge: Bridge): NonNullable<ReturnType<typeof bridgeHashes.get>> {
  let shape = bridgeHashes.get(bridge)
  if (!shape) {
    // Leaves unsaid at the end of the nodes being closed come before the host is reached.
    const firstOpening = bridge.findIndex((step) => step !== CLOSE && !isUnsaid(step))
    const closing = bridge.slice(0, (firstOpening < 0 ? bridge : bridge.slice(0, firstOpening)).lastIndexOf(CLOSE) + 1)
    const unsaid = bridge.filter(isUnsaid).flatMap((step) => [`unsaid ${step}`, 'unsaid'])
    const opening = hashOf(bridge.slice(closing.length).join())
    shape = { closed: closing.filter((step) => step === CLOSE).length, opening, parts: unsaid.map(hashOf) }
    bridgeHashes.set(bridge, shape)
  }
  return shape
}

/** The ways to attach the next segment or, given none, to end the tree. */
export function bridgeChoices(
  grammar: Grammar,
  utterance: Utterance,
  from: Frame,
  previous: Segment,
  next?: Segment,
): BridgeChoice[] {
  const bridges = grammar.bridges(from, next && labelOf(next.symbol))
  if (bridges.length < 2) return bridges.map((bridge) => ({ bridge, features: NONE }))
  const contexts = contextsOf(utterance, from, previous, next)
  const open: Shape[] = []
  for (let frame: Frame | undefined = from; frame; frame = frame.parent) open.push(frame.shape)
  return bridges.map((bridge) => {
    const { closed, opening, parts: unsaid } = hashesOf(bridge)
    const host = open[closed]
    const parts = [...unsaid, mix(host.labelHash, opening), mix(host.labelHash, closed), mix(host.outline, opening)]
    if (closed > 0) parts.push(open[0].outline)
    if (closed > 2) parts.push(mix(open[2].outline, 2))
    return { bridge, features: NONE, parts, contexts }
  })
}

export function attachmentDecisions(grammar: Grammar, utterance: Utterance, tree: RclNode): Decision[] {
  const decisions: Decision[] = []
  let frame = ROOT
  let previous = NO_SEGMENT
  for (const { bridge, next } of derivationOf(tree)) {
    const segment = next && { start: next.tokens![0] - 1, end: next.tokens![1], symbol: symbolOf(next) }
    const choices = bridgeChoices(grammar, utterance, frame, previous, segment)
    const right = choices.findIndex((choice) => choice.bridge.join() === bridge.join())
    if (right < 0) break
    if (choices.length > 1) decisions.push({ choices, right })
    if (next && segment) [frame, previous] = [withChild(bridge.reduce(takeStep, frame), next), segment]
  }
  return decisions
}
