import { createBirpc, type BirpcReturn } from 'birpc'
import { extname, join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { InputError } from '../../core/errors.ts'
import type { CameraCalls, CameraEvents } from './camera-thread.ts'

/** Beside this source file, and beside its chunk in the bundle. */
const THREAD_FILE = join(import.meta.dirname, `camera-thread${extname(import.meta.filename)}`)

export interface Camera {
  calls: BirpcReturn<CameraCalls, CameraEvents>
  /** Finishes the open take first. */
  close(): Promise<void>
}

/** Starts the camera's thread. By `onCrash` it has ended, and every call fails. */
export function startCamera(project: string, events: CameraEvents, onCrash: (message: string) => void): Camera {
  const thread = new Worker(THREAD_FILE, { workerData: { project } })
  const calls = createBirpc<CameraCalls, CameraEvents>(events, {
    post: (message) => thread.postMessage(message),
    on: (listener) => thread.on('message', listener),
    timeout: -1,
  })
  let cause = 'it ended unasked'
  thread.on('error', (error) => {
    console.error(error)
    cause = (error as Error).message
  })
  thread.on('exit', () => {
    if (calls.$closed) return
    const message = `The camera's thread crashed (${cause}). What was recorded is safe. Connect again.`
    calls.$close(new InputError(message))
    onCrash(message)
  })
  return {
    calls,
    async close() {
      await calls.close().catch(() => {})
      calls.$close(new InputError('The camera was disconnected.'))
      await thread.terminate()
    },
  }
}
