import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { InputError } from '../../core/errors.ts'
import type { Example } from '../../core/example.ts'
import { showsOutcome } from '../../core/labelling/fit.ts'
import { circleRound } from '../../core/labelling/pointing.ts'
import type { Scene } from '../../core/scene/scene.ts'
import { applyMoves } from '../../core/scene/support.ts'
import { SimulatedCamera } from '../../core/simulator/camera/camera.ts'
import type { RgbdFrame } from '../../core/vision/frame.ts'
import type { TableFrame } from '../../core/vision/table-frame.ts'
import { encodeJpeg } from '../../formats/pictures.ts'
import { HIT_TEMPLATE, printHits, type Hit } from '../../formats/turk.ts'
import { existingTakePath } from '../capture/take/files.ts'
import { TakeReader } from '../capture/take/reader.ts'
import { writeFolder } from '../output.ts'
import type { OnProgress } from '../progress.ts'
import { withStore } from '../store/database.ts'
import { fingerprint } from '../store/fingerprint.ts'
import { getLabelled, type Labelled } from '../store/labels.ts'
import { requireQueue, type QueueQuery } from '../store/queue.ts'

const QUALITY = 88
const CIRCLE_RGB = [255, 40, 220]

export interface TurkBatch {
  project: string
  /** A new folder. */
  path: string
  queue: QueueQuery
  /** Where the folder's pictures will be on the web. */
  address: string
}

type Frame = Pick<RgbdFrame, 'rgb' | 'intrinsics'>

/** Before, and after if anything moves. */
interface Views {
  frames: Frame[]
  table: TableFrame
}

/** Makes a thing again only when the arguments change. Neighbours in the queue mostly share a table or a take. */
function keepingLast<Args extends unknown[], Made>(make: (...args: Args) => Made): (...args: Args) => Made {
  let last: { key: string; made: Made } | undefined
  return (...args) => {
    const key = JSON.stringify(args)
    if (last?.key !== key) last = { key, made: make(...args) }
    return last.made
  }
}

/** From where the speaker stands, so that left and right are as in the rest of the project. */
const cameraFor = (table: Scene['table'], span: number): SimulatedCamera =>
  new SimulatedCamera(table, { size: [720, 600], eye: [-0.55 * span, table[1] / 2, 0.95 * span] })

function simulatedViews(cameraOf: typeof cameraFor, { scene, moves }: Example): Views {
  const { table, objects } = scene!
  const camera = cameraOf(table, Math.max(...table, ...objects.map(({ position }) => position[2])))
  const scenes = moves?.length ? [scene!, applyMoves(scene!, moves)] : [scene!]
  const frames = scenes.map((each) => ({
    intrinsics: camera.intrinsics,
    rgb: camera.paint({
      table,
      // Touching blocks of one colour would look like one.
      objects: each.objects.map(({ size: [x, y, z], ...object }) => ({ ...object, size: [0.9 * x, 0.9 * y, z] })),
      // An idle arm would only hide things.
      gripper: each.gripper?.holding ? each.gripper : undefined,
    }),
  }))
  return { frames, table: camera.table }
}

async function recordedViews(reader: TakeReader, { example, footage }: Labelled): Promise<Views> {
  const { start, end, table } = footage!
  const frames = [await reader.frameAt(start).decode()]
  if (example.moves?.length) frames.push(await reader.frameAt(end).decode())
  return { frames, table }
}

function withCircles({ rgb, intrinsics }: Frame, table: TableFrame, { scene, targets = [] }: Example): Uint8Array {
  const { width } = intrinsics
  const pixels = Uint8Array.from(rgb)
  for (const object of scene!.objects.filter(({ id }) => targets.includes(id))) {
    const { cx, cy, r } = circleRound(object, table, intrinsics)
    for (let at = 0; at < pixels.length / 3; at++) {
      const outside = Math.sqrt(((at % width) - cx) ** 2 + (Math.floor(at / width) - cy) ** 2) - r
      if (outside > 0 && outside < width / 180) pixels.set(CIRCLE_RGB, 3 * at)
    }
  }
  return pixels
}

/** Writes the pictures, input.csv and template.html. A demonstration with no move and no target is left out. */
export async function writeTurkBatch(
  { project, path, queue, address }: TurkBatch,
  onProgress: OnProgress,
): Promise<{ tasks: number }> {
  const base = URL.parse(address.replace(/\/?$/, '/'))
  if (base?.protocol !== 'https:')
    throw new InputError(`${address}: Mechanical Turk shows pictures only from an https:// address. Give one.`)
  const shown = await withStore(project, (store) =>
    requireQueue(store, queue)
      .flatMap((id) => getLabelled(store, { id }) ?? [])
      .filter(({ example }) => showsOutcome(example)),
  )
  if (shown.length === 0)
    throw new InputError('None of these demonstrations has a move or a circled object. Choose others.')
  const cameraOf = keepingLast(cameraFor)
  const readerOf = keepingLast((take: string) => new TakeReader(existingTakePath(project, take)))
  await writeFolder(path, async (draft) => {
    const hits: Hit[] = []
    for (const labelled of shown) {
      onProgress(hits.length / shown.length, 'Drawing the pictures')
      const { id, example, footage } = labelled
      const { frames, table } = footage
        ? await recordedViews(readerOf(footage.take), labelled)
        : simulatedViews(cameraOf, example)
      // In someone else's project, an id could be a path.
      const stem = /^[\w-]{1,200}$/.test(id) ? id : fingerprint(id)
      const names = frames.map((_, at) => `${stem}-${at + 1}.jpg`)
      for (const [at, frame] of frames.entries()) {
        const picture = { ...frame.intrinsics, pixels: withCircles(frame, table, example) }
        await writeFile(join(draft, names[at]), await encodeJpeg(picture, QUALITY))
      }
      const [before, after] = names.map((name) => new URL(name, base))
      hits.push({ demonstration: id, before, after })
    }
    await writeFile(join(draft, 'input.csv'), printHits(hits))
    await writeFile(join(draft, 'template.html'), HIT_TEMPLATE)
  })
  return { tasks: shown.length }
}
