import { MCAP_MAGIC, McapIndexedReader, Opcode, type McapTypes } from '@mcap/core'
import { InputError } from '../../../core/errors.ts'
import { LIMITS } from '../../../core/limits.ts'
import type { Vec3 } from '../../../core/scene/scene.ts'
import type { GripperState } from '../../../core/vision/tracking/take.ts'
import { pointAt } from '../../../core/vision/vectors.ts'
import { DamagedData } from '../../../formats/pictures.ts'
import { FileBytes } from '../../../formats/recordings/bytes.ts'
import { zstd } from '../../../formats/recordings/decompress.ts'
import type { LoggedMessage } from '../../../formats/recordings/log.ts'
import { extentsOf, McapParser, type Extent } from '../../../formats/recordings/mcap.ts'
import type { PendingFrame, SensedFrame } from '../../../formats/recordings/recording.ts'
import { colourOf, depthOf, intrinsicsOf, type CameraInfo, type Image } from '../../../formats/ros/images.ts'
import { CHANNELS, LIBRARY, notesSchema, type ChannelName, type Notes } from './layout.ts'

/** In a message index: its channel, the bytes of its entries, and the first entry's time. */
const [CHANNEL_AT, ENTRIES_AT, TIME_AT] = [9, 11, 15]
const ENTRY_BYTES = 16
/** Seconds. An older state of the gripper says nothing of a frame. */
const STALE = 0.5
const ROUNDING = 1e-5

export interface StoredFrame {
  time: number
  lag: number
  chunk: Extent
  indexes: { channel: number; start: number; count: number }[]
  /** Of its last index. */
  end: number
}

/** Its colour can be shown with no decoding. */
export interface PackedFrame extends Pick<SensedFrame, 'time' | 'intrinsics' | 'jpeg'> {
  decode: PendingFrame
}

/** Where a frame's chunk starts, and the time of its earliest message. */
interface Bookmark {
  offset: number
  time: number
}

/** From the summary at a sealed take's end. None if that is missing or damaged. */
async function bookmarksOf(path: string): Promise<Bookmark[]> {
  const file = new FileBytes(path)
  const readable: McapTypes.IReadable = {
    size: async () => BigInt(file.size),
    read: async (offset, size) =>
      file.subarray(Number(offset), Number(offset) + Math.min(Number(size), LIMITS.fileBytes)),
  }
  const summary = await McapIndexedReader.Initialize({ readable }).catch(() => undefined)
  file.close()
  return (summary?.chunkIndexes ?? []).map((chunk) => ({
    offset: Number(chunk.chunkStartOffset),
    time: Number(chunk.messageStartTime) / 1e9,
  }))
}

export type TakePlayer = Pick<TakeReader, 'frameAt'>

/** For single frames. Walking to every frame of a long take would read through gigabytes before the first is shown. */
export const openToPlay = async (path: string): Promise<TakePlayer> => new TakeReader(path, await bookmarksOf(path))

type Point = Record<'x' | 'y' | 'z' | 'w', number>

/** A take, finished or not. It holds only the index: the file is opened for each use, so it may be moved or copied. */
export class TakeReader {
  readonly path: string
  readonly frames: StoredFrame[]
  /** The schemas, channels and notes, with where they lie. */
  readonly records: { record: McapTypes.TypedMcapRecord; extent: Extent }[] = []
  readonly notes: Notes
  readonly #parser = new McapParser({ zstd })
  readonly #bookmarks: Bookmark[]

  /** Throws `DamagedData` if the file is not a take. Given bookmarks, it reads only as far as the first frame. */
  constructor(path: string, bookmarks: Bookmark[] = []) {
    this.path = path
    this.#bookmarks = bookmarks
    this.frames = this.#withFile((file) => [...this.#walk(file).take(bookmarks.length > 0 ? 1 : Infinity)])
    const notes = this.records.flatMap(({ record }) =>
      record.type === 'Metadata' ? [[record.name, JSON.parse(record.metadata.get('json') ?? 'null')]] : [],
    )
    const { data } = notesSchema.safeParse(Object.fromEntries(notes))
    if (!data) throw new DamagedData(`${path}: this is not a take, or its start is damaged. Restore it from a copy.`)
    this.notes = data
  }

  isSound(frame: StoredFrame): boolean {
    try {
      return this.#messages(frame).at(-1)?.time === frame.time
    } catch (error) {
      if (error instanceof DamagedData) return false
      throw error
    }
  }

  /** The last frame at or before `time`, or else the first. */
  frameAt(time: number): PackedFrame {
    const isDue = (each: { time: number }): boolean => each.time <= time + ROUNDING
    const marked = this.#bookmarks.findLast((bookmark) => isDue(bookmark) && isDue(this.#frameOf(bookmark)))
    const stored = marked ? this.#frameOf(marked) : (this.frames.findLast(isDue) ?? this.frames[0])
    if (!stored) throw new InputError(`${this.path}: this take has no frames left. Restore it from a copy.`)
    return frameFrom(this.path, stored, this.#messages(stored))
  }

  /** Every sound frame, with the gripper as it then was. The next is decoded while this one is used. */
  async *play(): AsyncGenerator<{ frame: SensedFrame; gripper?: GripperState }> {
    let states: { time: number; gripper: GripperState }[] = []
    let ahead: { frame: Promise<SensedFrame>; gripper?: GripperState } | undefined
    for (const stored of this.frames) {
      let packed: PackedFrame
      try {
        const messages = this.#messages(stored)
        packed = frameFrom(this.path, stored, messages)
        states = [...states, ...grippersIn(messages)].filter(({ time }) => Math.abs(time - stored.time) < STALE)
      } catch (error) {
        if (error instanceof DamagedData) continue
        throw error
      }
      const { gripper } = states.findLast(({ time }) => time <= stored.time) ?? states[0] ?? {}
      const next = { frame: packed.decode(), gripper }
      next.frame.catch(() => {})
      if (ahead) yield { ...ahead, frame: await ahead.frame }
      ahead = next
    }
    if (ahead) yield { ...ahead, frame: await ahead.frame }
  }

  #frameOf({ offset }: Bookmark): StoredFrame {
    const [frame] = this.#withFile((file) => [...this.#walk(file, offset).take(1)])
    if (!frame) throw damagedFrame(this.path)
    return frame
  }

  *#walk(file: FileBytes, from?: number): Generator<StoredFrame> {
    if (!file.subarray(0, MCAP_MAGIC.length).equals(Buffer.from(MCAP_MAGIC))) return
    let [chunk, indexes, colourTime]: [Extent | undefined, StoredFrame['indexes'], number] = [undefined, [], 0]
    for (const extent of extentsOf(file, from)) {
      const { opcode, start, end } = extent
      if (opcode === Opcode.CHUNK) [chunk, indexes] = [extent, []]
      else if (opcode === Opcode.MESSAGE_INDEX && chunk && end - start >= TIME_AT + ENTRY_BYTES) {
        const bytes = file.subarray(start, start + TIME_AT + ENTRY_BYTES)
        const [channel, time] = [bytes.readUInt16LE(CHANNEL_AT), Number(bytes.readBigUInt64LE(TIME_AT)) / 1e9]
        indexes.push({ channel, start, count: Math.floor(bytes.readUInt32LE(ENTRIES_AT) / ENTRY_BYTES) })
        if (channel === CHANNELS.colour.id) colourTime = time
        if (channel === CHANNELS.depth.id) yield { time, lag: colourTime - time, chunk, indexes, end }
      } else if (!this.#addRecord(file, extent)) return
    }
  }

  /** False where the take's data ends. */
  #addRecord(file: FileBytes, extent: Extent): boolean {
    try {
      const [record] = this.#parser.parse(file, extent)
      if (record.type === 'Header') return record.library === LIBRARY
      if (record.type === 'Metadata') JSON.parse(record.metadata.get('json') ?? 'null')
      else if (record.type !== 'Schema' && record.type !== 'Channel') return false
      this.records.push({ record, extent })
      return true
    } catch {
      return false
    }
  }

  #messages({ chunk }: StoredFrame): LoggedMessage[] {
    return this.#withFile((file) => {
      try {
        return this.#parser.messages(file, chunk)
      } catch {
        throw damagedFrame(this.path)
      }
    })
  }

  #withFile<T>(use: (file: FileBytes) => T): T {
    const file = new FileBytes(this.path)
    try {
      return use(file)
    } finally {
      file.close()
    }
  }
}

const damagedFrame = (path: string): DamagedData =>
  new DamagedData(`${path}: this frame is damaged. Restore the file from a copy.`)

function messagesOn<T>(messages: LoggedMessage[], name: ChannelName): (T & { time: number })[] {
  return messages
    .filter(({ channel }) => channel.topic === CHANNELS[name].topic)
    .map(({ channel, bytes, time }) => ({ ...(channel.decode(bytes) as T), time }))
}

function frameFrom(path: string, { time, lag }: StoredFrame, messages: LoggedMessage[]): PackedFrame {
  const [[colour], [depth]] = [messagesOn<Image>(messages, 'colour'), messagesOn<Image>(messages, 'depth')]
  const [info] = messagesOn<CameraInfo>(messages, 'info')
  if (!colour || !depth || !info) throw damagedFrame(path)
  const known = { time, intrinsics: intrinsicsOf(info, true), jpeg: colour.data }
  return {
    ...known,
    async decode() {
      const [colours, distances] = await Promise.all([colourOf(colour), depthOf(depth)])
      return { ...known, lag, depth: distances.pixels, rgb: colours.pixels }
    },
  }
}

function grippersIn(messages: LoggedMessage[]): { time: number; gripper: GripperState }[] {
  const arms = messagesOn<{ data: Float64Array }>(messages, 'arm')
  const closed = messagesOn<{ data: boolean }>(messages, 'closed')
  const poses = messagesOn<{ pose: Record<'position' | 'orientation', Point> }>(messages, 'gripper')
  // The three are written together, so a state that lacks one is damaged.
  return poses.slice(0, Math.min(arms.length, closed.length)).map(({ time, pose }, at) => {
    const [{ x, y, z }, turn, { data }] = [pose.position, pose.orientation, arms[at]]
    const arm = Array.from({ length: data.length / 7 }, (_, link) => {
      const row = data.subarray(7 * link)
      return { from: pointAt(row, 0), to: pointAt(row, 1), radius: row[6] }
    })
    const yaw = turn.z || turn.w ? 2 * Math.atan2(turn.z, turn.w) : undefined
    return {
      time,
      gripper: { position: [x, y, z] as Vec3, closed: closed[at].data, yaw, arm: arm.length > 0 ? arm : undefined },
    }
  })
}
