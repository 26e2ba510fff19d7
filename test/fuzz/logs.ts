// Writers of the two kinds of ROS log, for the targets that read them.
import { parse } from '@foxglove/rosmsg'
import { MessageWriter } from '@foxglove/rosmsg-serialization'
import { McapWriter, TempBuffer } from '@mcap/core'
import { compressFrameSync } from 'lz4-napi'
import { zstdCompressSync } from 'node:zlib'
import { BAG_MAGIC } from '../../src/formats/recordings/bag.ts'

export interface Logged {
  topic: string
  type: string
  definition: string
  data: Uint8Array
}

export const encoded = (definition: string, message: object) =>
  new MessageWriter(parse(definition)).writeMessage(message)

export const uint32 = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer)
const sized = (bytes: Uint8Array) => Buffer.concat([uint32(bytes.length), bytes])
const fields = (values: object) =>
  Buffer.concat(
    Object.entries(values).map(([name, value]) => sized(Buffer.concat([Buffer.from(`${name}=`), Buffer.from(value)]))),
  )
const record = (op: number, header: object, data: Uint8Array) =>
  Buffer.concat([sized(fields({ op: [op], ...header })), sized(data)])

export const bagOfChunk = (compression: string, size: number, packed: Uint8Array) =>
  Buffer.concat([Buffer.from(BAG_MAGIC), record(5, { compression, size: uint32(size) }, packed)])

export function bagOf(messages: Logged[], isCompressed: boolean) {
  const records = Buffer.concat(
    messages.flatMap(({ topic, type, definition, data }, at) => [
      record(7, { conn: uint32(at), topic }, fields({ type, message_definition: definition })),
      record(2, { conn: uint32(at), time: uint32(1, at) }, data),
    ]),
  )
  return bagOfChunk(isCompressed ? 'lz4' : 'none', records.length, isCompressed ? compressFrameSync(records) : records)
}

export async function mcapOf(messages: Logged[], isCompressed: boolean) {
  const writable = new TempBuffer()
  const compressChunk = (bytes: Uint8Array) => ({ compression: 'zstd', compressedData: zstdCompressSync(bytes) })
  const writer = new McapWriter({ writable, useChunks: isCompressed, compressChunk })
  await writer.start({ profile: 'ros1', library: 'test' })
  for (const { topic, type, definition, data } of messages) {
    const schemaId = await writer.registerSchema({ name: type, encoding: 'ros1msg', data: Buffer.from(definition) })
    const channelId = await writer.registerChannel({ schemaId, topic, messageEncoding: 'ros1', metadata: new Map() })
    await writer.addMessage({ channelId, sequence: 0, logTime: 1n, publishTime: 1n, data })
  }
  await writer.end()
  return writable.get()
}
