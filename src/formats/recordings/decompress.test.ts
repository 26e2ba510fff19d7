import { compressFrameSync } from 'lz4-napi'
import { expect, it } from 'vitest'
import { decompressors } from './decompress.ts'

const { lz4 } = await decompressors()
const data = Buffer.from(Uint8Array.from({ length: 300_000 }, (_, at) => (at * at) >> 9))

it.each([{}, { contentChecksum: true }, { blockChecksums: true }])('unpacks an LZ4 frame with %o', (options) =>
  expect(data.equals(lz4(compressFrameSync(data, options), data.length))).toBe(true),
)

it('refuses an LZ4 frame that would unpack past the limit, whatever size its chunk claims', () => {
  const frame = compressFrameSync(Buffer.alloc(4 << 20))
  const bomb = Buffer.concat([frame.subarray(0, 7), ...Array(300).fill(frame.subarray(7, -4)), frame.subarray(-4)])
  expect(() => lz4(bomb, 1000)).toThrow('past the limit')
})
