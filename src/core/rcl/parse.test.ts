import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { InputError } from '../errors.ts'
import { LIMITS } from '../limits.ts'
import { parseTree } from './parse.ts'
import { branch, leaf, printTree, type RclNode } from './tree.ts'

const symbol = fc.stringMatching(/^[a-zé青0-9%;:-]{1,8}$/).filter((name) => name !== 'token')
const span = fc
  .tuple(fc.integer({ min: 1, max: 99 }), fc.nat(3))
  .map(([first, more]): [number, number] => [first, first + more])
const { tree } = fc.letrec<{ tree: RclNode }>((tie) => ({
  tree: fc.oneof(
    { maxDepth: 4 },
    fc.tuple(symbol, symbol, fc.option(span, { nil: undefined })).map((parts) => leaf(...parts)),
    fc.tuple(symbol, fc.array(tie('tree'), { maxLength: 4 })).map((parts) => branch(...parts)),
  ),
}))

describe('parseTree', () => {
  it('reads back whatever is printed, however it is spaced', async () => {
    await fc.assert(
      fc.property(tree, fc.constantFrom(' ', '\r\n\t  '), (node, space) => {
        expect(parseTree(space + printTree(node).replaceAll(' ', space))).toEqual(node)
      }),
      { seed: 1 },
    )
  })

  it('refuses every truncated tree', async () => {
    await fc.assert(
      fc.property(tree, fc.nat(), (node, cut) => {
        const text = printTree(node)
        expect(() => parseTree(text.slice(0, cut % text.length))).toThrow(InputError)
      }),
      { seed: 1 },
    )
  })

  it.each([
    ['', 'column 1: expected "(", but the text ends'],
    ['(event (action: take))', 'column 2: expected a label with its colon'],
    ['(color: red blue)', 'column 13: expected ")", but found "blue"'],
    ['(color: red (token: x))', 'column 21: expected a word number of 1 or more'],
    ['(color: red (token: 0))', 'column 21: expected a word number of 1 or more'],
    ['(color: red (token: 3 2))', 'column 23: expected a word number of 3 or more'],
    ['(color: red (token: 1) (token: 2))', 'column 24: this node is already aligned'],
    ['(color: red))', 'column 13: expected the end of the tree'],
  ])('gives the column of the fault in %j', (text, message) => {
    expect(() => parseTree(text)).toThrow(message)
  })

  it('reads a tree at the nesting limit and refuses a deeper one', () => {
    const nested = (depth: number) => '(a: '.repeat(depth) + ')'.repeat(depth)
    expect(parseTree(nested(LIMITS.nesting)).label).toBe('a')
    expect(() => parseTree(nested(LIMITS.nesting + 1))).toThrow(`nested more than ${LIMITS.nesting} deep`)
  })
})
