// The thread that reads the camera and writes takes. Nothing else runs here, so nothing else can cost a frame.
import { createBirpc } from 'birpc'
import { setTimeout } from 'node:timers/promises'
import { parentPort, workerData } from 'node:worker_threads'
import { InputError } from '../../core/errors.ts'
import { Recorder, type CaptureState, type Glimpse } from './recorder.ts'
import { onRobotState } from './robot-state.ts'
import { openCamera, type CameraChoice } from './sources/index.ts'
import type { Gesture } from './sources/simulator.ts'

const REPORT_MS = 250
const SETTLE_MS = 200

export interface CameraEvents {
  state(state: CaptureState): void
  takeEnded(id: string): void
}

const recorder: Recorder = new Recorder(workerData.project, (id) => void main.$callEvent('takeEnded', id))

const calls = {
  connect: async (choice: CameraChoice): Promise<void> =>
    recorder.watch(await openCamera(choice, (state) => recorder.addRobotState(state))),
  start: (kind: 'take' | 'still', again: boolean): Promise<void> => recorder.start(kind, again),
  /** With `settle`, the simulator's arm first finishes what it was asked to do. */
  async stop(settle: boolean): Promise<void> {
    const isMoving = (): boolean =>
      Boolean(recorder.state.take && recorder.state.camera?.isSimulated && recorder.simulator.isMoving)
    while (settle && isMoving()) await setTimeout(SETTLE_MS)
    await recorder.stop()
  },
  close: (): Promise<void> => recorder.close(),
  state: (): CaptureState => recorder.state,
  glimpse: (): Glimpse | undefined => recorder.glimpse,
  demonstrate: (gesture: Gesture): void => recorder.simulator.demonstrate(gesture),
  newScene(): void {
    if (recorder.state.take) throw new InputError('A take is being recorded. Stop it before changing the scene.')
    recorder.simulator.setScene()
  },
}

export type CameraCalls = typeof calls

const main = createBirpc<CameraEvents, CameraCalls>(calls, {
  // Cloning an error loses its name.
  post: ({ e, ...message }) =>
    parentPort!.postMessage({ ...message, e: e && { name: e.name, message: e.message, stack: e.stack } }),
  on: (listener) => parentPort!.on('message', listener),
})

onRobotState((state) => recorder.addRobotState(state))
setInterval(() => void main.$callEvent('state', recorder.state), REPORT_MS)
