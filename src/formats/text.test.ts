import * as fc from 'fast-check'
import iconv from 'iconv-lite'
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

const tableOf = (sentence) => `demonstration,sentence\ntake-1,${sentence}\n`

it.each([
  'pose le café à côté du cube',
  'Würfel größer',
  'a maçã',
  'pequeño',
  'the “café” cup, please',
  'José put it…',
  '90°',
])('reads a table in Windows-1252: %s', async (text) =>
  expect(await read(iconv.encode(tableOf(text), 'win1252'), readSavedText)).toBe(tableOf(text)),
)

it.each([
  ['win1250', 'połóż czerwoną kostkę na stole'],
  ['win1254', 'kırmızı küpü masaya koy'],
  ['win1251', 'положи красный куб на стол'],
  ['shiftjis', '赤いブロックを取って'],
])('refuses a table in %s, and does not give other letters', (encoding, text) =>
  expect(read(iconv.encode(tableOf(text), encoding), readSavedText)).rejects.toThrow(
    /in.csv, line 2: this is not UTF-8.*Save it again/,
  ),
)

it('never takes a table in Unicode for Windows-1252', () =>
  fc.assert(
    fc.asyncProperty(fc.string({ unit: 'grapheme' }), fc.boolean(), async (cell, isWide) => {
      const text = `a,${cell}`
      expect(await read(isWide ? utf16(`\uFEFF${text}`) : text, readSavedText)).toBe(text)
    }),
    { seed: 1 },
  ))
