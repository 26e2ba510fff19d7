import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { InputError } from '../core/errors.ts'
import { inflateLzf } from './lzf.ts'
import { parsePcd, readPcd } from './pcd.ts'

const XYZ = [0.5, -0.25, 1, NaN, NaN, NaN, 1, 2, 3, -1, 0, 2]
const COLOURS = [0xff0a141e, 0xff000000, 0xffc80102, 0x00010203]
const RGB = [10, 20, 30, 0, 0, 0, 200, 1, 2, 1, 2, 3]

function header(encoding: string, changes: Record<string, string> = {}): string {
  const entries = {
    VERSION: '0.7',
    FIELDS: 'x y z _ rgb',
    SIZE: '4 4 8 1 4',
    TYPE: 'F F F U F',
    COUNT: '1 1 1 2 1',
    WIDTH: '2',
    HEIGHT: '2',
    VIEWPOINT: '0 0 0 1 0 0 0',
    POINTS: '4',
    ...changes,
  }
  return `# Größe: DATA below\n${Object.entries(entries)
    .map((entry) => entry.join(' '))
    .join('\n')}\nDATA ${encoding}\n`
}

const bytesOf = ({ buffer }: Float32Array | Float64Array | Uint32Array) => Buffer.from(buffer)
/** For each point, the bytes of each field. */
const VALUES = COLOURS.map((colour, at) => [
  bytesOf(Float32Array.of(XYZ[3 * at])),
  bytesOf(Float32Array.of(XYZ[3 * at + 1])),
  bytesOf(Float64Array.of(XYZ[3 * at + 2])),
  Buffer.alloc(2),
  bytesOf(Uint32Array.of(colour)),
])
const literals = VALUES[0].flatMap((_, field) => VALUES.flatMap((point) => [point[field].length - 1, ...point[field]]))
const LINES = '0.5 -0.25 1 0 0 4278850590\nnan nan nan 0 0 -16777216\n1 2 3 0 0 1.83674599e-38\n-1 0 2e0 0 0 66051\n'
const FILES = {
  ascii: Buffer.from(
    header('ascii') + LINES.replace('1.83674599e-38', String(new Float32Array(Uint32Array.of(0xc80102).buffer)[0])),
  ),
  binary: Buffer.concat([Buffer.from(header('binary')), ...VALUES.flat(), Buffer.alloc(9)]),
  compressed: Buffer.concat([
    Buffer.from(header('binary_compressed')),
    bytesOf(Uint32Array.of(literals.length, 88)),
    Buffer.from(literals),
  ]),
}
const parse = (file: Buffer | string) => parsePcd(Buffer.from(file), 'a.pcd')

test.each(Object.entries(FILES))('reads %s', (_, file) => {
  expect(parse(file)).toEqual({ width: 2, height: 2, xyz: Float32Array.from(XYZ), rgb: Uint8Array.from(RGB) })
})

test('reads what a Windows editor saves', () => {
  expect(parse(`\ufeff${FILES.ascii.toString().replaceAll('\n', '\r\n')}\r\n`)).toEqual(parse(FILES.ascii))
})

test('reads an old header with no colour, and measures from the viewpoint', () => {
  const file = 'FIELDS x y z\nSIZE 4 4 4\nTYPE F F F\nVIEWPOINT 0 0 1 1 0 0 0\nPOINTS 2\nDATA ascii\n1 2 3\n0 0 1'
  expect(parse(file)).toEqual({ width: 2, height: 1, xyz: Float32Array.of(1, 2, 2, NaN, NaN, NaN) })
})

test.each([
  ['', /not a PCD file/],
  [header('ascii', { FIELDS: 'a b c d e' }), /with x, y and z/],
  [header('ascii', { SIZE: '4 4' }), /needs SIZE/],
  [header('ascii', { WIDTH: '-2' }), /needs WIDTH/],
  [header('ascii', { POINTS: '5' }), /POINTS is 5/],
  [header('ascii', { TYPE: 'F F Q U F' }), /4-byte floats/],
  [header('binary', { WIDTH: '4000000000' }), /at most 10 million/],
  [header('binary', { COUNT: '1 1 1 999999999 1' }), /at most 10 million/],
  [header('zip'), /DATA is "zip"/],
  [header('ascii') + '1 2 3 0 0 0\n', /after 1 of 4 points/],
  [header('ascii') + '1,5 2 3 0 0 0\n', /line 12 has "1,5"/],
  [header('ascii') + '1 2\n', /line 12 has 2 values, not 6/],
  [header('ascii') + LINES + LINES, /line 16 is past/],
  [FILES.binary.subarray(0, -20), /cut short/],
  [FILES.compressed.subarray(0, -1), /cut short/],
])('names the fault in bad file %#', (file, message) => {
  expect(() => parse(file)).toThrow(message)
})

test('names a missing file', () => expect(readPcd('no-such.pcd')).rejects.toThrow(/no-such.pcd: there is no such/))

test('a damaged file gives a cloud or an InputError', async () => {
  const edits = fc.array(fc.tuple(fc.nat(320), fc.nat(255)), { maxLength: 3 })
  await fc.assert(
    fc.property(fc.constantFrom(...Object.values(FILES)), edits, fc.nat(600), (file, changes, length) => {
      const damaged = Buffer.from(file).subarray(0, length)
      for (const [at, byte] of changes) damaged[at] = byte
      try {
        const { width, height, xyz } = parse(damaged)
        expect(xyz).toHaveLength(3 * width * height)
      } catch (error) {
        if (!(error instanceof InputError)) throw error
      }
    }),
    { seed: 1, numRuns: 2000 },
  )
})

test('LZF repeats short and long runs, and refuses one from before the start', () => {
  expect([...inflateLzf(Uint8Array.of(1, 7, 8, 32, 1, 224, 1, 0), 15)!]).toEqual([7, 8, 7, 8, ...Array(11).fill(7)])
  expect(inflateLzf(Uint8Array.of(0, 7, 32, 1), 4)).toBeUndefined()
})
