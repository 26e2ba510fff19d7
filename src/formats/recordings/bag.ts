// ROS 1 bags, format 2.0. Read from front to back without the index, which a damaged bag lacks.
import { LIMITS } from '../../core/limits.ts'
import type { FileBytes } from './bytes.ts'
import { channelOf, type Channel, type LoggedMessage, type LogReader } from './log.ts'

export const BAG_MAGIC = '#ROSBAG V2.0\n'
const [MESSAGE, BAG_HEADER, CHUNK, CHUNK_INFO, CONNECTION] = [2, 3, 5, 6, 7]
const MAX_HEADER_BYTES = 4096
/** Only a chunk's header has this field. The header starts at most so many bytes before it. */
const [CHUNK_MARK, MARK_REACH] = ['compression=', 32]
const SEARCH_BYTES = 1 << 16

type Bytes = Pick<FileBytes, 'subarray'>
type Fields = Map<string, Buffer>

interface BagRecord {
  op: number
  fields: Fields
  /** Of its data. */
  start: number
  end: number
}

function fieldsOf(header: Buffer): Fields {
  const fields: Fields = new Map()
  for (let at = 0; at < header.length;) {
    const end = at + 4 + header.readUInt32LE(at)
    const equals = header.indexOf('=', at + 4)
    if (end > header.length || equals < 0 || equals >= end) throw new RangeError('Not a field.')
    fields.set(header.toString('latin1', at + 4, equals), header.subarray(equals + 1, end))
    at = end
  }
  return fields
}

function recordAt(bytes: Bytes, at: number): BagRecord | undefined {
  try {
    const headerBytes = bytes.subarray(at, at + 4).readUInt32LE()
    if (headerBytes > MAX_HEADER_BYTES) return undefined
    const start = at + 8 + headerBytes
    const header = bytes.subarray(at + 4, start)
    const [fields, dataBytes] = [fieldsOf(header.subarray(0, -4)), header.readUInt32LE(headerBytes)]
    const op = fields.get('op')?.[0]
    return op && dataBytes < LIMITS.recordBytes ? { op, fields, start, end: start + dataBytes } : undefined
  } catch {
    return undefined
  }
}

/** Where the first chunk after `from` starts, or the file's size. */
function nextChunk(file: FileBytes, from: number): number {
  for (let at = from + 1; at < file.size; at += SEARCH_BYTES) {
    const bytes = file.subarray(at, at + SEARCH_BYTES + MAX_HEADER_BYTES + 8)
    for (let mark = bytes.indexOf(CHUNK_MARK); mark >= 0; mark = bytes.indexOf(CHUNK_MARK, mark + 1)) {
      for (let start = mark; start >= 0 && start > mark - MARK_REACH; start--)
        if (recordAt(bytes, start)?.op === CHUNK) return at + start
    }
  }
  return file.size
}

export const bagReader: LogReader = function* (file, reading, decompress) {
  const channels = new Map<number, Channel>()

  /** Throws if the record is damaged. */
  function messageOf(bytes: Bytes, { op, fields, start, end }: BagRecord): LoggedMessage | undefined {
    if (op !== MESSAGE && op !== CONNECTION) return undefined
    const [id, data] = [fields.get('conn')!.readUInt32LE(), bytes.subarray(start, end)]
    if (data.length < end - start) throw new RangeError('Cut short.')
    if (op === MESSAGE) {
      const [channel, stamp] = [channels.get(id), fields.get('time')!]
      if (!channel) throw new RangeError('Its connection is lost.')
      return { channel, time: stamp.readUInt32LE() + stamp.readUInt32LE(4) / 1e9, bytes: data }
    }
    channels.set(id, channelOf(`${fields.get('topic')}`, `${fieldsOf(data).get('type')}`))
    return undefined
  }

  /** Gives the share of the chunk that was sound. */
  function* readChunk({ fields, start, end }: BagRecord): Generator<LoggedMessage, number> {
    let [at, size] = [0, 1]
    try {
      size = fields.get('size')!.readUInt32LE()
      const [compression, packed] = [`${fields.get('compression')}`, file.subarray(start, end)]
      const { buffer, byteOffset, length } = compression === 'none' ? packed : decompress[compression](packed, size)
      const bytes = Buffer.from(buffer, byteOffset, length)
      for (let record; (record = recordAt(bytes, at)); at = record.end) {
        const message = messageOf(bytes, record)
        if (message) yield message
      }
    } catch {
      // What came before the fault has been given.
    }
    return size === 0 ? 1 : at / size
  }

  // The index repeats the connections, whose first mention may be in a damaged chunk.
  const header = recordAt(file, BAG_MAGIC.length)
  const index = header?.op === BAG_HEADER && header.fields.get('index_pos')
  let tail = index && index.length === 8 ? Number(index.readBigUInt64LE()) : 0
  try {
    for (let record; tail > 0 && (record = recordAt(file, tail)); tail = record.end) {
      if (record.op !== CONNECTION && record.op !== CHUNK_INFO) break
      messageOf(file, record)
    }
  } catch {
    // The chunks may still name them.
  }
  reading.isFinished = tail === file.size

  for (reading.offset = BAG_MAGIC.length; reading.offset < file.size;) {
    const at = reading.offset
    const record = recordAt(file, at)
    let soundBytes = 0
    try {
      if (record?.op === CHUNK) soundBytes = (yield* readChunk(record)) * (record.end - at)
      else if (record) {
        // The last chunk of a bag that was never closed has no length, so its records are met here.
        const message = messageOf(file, record)
        if (message) yield message
        soundBytes = Math.min(record.end, file.size + 1) - at
      }
    } catch {
      // Counted below.
    }
    reading.offset = at + soundBytes === record?.end && record.end <= file.size ? record.end : nextChunk(file, at)
    reading.unreadBytes += Math.max(0, reading.offset - at - soundBytes)
  }
}
