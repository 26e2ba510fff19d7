// MCAP files, read record by record without the summary, which an unfinished file lacks.
import { MCAP_MAGIC, McapRecordBuilder, McapStreamReader, Opcode, type McapTypes } from '@mcap/core'
import { LIMITS } from '../../core/limits.ts'
import type { FileBytes } from './bytes.ts'
import type { Decompress } from './decompress.ts'
import { channelOf, type Channel, type LoggedMessage, type LogReader } from './log.ts'

/** An opcode and a length. */
const PREFIX_BYTES = 9
const READ: number[] = [Opcode.SCHEMA, Opcode.CHANNEL, Opcode.MESSAGE, Opcode.CHUNK]

/** Where a record lies in its file. */
export interface Extent {
  opcode: number
  start: number
  end: number
}

/** The whole records, by default from the top of the file. */
export function* extentsOf(file: FileBytes, from: number = MCAP_MAGIC.length): Generator<Extent> {
  for (let start = from; start + PREFIX_BYTES <= file.size;) {
    const prefix = file.subarray(start, start + PREFIX_BYTES)
    const end = start + PREFIX_BYTES + Number(prefix.readBigUInt64LE(1))
    if (prefix[0] === 0 || end > file.size || end - start > LIMITS.recordBytes) return
    yield { opcode: prefix[0], start, end }
    start = end
  }
}

export function endsWithMagic(file: FileBytes): boolean {
  const start = file.size - MCAP_MAGIC.length
  return start > 0 && file.subarray(start, file.size).equals(Buffer.from(MCAP_MAGIC))
}

/** Parses records one at a time, so that a damaged one spoils no other, and keeps the schemas and channels that it meets. */
export class McapParser {
  readonly channels = new Map<number, Channel>()
  readonly #typeNames = new Map<number, string>()
  readonly #channelRecords = new McapRecordBuilder()
  readonly #decompress: Record<string, Decompress>
  /** Kept only while it has met no damage. */
  #reader?: McapStreamReader

  constructor(decompress: Record<string, Decompress>) {
    this.#decompress = decompress
  }

  /** The record or, of a chunk, the records in it. Throws if it is damaged. */
  parse(file: FileBytes, { opcode, start, end }: Extent): McapTypes.TypedMcapRecord[] {
    const reader = this.#reader ?? this.#freshReader()
    this.#reader = undefined
    reader.append(file.subarray(start, end))
    const records = []
    for (let record; (record = reader.nextRecord());) {
      records.push(record)
      if (record.type === 'Schema') this.#typeNames.set(record.id, record.name)
      if (record.type !== 'Channel' || this.channels.has(record.id)) continue
      const type = this.#typeNames.get(record.schemaId) ?? ''
      this.channels.set(record.id, channelOf(record.topic, type, record.messageEncoding === 'cdr'))
      this.#channelRecords.writeChannel(record)
    }
    if (READ.includes(opcode)) this.#reader = reader
    return records
  }

  #freshReader(): McapStreamReader {
    const reader = new McapStreamReader({ noMagicPrefix: true, decompressHandlers: this.#decompress })
    // It refuses a message whose channel it has not met.
    reader.append(this.#channelRecords.buffer)
    while (reader.nextRecord());
    return reader
  }

  messages(file: FileBytes, extent: Extent): LoggedMessage[] {
    return this.parse(file, extent)
      .filter((record) => record.type === 'Message')
      .map(({ channelId, logTime, data }) => ({
        channel: this.channels.get(channelId)!,
        time: Number(logTime) / 1e9,
        bytes: data,
      }))
  }
}

export const mcapReader: LogReader = function* (file, reading, decompress) {
  const parser = new McapParser(decompress)
  reading.isFinished = endsWithMagic(file)
  for (const extent of extentsOf(file)) {
    if (extent.opcode === Opcode.DATA_END || extent.opcode === Opcode.FOOTER) return
    reading.offset = extent.end
    try {
      if (READ.includes(extent.opcode)) yield* parser.messages(file, extent)
    } catch {
      reading.unreadBytes += extent.end - extent.start
    }
  }
  reading.unreadBytes += file.size - reading.offset
}
