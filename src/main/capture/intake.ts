// From a file in the project's recordings folder to its demonstrations.
import { createHash, randomUUID } from 'node:crypto'
import { existsSync, readdirSync, rmSync, statSync } from 'node:fs'
import { copyFile, mkdir, rename, rm, rmdir } from 'node:fs/promises'
import { join, parse } from 'node:path'
import { InputError } from '../../core/errors.ts'
import { TakeProcessor } from '../../core/vision/tracking/processor.ts'
import type { ProcessedTake } from '../../core/vision/tracking/take.ts'
import { DamagedData } from '../../formats/pictures.ts'
import type { RecordingOptions } from '../../formats/recordings/recording.ts'
import { atPath } from '../../formats/faults.ts'
import type { Control } from '../jobs/control.ts'
import type { OnProgress } from '../progress.ts'
import { withStore, write } from '../store/database.ts'
import { fingerprint } from '../store/fingerprint.ts'
import { addTake, findTake, requireTake, saveProblem, saveProcessed, type TakeRow } from '../store/takes.ts'
import { openFile, type FileSource } from './sources/file.ts'
import { claim, claimPath, isBeingWritten, strayTakes, takePath, takesFolder } from './take/files.ts'
import { TakeReader } from './take/reader.ts'
import { sealTake } from './take/seal.ts'
import { TakeWriter } from './take/writer.ts'

const DRAFT = '.draft'
/** Of a take with no frame: only its schemas, and part of the first frame. */
const MOST_EMPTY_BYTES = 4 << 20

function readIfTake(path: string): TakeReader | undefined {
  try {
    return new TakeReader(path)
  } catch (error) {
    if (error instanceof DamagedData) return undefined
    throw error
  }
}

/** Seals and lists every take that is in the folder and not yet in the store: finished, imported or interrupted. */
export function shelveTakes(project: string): Promise<TakeRow[]> {
  return withStore(project, async (store) => {
    const added: TakeRow[] = []
    for (const id of strayTakes(project, (name) => findTake(store, name))) {
      const path = takePath(project, id)
      // Under the lock, so that two programs never seal one file.
      await atPath(path, () =>
        write(store, () => {
          if (findTake(store, id) || !existsSync(path)) return
          const take = readIfTake(path)
          const report = take && sealTake(take)
          if (report) {
            const { time } = take.frames[0]
            addTake(store, id, take.notes.about, report, time, time + report.flow.seconds)
            added.push(requireTake(store, id))
          } else if ((take || existsSync(claimPath(path))) && statSync(path).size < MOST_EMPTY_BYTES) rmSync(path)
          rmSync(claimPath(path), { force: true })
        }),
      )
    }
    return added
  })
}

/** Gives the take's id, which depends on its frames alone. */
async function writeDraft(source: FileSource, draft: string, onProgress: OnProgress): Promise<string> {
  const content = createHash('sha256')
  let writer: TakeWriter | undefined
  try {
    for await (const frame of source.frames) {
      onProgress(source.progress(), `Reading ${source.name}`)
      writer ??= await TakeWriter.create(draft, { kind: 'take', source: source.name })
      content
        .update(JSON.stringify([frame.time, frame.intrinsics]))
        .update(frame.depth)
        .update(frame.rgb)
      await writer.add(frame)
    }
  } catch (error) {
    await writer?.close(() => null)
    throw error
  }
  let fault: Error | undefined
  await writer!.close((diskFault) => ((fault = diskFault), source.loss()))
  if (fault) throw fault
  return content.digest('hex').slice(0, 32)
}

/** Another project's take comes whole, with the robot's states. */
async function copyDraft(take: TakeReader, draft: string): Promise<string> {
  await mkdir(parse(draft).dir, { recursive: true })
  await claim(draft)
  await copyFile(take.path, draft)
  const { name } = parse(take.path)
  return /^[\da-f-]{32,36}$/.test(name) ? name : fingerprint([take.notes.about, take.frames.length])
}

/** Of imports that were killed. Their sources are still where they were. */
function removeOldDrafts(folder: string): void {
  for (const path of (existsSync(folder) ? readdirSync(folder) : []).map((name) => join(folder, name)))
    if (path.endsWith(DRAFT) && !isBeingWritten(path))
      for (const file of [path, claimPath(path)]) rmSync(file, { force: true })
}

/** Makes a take of a recording, and the project if need be. The same frames a second time add nothing. */
export async function importRecording(
  project: string,
  path: string,
  options: RecordingOptions,
  onProgress: OnProgress,
): Promise<{ take: TakeRow; isNew: boolean }> {
  const source = await atPath(path, () => openFile(path, options))
  const own = statSync(path).isFile() ? readIfTake(path) : undefined
  const draft = join(takesFolder(project), randomUUID() + DRAFT)
  const newFolders = [takesFolder(project), project].filter((folder) => !existsSync(folder))
  try {
    return await atPath(project, async () => {
      removeOldDrafts(takesFolder(project))
      const id = await (own?.frames.length ? copyDraft(own, draft) : writeDraft(source, draft, onProgress))
      const isNew = !(await withStore(project, (store) => findTake(store, id), { create: true }))
      if (!existsSync(takePath(project, id))) await rename(draft, takePath(project, id))
      await shelveTakes(project)
      return { take: await withStore(project, (store) => requireTake(store, id)), isNew }
    })
  } finally {
    await Promise.allSettled([draft, claimPath(draft)].map((file) => rm(file, { force: true })))
    // Only a failure leaves them empty.
    for (const folder of newFolders) await rmdir(folder).catch(() => {})
  }
}

async function track(take: TakeReader, onFraction: (fraction: number) => void): Promise<ProcessedTake> {
  const processor = new TakeProcessor({ table: take.notes.table })
  let [count, isTracking] = [0, false]
  for await (const { frame, gripper } of take.play()) {
    onFraction(count++ / take.frames.length)
    try {
      processor.push(frame, gripper)
      isTracking = true
    } catch (error) {
      // The table may yet come into view.
      if (isTracking || !(error instanceof InputError)) throw error
    }
  }
  return processor.result()
}

/** From the raw frames. `droppedEdits` says that the objects came out differently, so corrections to them were dropped. */
export async function processTake(
  project: string,
  id: string,
  { progress }: Pick<Control, 'progress'>,
): Promise<{ take: TakeRow; droppedEdits: boolean }> {
  const { name } = await withStore(project, (store) => requireTake(store, id))
  const path = takePath(project, id)
  try {
    const processed = await atPath(path, () =>
      track(new TakeReader(path), (fraction) => progress(fraction, `Processing ${name}`)),
    )
    return await withStore(project, (store) => ({
      droppedEdits: saveProcessed(store, id, processed),
      take: requireTake(store, id),
    }))
  } catch (error) {
    if (error instanceof InputError) await withStore(project, (store) => saveProblem(store, id, error.message))
    throw error
  }
}
