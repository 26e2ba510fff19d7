import Bzip2 from '@foxglove/wasm-bz2'
import { decompressFrameSync } from 'lz4-napi'
import { zstdDecompressSync } from 'node:zlib'
import { LIMITS } from '../../core/limits.ts'

export type Decompress = (bytes: Uint8Array, size: number | bigint) => Uint8Array

const LZ4_BEST_RATIO = 255

const bounded =
  (decompress: (bytes: Uint8Array, size: number) => Uint8Array): Decompress =>
  (bytes, size) => {
    if (size > LIMITS.recordBytes) throw new RangeError('The size is damaged.')
    return decompress(bytes, Number(size))
  }

export const zstd = bounded((bytes, size) => zstdDecompressSync(bytes, { maxOutputLength: size, chunkSize: size + 64 }))

/** The library takes no bound, so this is worked out from the frame's blocks: none unpacks past its frame's block size. */
function lz4(bytes: Uint8Array): Uint8Array {
  const frame = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
  const [flags, blockBytes] = [frame[4], 256 << (2 * ((frame[5] >> 4) & 7))]
  const [hasBlockChecksums, hasSize, hasChecksum] = [16, 8, 4].map((bit) => Number((flags & bit) > 0))
  let [at, most] = [7 + 8 * hasSize, 0]
  for (let length; (length = frame.readUInt32LE(at) & 0x7fffffff); at += 4 + length + 4 * hasBlockChecksums)
    most += Math.min(blockBytes, LZ4_BEST_RATIO * length)
  if (most > LIMITS.recordBytes) throw new RangeError('It may unpack past the limit.')
  return decompressFrameSync(frame.subarray(0, at + 4 + 4 * hasChecksum))
}

let loading: Promise<Bzip2> | undefined

/** By the names that bags and MCAP give them. */
export async function decompressors(): Promise<Record<string, Decompress>> {
  const bzip2 = await (loading ??= Bzip2.init())
  return {
    zstd,
    lz4: bounded(lz4),
    bz2: bounded((bytes, size) => bzip2.decompress(bytes, size)),
  }
}
