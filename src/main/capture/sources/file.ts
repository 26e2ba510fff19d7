import { basename } from 'node:path'
import { InputError } from '../../../core/errors.ts'
import { readRecording } from '../../../formats/recordings/index.ts'
import type { RecordingOptions, SensedFrame } from '../../../formats/recordings/recording.ts'
import { decoded, type FrameSource } from '../source.ts'

export interface FileSource extends FrameSource {
  progress(): number
  /** Once the frames have ended: how much was read, if that was not everything. */
  loss(): string | null
}

/** Gives its frames as fast as they are taken, and drops none that can be read. */
export async function openFile(path: string, options: RecordingOptions): Promise<FileSource> {
  const recording = await readRecording(path, options)
  const damaged: InputError[] = []
  let count = 0
  const faults = (): string[] => {
    const left = `Damaged frames left out: ${damaged.length}. The first fault: ${damaged[0]?.message}`
    return [recording.damage(), damaged.length > 0 && left].filter((text) => typeof text === 'string')
  }
  async function* frames(): AsyncGenerator<SensedFrame> {
    try {
      for await (const frame of decoded(recording.frames, (fault) => damaged.push(fault))) {
        count++
        yield frame
      }
      if (count === 0) throw new InputError('no frame with both colour and depth could be read.')
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      const isNamed = damaged[0]?.message.startsWith(path)
      throw new InputError(
        isNamed ? damaged[0].message : [`${path}: ${error.message}`, ...(count ? [] : faults())].join(' '),
      )
    }
  }
  return {
    name: basename(path),
    frames: frames(),
    close() {},
    progress: recording.progress,
    loss: () => (faults().length > 0 ? [...faults(), `Frames read: ${count}.`].join(' ') : null),
  }
}
