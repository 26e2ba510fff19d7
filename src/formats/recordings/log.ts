// What bags and MCAP files share: a log of ROS messages, some of them a camera's.
import { MessageReader } from '@foxglove/rosmsg-serialization'
import { MessageReader as CdrReader } from '@foxglove/rosmsg2-serialization'
import { InputError } from '../../core/errors.ts'
import { LIMITS } from '../../core/limits.ts'
import { shortened } from '../../core/text/quote.ts'
import { DamagedData } from '../pictures.ts'
import { definitionsOf } from '../ros/definitions.ts'
import { FramePairing } from '../ros/pairing.ts'
import { chooseTopics, isCameraType, noCamera, type CameraTopics } from '../ros/topics.ts'
import { FileBytes } from './bytes.ts'
import { decompressors, type Decompress } from './decompress.ts'
import type { PendingFrame, Recording, RecordingOptions } from './recording.ts'

/** Seconds to read on after a camera is found, in case it has better topics. */
const SURVEY = 1

export interface Channel {
  topic: string
  type: string
  decode(bytes: Uint8Array): unknown
}

export interface LoggedMessage {
  channel: Channel
  time: number
  bytes: Uint8Array
}

/** Kept up to date by a reader. */
export interface Reading {
  offset: number
  unreadBytes: number
  /** Whether the file ends as a finished one does. */
  isFinished: boolean
}

export type LogReader = (
  file: FileBytes,
  reading: Reading,
  decompress: Record<string, Decompress>,
) => Iterable<LoggedMessage>

/**
 * Only standard types are ever decoded, so a file's own definitions go unread: the library compiles a definition
 * into code, and a damaged one can loop for ever.
 */
export function channelOf(topic: string, written: string, isRos2 = false): Channel {
  const type = written.replace('/msg/', '/')
  let reader: { readMessage(bytes: Uint8Array): unknown } | undefined
  function decode(bytes: Uint8Array): unknown {
    try {
      return (reader ??= new (isRos2 ? CdrReader : MessageReader)(definitionsOf(type, isRos2))).readMessage(bytes)
    } catch {
      throw damagedOn(topic)
    }
  }
  return { topic, type, decode }
}

const damagedOn = (topic: string): DamagedData => new DamagedData(`a message on ${shortened(topic)} is damaged.`)

function describeDamage({ unreadBytes, isFinished }: Reading, size: number): string | undefined {
  const share = `${Math.floor(100 * (1 - unreadBytes / size))}% of it could be read`
  if (!isFinished) return `The file is cut short or was never closed: ${share}, and what followed is missing.`
  return unreadBytes > 0 ? `The file is damaged: ${share}.` : undefined
}

export async function readLog(path: string, reader: LogReader, options: RecordingOptions): Promise<Recording> {
  const decompress = await decompressors()
  let reading: Reading
  let size = 0
  function* messages(): Generator<LoggedMessage> {
    const file = new FileBytes(path)
    size = file.size
    reading = { offset: 0, unreadBytes: 0, isFinished: false }
    try {
      yield* reader(file, reading, decompress)
    } finally {
      file.close()
    }
  }

  // A damaged file has no index, so the topics are found by reading.
  const types = new Map<string, string>()
  const cameras = new Map<string, string>()
  let topics: CameraTopics | undefined
  let until = Infinity
  for (const { channel, time } of messages()) {
    if (time > until) break
    if (types.has(channel.topic)) continue
    types.set(channel.topic, channel.type)
    if (!isCameraType(channel.type)) continue
    if (cameras.set(channel.topic, channel.type).size > LIMITS.cameraTopics)
      throw new InputError(`${path}: a recording may hold at most ${LIMITS.cameraTopics} camera topics. Filter it.`)
    topics = chooseTopics(cameras, options)
    if (topics) until = Math.min(until, time + SURVEY)
  }
  const damage = (): string | undefined => describeDamage(reading, size)

  function* frames(): Generator<PendingFrame> {
    if (!topics) throw noCamera(types, options)
    const pairing = new FramePairing(topics)
    const wanted = Object.values(topics)
    for (const { channel, time, bytes } of messages()) {
      if (!wanted.includes(channel.topic)) continue
      try {
        yield* pairing.add(channel.topic, channel.decode(bytes), time)
      } catch {
        yield () => Promise.reject(damagedOn(channel.topic))
      }
    }
    yield* pairing.pair(true)
  }
  return { frames: frames(), progress: () => reading.offset / size, damage }
}
