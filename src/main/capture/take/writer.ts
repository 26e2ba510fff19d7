import { McapChunkBuilder, McapRecordBuilder } from '@mcap/core'
import { existsSync } from 'node:fs'
import { open, rm, type FileHandle } from 'node:fs/promises'
import { dirname } from 'node:path'
import { promisify } from 'node:util'
import { crc32, zstdCompress } from 'node:zlib'
import { InputError } from '../../../core/errors.ts'
import type { TableFrame } from '../../../core/vision/table-frame.ts'
import type { SensedFrame } from '../../../formats/recordings/recording.ts'
import { definitionOf } from '../../../formats/ros/definitions.ts'
import { atPath, explainFault } from '../../../formats/faults.ts'
import { makeFolder, syncFolder } from '../../disk.ts'
import { canWrite, isProject, projectGone, readOnlyProject } from '../../store/folder.ts'
import { Meter } from '../meter.ts'
import type { RobotState } from '../robot-state.ts'
import { claim, freeReserve, RESERVE_BYTES, reserveSpace } from './claim.ts'
import { freeBytes } from './files.ts'
import { CHANNELS, LIBRARY, noteRecord, type Notes } from './layout.ts'
import { frameMessages, robotMessages, type Message } from './messages.ts'

const compress = promisify(zstdCompress)

/** Frames that are encoded at once. */
const MOST_IN_HAND = 4
const SYNC_MS = 500
const DELETED = 'The take was lost: its file was deleted while it was being recorded.'

function opening(about: Notes['about']): Uint8Array {
  const records = new McapRecordBuilder()
  records.writeMagic()
  records.writeHeader({ profile: 'ros1', library: LIBRARY })
  for (const { id, topic, type } of Object.values(CHANNELS)) {
    records.writeSchema({ id, name: type, encoding: 'ros1msg', data: Buffer.from(definitionOf(type)) })
    records.writeChannel({ id, schemaId: id, topic, messageEncoding: 'ros1', metadata: new Map() })
  }
  records.writeMetadata(noteRecord('about', about))
  return records.buffer
}

async function chunkOf(messages: Message[], sequence: number): Promise<Uint8Array> {
  const chunk = new McapChunkBuilder({ useMessageIndex: true })
  for (const message of messages) chunk.addMessage({ ...message, sequence, publishTime: message.logTime })
  const { messageStartTime, messageEndTime, buffer } = chunk
  const sizes = { uncompressedSize: BigInt(buffer.length), uncompressedCrc: crc32(buffer) }
  const packed = await compress(buffer, { chunkSize: buffer.length })
  const records = new McapRecordBuilder()
  records.writeChunk({ messageStartTime, messageEndTime, ...sizes, compression: 'zstd', records: packed })
  for (const index of chunk.indices) records.writeMessageIndex(index)
  return records.buffer
}

/** Writes frames as they arrive, and keeps nothing of them. `sealTake` adds the index afterwards. */
export class TakeWriter {
  /** Of the frames that are on the disk. */
  readonly meter = new Meter()
  bytes = 0
  readonly #path: string
  readonly #file: FileHandle
  readonly #endClaim: () => void
  readonly #inHand: Promise<void>[] = []
  #robot: Message[] = []
  #hasTable = false
  #sequence = 0
  #skipped = 0
  #lastTime = -Infinity
  #syncing = Promise.resolve()
  #nextSync = 0
  #fault?: unknown
  #isDeleted = false

  private constructor(path: string, file: FileHandle, endClaim: () => void) {
    this.#path = path
    this.#file = file
    this.#endClaim = endClaim
  }

  /** Makes the take's folder if need be, but never the project above it. */
  static create(path: string, about: Omit<Notes['about'], 'createdAt'>): Promise<TakeWriter> {
    const [folder, project] = [dirname(path), dirname(dirname(path))]
    return atPath(folder, async () => {
      if (!existsSync(project)) throw projectGone(project)
      if (isProject(project) && !canWrite(project)) throw readOnlyProject(project)
      makeFolder(folder)
      // Starting with less would use up what the last full disk left for the project.
      if ((freeBytes(folder) ?? Infinity) < 3 * RESERVE_BYTES) throw Object.assign(new Error(), { code: 'ENOSPC' })
      const endClaim = claim(path)
      let file: FileHandle | undefined
      try {
        file = await open(path, 'ax')
        syncFolder(folder)
        await reserveSpace(path)
      } catch (error) {
        if (file) await Promise.allSettled([file.close(), rm(path)])
        endClaim()
        throw error
      }
      const writer = new TakeWriter(path, file, endClaim)
      writer.#append(opening({ ...about, createdAt: new Date().toISOString() }))
      return writer
    })
  }

  /** Answers when there is room for another frame. One that is out of order is dropped. Throws once writing has failed. */
  async add(frame: SensedFrame): Promise<void> {
    this.#skipped += frame.skipped ?? 0
    if (frame.time <= this.#lastTime) this.#skipped++
    else {
      const [robot, sequence] = [this.#robot, this.#sequence++]
      const measured = { time: frame.time, lag: frame.lag, skipped: this.#skipped }
      ;[this.#robot, this.#skipped, this.#lastTime] = [[], 0, frame.time]
      const chunk = frameMessages(frame).then((messages) => chunkOf([...robot, ...messages], sequence))
      this.#append(chunk, () => this.meter.add(measured))
    }
    while (this.#inHand.length > MOST_IN_HAND) await this.#inHand.shift()
    if (this.#fault) throw explainFault(this.#fault, dirname(this.#path))
  }

  /** It is written with the next frame. */
  addRobotState(state: RobotState): void {
    this.#robot.push(...robotMessages(state))
    if (state.atTable) this.setTable(state.atTable.table)
  }

  /** A take has one table: the first that it is given. */
  setTable(table: TableFrame): void {
    if (!this.#hasTable) this.#append(this.#note('table', table))
    this.#hasTable = true
  }

  /** `describeLoss` is given the fault of the disk, if there was one. Answers with what it said. */
  async close(describeLoss: (fault?: Error) => string | null): Promise<string | null> {
    await this.#inHand.at(-1)
    await this.#syncing
    await this.#sync()
    const fault = this.#fault ? (explainFault(this.#fault, dirname(this.#path)) as Error) : undefined
    const described = describeLoss(fault)
    const loss = this.#isDeleted ? DELETED : described
    try {
      freeReserve(this.#path)
      await this.#file.truncate(this.bytes)
      await this.#file.appendFile(
        this.#note('report', { flow: this.meter.flow, freeBytes: freeBytes(this.#path), loss }),
      )
      await this.#file.sync()
    } catch {
      // Without its report, the take is recovered as an interrupted one.
    }
    await this.#file.close().catch(() => {})
    // A claim that cannot be removed no longer holds its lock.
    await Promise.resolve()
      .then(this.#endClaim)
      .catch(() => {})
    return loss
  }

  /** Writes to a deleted file succeed, so this looks for that too. */
  async #sync(): Promise<void> {
    try {
      await this.#file.datasync()
      // Some shared disks count no links at all.
      this.#isDeleted = (await this.#file.stat()).nlink === 0 && !existsSync(this.#path)
      if (this.#isDeleted) throw new InputError(DELETED)
    } catch (fault) {
      this.#fault ??= fault
    }
  }

  #note<Name extends keyof Notes>(name: Name, note: Notes[Name]): Uint8Array {
    const records = new McapRecordBuilder()
    records.writeMetadata(noteRecord(name, note))
    return records.buffer
  }

  /** In the order of the calls. After a fault nothing more is written, so the file has no hole. */
  #append(pending: Uint8Array | Promise<Uint8Array>, onWritten?: () => void): void {
    const written = Promise.allSettled([pending, this.#inHand.at(-1)]).then(async () => {
      const bytes = await pending
      if (this.#fault) return
      await this.#file.appendFile(bytes)
      this.bytes += bytes.length
      onWritten?.()
      if (performance.now() < this.#nextSync) return
      this.#nextSync = Infinity
      // Against a power cut. Writing goes on meanwhile.
      this.#syncing = this.#sync().then(() => void (this.#nextSync = performance.now() + SYNC_MS))
    })
    this.#inHand.push(written.catch((fault) => void (this.#fault ??= fault)))
  }
}
