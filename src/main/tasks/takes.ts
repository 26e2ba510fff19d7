import { existsSync, statSync } from 'node:fs'
import { InputError } from '../../core/errors.ts'
import type { Corrections } from '../../core/vision/tracking/take.ts'
import type { RecordingOptions } from '../../formats/recordings/recording.ts'
import type * as Intake from '../capture/intake.ts'
import type { LivePicture, Picture, View } from '../capture/pictures.ts'
import type { Glimpse } from '../capture/recorder.ts'
import { existingTakePath, strayTakes, takePath } from '../capture/take/files.ts'
import type { TakePlayer } from '../capture/take/reader.ts'
import { atPath } from '../../formats/faults.ts'
import type { Control } from '../jobs/control.ts'
import { emptyTakeBin, listBinnedTakes } from '../store/take-bin.ts'
import {
  correctTake,
  discardTake,
  findTake,
  getTake,
  listTakes,
  restoreTake,
  takeIds,
  unprocessedTakes,
} from '../store/takes.ts'
import { inStore, type InProject } from './in-store.ts'

type ById = { id: string }

// The codecs load only in a thread that needs them.
const intake = (): Promise<typeof Intake> => import('../capture/intake.ts')

/** The takes last played, by path and size, so that an index is not read again for each frame. */
const playing = new Map<string, TakePlayer>()
/** Several pages may each be playing one. */
const MOST_PLAYING = 4

export const takeTasks = {
  listTakes: inStore(listTakes),
  findTake: inStore((store, { id }: ById) => findTake(store, id)),
  getTake: inStore((store, { id }: ById) => getTake(store, id)),
  correctTake: inStore((store, { id, corrections }: ById & { corrections: Corrections }) =>
    correctTake(store, id, corrections),
  ),
  discardTake: inStore((store, { id }: ById) => discardTake(store, id)),
  restoreTake: inStore((store, { project, id }: InProject & ById) => {
    if (findTake(store, id)?.isDiscarded && !existsSync(takePath(project, id)))
      throw new InputError(
        'This take’s recording has been deleted. Empty the bin, and its sentences go to Label’s bin.',
      )
    restoreTake(store, id)
  }),
  listBinnedTakes: inStore(listBinnedTakes),
  emptyTakeBin: inStore(emptyTakeBin),

  /** Whether any file waits to be shelved, and the takes that wait to be processed, the oldest first. */
  takesInWaiting: inStore((store, { project }: InProject) => {
    const ids = new Set(takeIds(store))
    return {
      hasStrays: strayTakes(project, (id) => ids.has(id)).length > 0,
      unprocessed: unprocessedTakes(store),
    }
  }),

  shelveTakes: async ({ project }: InProject): ReturnType<typeof Intake.shelveTakes> =>
    (await intake()).shelveTakes(project),

  processTake: async ({ project, id }: InProject & ById, control: Control): ReturnType<typeof Intake.processTake> =>
    (await intake()).processTake(project, id, control),

  importRecording: async (
    { project, path, ...options }: InProject & RecordingOptions & { path: string },
    { progress }: Control,
  ): ReturnType<typeof Intake.importRecording> => (await intake()).importRecording(project, path, options, progress),

  async livePicture({ glimpse, view }: { glimpse: Glimpse; view: View }): Promise<LivePicture> {
    return (await import('../capture/pictures.ts')).livePictureOf(glimpse, view)
  },

  async takePicture({ project, id, time, view }: InProject & ById & { time: number; view: View }): Promise<Picture> {
    const [{ pictureOf }, { openToPlay }] = await Promise.all([
      import('../capture/pictures.ts'),
      import('../capture/take/reader.ts'),
    ])
    const path = existingTakePath(project, id)
    return atPath(path, async () => {
      const key = `${path} ${statSync(path).size}`
      const take = playing.get(key) ?? (await openToPlay(path))
      playing.delete(key)
      if (playing.set(key, take).size > MOST_PLAYING) playing.delete(playing.keys().next().value!)
      return pictureOf(take.frameAt(time), view)
    })
  },
}
