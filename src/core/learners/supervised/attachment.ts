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
import { cross, hashOf, type Choice, type Decision } from './log-linear.ts'
import { START, type Utterance } from './tagger.ts'
import { labelOf, symbolOf, type Segment } from './treebank.ts'

export const NO_SEGMENT: Segment = { start: 0, end: 0, symbol: START }

/** A node's children, with the values that decide what else it can take. */
export function outlineOf({ label, children }: Frame | RclNode): string {
  let outline = label
  for (const child of children) {
    const isHead = child.label === 'type' || child.label === 'action' || child.label === 'relation'
    outline += ` ${isHead ? child.value : child.label}`
  }
  return outline
}

function contextsOf(utterance: Utterance, frame: Frame, previous: Segment, next: Segment | undefined): number[] {
  const { words } = utterance
  const start = next?.start ?? words.length
  const symbol = next?.symbol ?? 'end of'
  let event = frame
  while (event.parent?.parent) event = event.parent
  const action = childOf(event, 'action')
  const verb = action?.tokens && phraseOf(words, action.tokens[0] - 1, action.tokens[1])
  const contexts = [
    'always',
    `next ${symbol}`,
    `phrase ${next && phraseOf(words, start, next.end)}`,
    `pair ${previous.symbol} ${labelOf(symbol)}`,
    `action ${action?.value}`,
    `verb ${verb}`,
    `gap ${Math.min(start - previous.end, 3)} ${labelOf(symbol)}`,
    `mark ${words[start]?.mark}`,
    ...words.slice(previous.end, start).map(({ key }) => `skipped ${key}`),
  ].map(hashOf)
  const ahead = utterance.ahead(next?.end ?? start)
  return cross([hashOf(`${action?.value} ${labelOf(symbol)}`)], ahead, [...contexts, ...ahead])
}

export interface BridgeChoice extends Choice {
  bridge: Bridge
  /** Where the bridge ends. */
  frame: Frame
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
  const contexts = bridges.length > 1 ? contextsOf(utterance, from, previous, next) : []
  return bridges.map((bridge) => {
    const parts: string[] = []
    let frame = from
    let closed = 0
    let host: Frame | undefined
    for (const step of bridge) {
      if (step !== CLOSE) host ??= frame
      else if (!host) closed++
      if (step === CLOSE && frame.label !== 'destination') parts.push(`close ${outlineOf(frame)}`)
      if (isUnsaid(step)) parts.push(`unsaid ${step}`, 'unsaid')
      frame = takeStep(frame, step)
    }
    host ??= frame
    const opening = bridge.slice(closed).join()
    parts.push(
      `into ${host.label} ${opening}`,
      `closing ${closed} into ${host.label}`,
      `onto ${outlineOf(host)} ${bridge[closed]}`,
    )
    return { bridge, frame, features: cross(parts.map(hashOf), contexts) }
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
    if (choices.length > 1)
      decisions.push({ choices: choices.map(({ features }) => ({ features: Int32Array.from(features) })), right })
    if (next && segment) [frame, previous] = [withChild(choices[right].frame, next), segment]
  }
  return decisions
}
