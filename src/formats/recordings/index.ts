import { MCAP_MAGIC } from '@mcap/core'
import { stat } from 'node:fs/promises'
import { InputError } from '../../core/errors.ts'
import { failToRead } from '../text.ts'
import { BAG_MAGIC, bagReader } from './bag.ts'
import { FileBytes } from './bytes.ts'
import { readClouds, readFolder } from './folder.ts'
import { readLog } from './log.ts'
import { mcapReader } from './mcap.ts'
import type { Recording, RecordingOptions } from './recording.ts'

const LOGS = [
  { magic: Buffer.from(BAG_MAGIC), reader: bagReader },
  { magic: Buffer.from(MCAP_MAGIC), reader: mcapReader },
]

/** A ROS 1 bag, an MCAP file, a PCD file, or a folder of pictures or PCD files. */
export async function readRecording(path: string, options: RecordingOptions = {}): Promise<Recording> {
  const stats = await stat(path).catch((error) => failToRead(path, error))
  if (stats.isDirectory()) return readFolder(path, options)
  if (/\.pcd$/i.test(path)) return readClouds([path], options)
  const file = new FileBytes(path)
  const log = LOGS.find(({ magic }) => file.subarray(0, magic.length).equals(magic))
  file.close()
  if (log) return readLog(path, log.reader, options)
  throw new InputError(
    `${path}: this is not a recording. Give a ROS 1 bag, an MCAP or PCD file, or a folder of pictures.`,
  )
}
