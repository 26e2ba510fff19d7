import type { RgbdFrame } from '../../core/vision/frame.ts'

/** A frame, with what its source knows of its making. `time` is that of the depth. */
export interface SensedFrame extends RgbdFrame {
  /** Seconds by which the colour was taken after the depth, if the source tells. */
  lag?: number
  /** Frames known to be lost since the last one. */
  skipped?: number
  /** The colour as it came, if that was JPEG. */
  jpeg?: Uint8Array
}

/** Not decoded yet, so that a frame that must be dropped costs nothing. */
export type PendingFrame = () => Promise<SensedFrame>

/** Frames in a file or folder. */
export interface Recording {
  frames: Iterable<PendingFrame> | AsyncIterable<PendingFrame>
  /** How far the reading has come, from 0 to 1. */
  progress(): number
  /** Once the frames have ended: what could not be read. */
  damage(): string | undefined
}

export interface RecordingOptions {
  /** For bags and MCAP: only topics whose names start so. */
  topics?: string
  /** For folders: a calibration file or folder, or `fx,fy,cx,cy`. By default it is looked for beside the pictures. */
  intrinsics?: string
  /** For folders whose files are numbered: frames a second. */
  rate?: number
}
