import { z } from 'zod'
import type { LivePicture, View } from '../capture/pictures.ts'
import type { CaptureState } from '../capture/recorder.ts'
import type { CameraChoice } from '../capture/sources/index.ts'
import type { Gesture } from '../capture/sources/simulator.ts'
import { studioOf } from '../capture/studio.ts'
import { call, nothing, seedSchema, type Area } from './call.ts'
import { viewSchema } from './takes.ts'

export type { CameraChoice, CaptureState, Gesture, LivePicture }

/** The camera. `capture` events give its state four times a second. Calls take effect in the order they were made. */
export interface CaptureApi {
  state(): Promise<CaptureState>
  /** Answers with the first frame. Any camera that was connected is left, and its open take kept. */
  connect(input: CameraChoice): Promise<void>
  disconnect(): Promise<void>
  /** The latest frame, with what is detected in it. Null with no camera. */
  picture(input: { view: View }): Promise<LivePicture | null>
  /** Starts a take or, if one is open, ends it: one key or pedal does both. */
  toggle(): Promise<void>
  /** Discards the open take, or else the one just made, and gives its id. `takes.restore` undoes it. */
  discard(): Promise<{ id: string } | null>
  /** Discards, and starts again. */
  redo(): Promise<{ id: string } | null>
  /** One frame, as a scene to point at. */
  snapshot(): Promise<void>
  /** Has the simulator's arm do it. */
  demonstrate(input: Gesture): Promise<void>
  newScene(): Promise<void>
}

const choiceSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('simulator'), seed: seedSchema.optional() }),
  z.object({ kind: z.literal('kinect') }),
  z.object({
    kind: z.literal('ros'),
    master: z.string().trim().min(1, "give the ROS master's address"),
    topics: z.string().optional(),
    compressed: z.boolean().optional(),
  }),
])
const gestureSchema = z.object({ object: z.string(), at: z.tuple([z.number(), z.number()]).optional() })

export const captureApi: Area<CaptureApi> = (backend) => {
  const studio = studioOf(backend)
  return {
    state: call(nothing, () => studio.state),
    connect: call(choiceSchema, (choice) => studio.connect(choice)),
    disconnect: call(nothing, () => studio.disconnect()),
    picture: call(z.object({ view: viewSchema }), async ({ view }) => {
      const glimpse = await studio.glimpse()
      return glimpse ? backend.workers.pictures.run('livePicture', { glimpse, view }) : null
    }),
    toggle: call(nothing, () => studio.toggle()),
    discard: call(nothing, () => studio.discard(false)),
    redo: call(nothing, () => studio.discard(true)),
    snapshot: call(nothing, () => studio.withCamera((camera) => camera.start('still', false))),
    demonstrate: call(gestureSchema, (gesture) => studio.withCamera((camera) => camera.demonstrate(gesture))),
    newScene: call(nothing, () => studio.withCamera((camera) => camera.newScene())),
  }
}
