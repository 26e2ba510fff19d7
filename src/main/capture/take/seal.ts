import { McapRecordBuilder, type McapTypes } from '@mcap/core'
import { appendFileSync, truncateSync } from 'node:fs'
import { FileBytes } from '../../../formats/recordings/bytes.ts'
import { endsWithMagic } from '../../../formats/recordings/mcap.ts'
import { describeLength, Meter } from '../meter.ts'
import { noteRecord, type Report } from './layout.ts'
import type { StoredFrame, TakeReader } from './reader.ts'

/** After a power cut, the disk may have kept some of the last writes and not others. */
const FRAMES_IN_DOUBT = 60
/** In a chunk record: its first and last times, its size unpacked, and where its data starts. */
const [FIRST_AT, LAST_AT, SIZE_AT, DATA_AT] = [9, 17, 25, 53]

function chunkIndexOf(file: FileBytes, { chunk, indexes, end }: StoredFrame): McapTypes.ChunkIndex {
  const head = file.subarray(chunk.start, chunk.start + DATA_AT)
  return {
    messageStartTime: head.readBigUInt64LE(FIRST_AT),
    messageEndTime: head.readBigUInt64LE(LAST_AT),
    chunkStartOffset: BigInt(chunk.start),
    chunkLength: BigInt(chunk.end - chunk.start),
    messageIndexOffsets: new Map(indexes.map(({ channel, start }) => [channel, BigInt(start)])),
    messageIndexLength: BigInt(end - chunk.end),
    compression: 'zstd',
    compressedSize: BigInt(chunk.end - chunk.start - DATA_AT),
    uncompressedSize: head.readBigUInt64LE(SIZE_AT),
  }
}

/** All that follows the last frame: the report, and the summary by which other programs find their way. */
function endingOf(file: FileBytes, take: TakeReader, frames: StoredFrame[], report: Report): Uint8Array {
  const { end } = frames.at(-1)!
  const kept = take.records.filter(({ extent }) => extent.end <= end)
  const out = new McapRecordBuilder()
  const reportLength = out.writeMetadata(noteRecord('report', report))
  out.writeDataEnd({ dataSectionCrc: 0 })
  const summaryStart = BigInt(end + out.length)
  const counts = { Schema: 0, Channel: 0, Metadata: 0 }
  for (const type of ['Schema', 'Channel', 'Metadata'] as const) {
    for (const { record, extent } of kept.filter((entry) => entry.record.type === type)) {
      counts[type]++
      if (record.type === 'Schema') out.writeSchema(record)
      if (record.type === 'Channel') out.writeChannel(record)
      if (record.type === 'Metadata')
        out.writeMetadataIndex({
          name: record.name,
          offset: BigInt(extent.start),
          length: BigInt(extent.end - extent.start),
        })
    }
  }
  out.writeMetadataIndex({ name: 'report', offset: BigInt(end), length: reportLength })

  const channelMessageCounts = new Map<number, bigint>()
  let [messageStartTime, messageEndTime] = [2n ** 64n - 1n, 0n]
  for (const frame of frames) {
    const index = chunkIndexOf(file, frame)
    out.writeChunkIndex(index)
    if (index.messageStartTime < messageStartTime) messageStartTime = index.messageStartTime
    if (index.messageEndTime > messageEndTime) messageEndTime = index.messageEndTime
    for (const { channel, count } of frame.indexes)
      channelMessageCounts.set(channel, (channelMessageCounts.get(channel) ?? 0n) + BigInt(count))
  }
  out.writeStatistics({
    schemaCount: counts.Schema,
    channelCount: counts.Channel,
    metadataCount: counts.Metadata + 1,
    attachmentCount: 0,
    chunkCount: frames.length,
    messageStartTime,
    messageEndTime,
    channelMessageCounts,
    messageCount: [...channelMessageCounts.values()].reduce((sum, count) => sum + count),
  })
  out.writeFooter({ summaryStart, summaryOffsetStart: 0n, summaryCrc: 0 })
  out.writeMagic()
  return out.buffer
}

/** For a take whose own report is missing. */
function reportOn(frames: StoredFrame[], describeLoss: (length: string) => string): Report {
  const meter = new Meter()
  for (const frame of frames) meter.add(frame)
  return { flow: meter.flow, freeBytes: null, loss: describeLoss(describeLength(meter.flow)) }
}

/** Makes a take that nobody is writing a whole MCAP file, if it is not one yet. Gives nothing if it has no frame. */
export function sealTake(take: TakeReader): Report | undefined {
  const file = new FileBytes(take.path)
  try {
    const { report } = take.notes
    // A file that was once whole is never cut: other tools may get more out of it.
    if (take.frames.length > 0 && endsWithMagic(file))
      return report ?? reportOn(take.frames, (length) => `The file is damaged. Only its first ${length} can be read.`)
    const firstLost = report ? undefined : take.frames.slice(-FRAMES_IN_DOUBT).find((frame) => !take.isSound(frame))
    const frames = take.frames.filter(({ end }) => end < (firstLost?.end ?? Infinity))
    if (frames.length === 0) return undefined
    const { end } = frames.at(-1)!
    const lost = file.size > end ? 'What was being written is lost, and all after it.' : 'Nothing was saved after that.'
    const final =
      report ??
      reportOn(
        frames,
        (length) => `Groundwork ended while this take was being recorded. Its first ${length} were recovered. ${lost}`,
      )
    const ending = endingOf(file, take, frames, final)
    truncateSync(take.path, end)
    appendFileSync(take.path, ending, { flush: true })
    return final
  } finally {
    file.close()
  }
}
