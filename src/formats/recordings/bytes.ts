import { closeSync, fstatSync, openSync, readSync } from 'node:fs'

/** A file read in pieces, so that its size does not matter. */
export class FileBytes {
  readonly size: number
  readonly #file: number

  constructor(path: string) {
    this.#file = openSync(path, 'r')
    this.size = fstatSync(this.#file).size
  }

  /** Shorter where the file ends first. */
  subarray(start: number, end: number): Buffer {
    const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(end, this.size) - start))
    return bytes.subarray(0, bytes.length && readSync(this.#file, bytes, 0, bytes.length, start))
  }

  close(): void {
    closeSync(this.#file)
  }
}
