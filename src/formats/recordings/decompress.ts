import Bzip2 from '@foxglove/wasm-bz2'
import { decompressFrameSync } from 'lz4-napi'
import { zstdDecompressSync } from 'node:zlib'
import { MAX_RECORD_BYTES } from './bytes.ts'

export type Decompress = (bytes: Uint8Array, size: number | bigint) => Uint8Array

const bounded =
  (decompress: (bytes: Uint8Array, size: number) => Uint8Array): Decompress =>
  (bytes, size) => {
    if (size > MAX_RECORD_BYTES) throw new RangeError('The size is damaged.')
    return decompress(bytes, Number(size))
  }

export const zstd = bounded((bytes, size) => zstdDecompressSync(bytes, { maxOutputLength: size, chunkSize: size + 64 }))

let loading: Promise<Bzip2> | undefined

/** By the names that bags and MCAP give them. */
export async function decompressors(): Promise<Record<string, Decompress>> {
  const bzip2 = await (loading ??= Bzip2.init())
  return {
    zstd,
    lz4: bounded((bytes) => decompressFrameSync(Buffer.from(bytes))),
    bz2: bounded((bytes, size) => bzip2.decompress(bytes, size)),
  }
}
