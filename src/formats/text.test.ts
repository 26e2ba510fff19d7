import * as fc from 'fast-check'
import { writeFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { scratch } from '../../test/scratch.ts'
import { readSavedText } from './sheet.ts'
import { readText } from './text.ts'

const TEXT = 'scene,sentence\r\na,le café 🟥'
const utf16 = (text) => Buffer.from(text, 'utf16le')

function read(content, reader = readText) {
  const path = scratch().at('in.csv')
  writeFileSync(path, content)
  return reader(path)
}

it.each([
  ['UTF-8', TEXT],
  ['UTF-8 with a mark', `\uFEFF${TEXT}`],
  ['UTF-16', utf16(`\uFEFF${TEXT}`)],
  ['big-endian UTF-16', utf16(`\uFEFF${TEXT}`).swap16()],
])('reads %s', async (_, content) => expect(await read(content)).toBe(TEXT))

it('keeps a replacement character that the file really holds', async () =>
  expect(await read('a\uFFFD')).toBe('a\uFFFD'))

it.each([
  ['Windows-1252', Buffer.from('scene,sentence\r\na,le café', 'latin1'), 2],
  ['a character that is cut short', Buffer.from(TEXT).subarray(0, -1), 2],
  ['UTF-16 with no mark', utf16('scene'), 1],
])('refuses %s, with the line and the cure', (_, content, line) =>
  expect(read(content)).rejects.toThrow(new RegExp(`in.csv, line ${line}: this is not UTF-8.*Save it again`)),
)

it.each(['le café à côté', 'Würfel größer', 'a maçã', 'pequeño', '90°'])(
  'reads a table in Windows-1252: %s',
  async (text) =>
    expect(await read(Buffer.from(`a,\x93${text}\x94\r\n`, 'latin1'), readSavedText)).toBe(`a,“${text}”\n`),
)

it('never takes a table in Unicode for Windows-1252', () =>
  fc.assert(
    fc.asyncProperty(fc.string({ unit: 'grapheme' }), fc.boolean(), async (cell, isWide) => {
      const text = `a,${cell}`
      expect(await read(isWide ? utf16(`\uFEFF${text}`) : text, readSavedText)).toBe(text)
    }),
    { seed: 1 },
  ))
