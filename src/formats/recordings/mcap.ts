// MCAP files, read record by record without the summary, which an unfinished file lacks.
import { MCAP_MAGIC, McapRecordBuilder, McapStreamReader, Opcode, type McapTypes } from '@mcap/core'
import { MAX_RECORD_BYTES, type FileBytes } from './bytes.ts'
import type { Decompress } from './decompress.ts'
import { channelOf, type Channel, type LoggedMessage, type LogReader } from './log.ts'

/** An opcode and a length. */
const PREFIX_BYTES = 9

/** Where a record lies in its file. */
export interface Extent {
  opcode: number
  start: number
  end: number
}

/** The whole records from the top of the file. */
export function* extentsOf(file: FileBytes): Generator<Extent> {
  for (let start = MCAP_MAGIC.length; start + PREFIX_BYTES <= file.size;) {
    const prefix = file.subarray(start, start + PREFIX_BYTES)
    const end = start + PREFIX_BYTES + Number(prefix.readBigUInt64LE(1))
    if (prefix[0] === 0 || end > file.size || end - start > MAX_RECORD_BYTES) return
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
  readonly #schemas = new Map<number, McapTypes.Schema>()
  readonly #channelRecords = new McapRecordBuilder()
  readonly #decompress: Record<string, Decompress>

  constructor(decompress: Record<string, Decompress>) {
    this.#decompress = decompress
  }

  /** The record or, of a chunk, the records in it. Throws if it is damaged. */
  parse(file: FileBytes, { start, end }: Extent): McapTypes.TypedMcapRecord[] {
    const reader = new McapStreamReader({ noMagicPrefix: true, decompressHandlers: this.#decompress })
    // It refuses a message whose channel it has not met.
    reader.append(this.#channelRecords.buffer)
    while (reader.nextRecord());
    reader.append(file.subarray(start, end))
    const records = []
    for (let record; (record = reader.nextRecord());) {
      records.push(record)
      if (record.type === 'Schema') this.#schemas.set(record.id, record)
      if (record.type !== 'Channel' || this.channels.has(record.id)) continue
      const { name = '', data, encoding } = this.#schemas.get(record.schemaId) ?? {}
      this.channels.set(
        record.id,
        channelOf(record.topic, name, new TextDecoder().decode(data), encoding === 'ros2msg'),
      )
      this.#channelRecords.writeChannel(record)
    }
    return records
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

const READ: number[] = [Opcode.SCHEMA, Opcode.CHANNEL, Opcode.MESSAGE, Opcode.CHUNK]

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
