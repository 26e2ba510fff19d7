import { InputError } from '../errors.ts'
import { LIMITS } from '../limits.ts'
import { grouped, quote } from '../text/quote.ts'
import type { RclNode } from './tree.ts'

const ALIGNMENT = 'token:'

/** Reads a tree as `printTree` writes it. A fault is an InputError that gives its column, counted from 1. */
export function parseTree(text: string): RclNode {
  if (text.length > LIMITS.formCharacters)
    throw new InputError(
      `RCL tree: it has more than ${grouped(LIMITS.formCharacters)} characters. Write a simpler tree.`,
    )
  const pieces = [...text.matchAll(/[()]|[^\s()]+/g)]
  let at = 0
  const peek = (ahead = 0): string | undefined => pieces[at + ahead]?.[0]
  const isSymbol = (): boolean => at < pieces.length && peek() !== '(' && peek() !== ')'

  function fail(fault: string): never {
    throw new InputError(`RCL tree, column ${(pieces[at]?.index ?? text.length) + 1}: ${fault}.`)
  }

  function expected(what: string): never {
    fail(`expected ${what}, but ${at < pieces.length ? `found ${quote(peek())}` : 'the text ends'}`)
  }

  function skip(bracket: string): void {
    if (peek() !== bracket) expected(`"${bracket}"`)
    at++
  }

  function wordNumber(least: number): number {
    if (!/^\d{1,9}$/.test(peek() ?? '') || Number(peek()) < least) expected(`a word number of ${least} or more`)
    return Number(pieces[at++][0])
  }

  function alignment(): [number, number] {
    at += 2
    const first = wordNumber(1)
    const last = isSymbol() ? wordNumber(first) : first
    skip(')')
    return [first, last]
  }

  function node(depth: number): RclNode {
    if (depth > LIMITS.nesting) fail(`it is nested more than ${LIMITS.nesting} deep; write a simpler tree`)
    skip('(')
    if (!/^.+:$/.test(peek() ?? '') || peek() === ALIGNMENT) expected('a label with its colon, such as "entity:"')
    const result: RclNode = { label: pieces[at++][0].slice(0, -1), children: [] }
    if (isSymbol()) result.value = pieces[at++][0]
    while (peek() === '(') {
      if (peek(1) !== ALIGNMENT) result.children.push(node(depth + 1))
      else if (result.tokens) fail('this node is already aligned; keep one (token: ...)')
      else result.tokens = alignment()
    }
    skip(')')
    return result
  }

  const tree = node(1)
  if (at < pieces.length) expected('the end of the tree')
  return tree
}
