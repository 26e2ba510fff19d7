import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { withoutSecondVersions } from './versions.ts'

/** Each sentence is named by its place, and given as the place of the one that it conflicts with. */
const kept = (...links: (number | undefined)[]) =>
  withoutSecondVersions({
    id: 'd',
    sentences: links.map((link, at) => ({ id: `${at}`, text: 'lift it', conflictsWith: link?.toString() })),
  }).sentences.map(({ id }) => Number(id))

it('keeps the original of a disputed sentence, and a version whose original has gone', () => {
  expect(kept(undefined, 0, undefined, 1)).toEqual([0, 2])
  expect(kept(1, undefined)).toEqual([1])
  expect(kept(undefined, 7, 2)).toEqual([0, 1, 2])
  expect(kept(1, 0)).toEqual([0])
})

it('never drops every version', async () => {
  const links = fc.array(fc.option(fc.nat(5), { nil: undefined }), { minLength: 1, maxLength: 5 })
  await fc.assert(
    fc.asyncProperty(links, async (each) => kept(...each).length > 0),
    { seed: 1 },
  )
})
