// From a file in the project's recordings folder to its demonstrations.
import { createHash } from 'node:crypto'
import { existsSync, rmSync, statSync } from 'node:fs'
import { mkdir, rename } from 'node:fs/promises'
import { dirname, join, parse } from 'node:path'
import { InputError } from '../../core/errors.ts'
import { TakeProcessor } from '../../core/vision/tracking/processor.ts'
import type { ProcessedTake } from '../../core/vision/tracking/take.ts'
import { DamagedData } from '../../formats/pictures.ts'
import type { RecordingOptions } from '../../formats/recordings/recording.ts'
import { atPath } from '../../formats/faults.ts'
import { copyWritable, makeFolder, syncFile, syncFolder, unlinkFromOthers, withDraft } from '../disk.ts'
import type { Control } from '../jobs/control.ts'
import type { OnProgress } from '../progress.ts'
import { withStore, write, type Store } from '../store/database.ts'
import { fingerprint } from '../store/fingerprint.ts'
import { canWrite, isPlain } from '../store/folder.ts'
import { addTake, findTake, requireTake, saveProblem, saveProcessed, type TakeRow } from '../store/takes.ts'
import { fillingProject } from '../transfer.ts'
import { openFile, type FileSource } from './sources/file.ts'
import { settleArrivals } from './take/arrivals.ts'
import { CLAIM_ENDING, claimPath, freeReserve, isBeingWritten, removeClaim } from './take/claim.ts'
import { existingTakePath, strayTakes, takePath, takesFolder, takesWith } from './take/files.ts'
import { TakeReader } from './take/reader.ts'
import { sealTake } from './take/seal.ts'
import { TakeWriter } from './take/writer.ts'

const STARTING_MS = 60_000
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

/** Call under the lock, so that two programs never seal one file. */
function shelve(store: Store, id: string, path: string, draft: string): TakeRow | undefined {
  settleArrivals(store)
  if (findTake(store, id) || !existsSync(path)) return undefined
  // Sealing writes, and must not reach the file's other names.
  if (!isPlain(path)) unlinkFromOthers(path, draft)
  const take = readIfTake(path)
  const report = take && sealTake(take)
  if (report) {
    const { time } = take.frames[0]
    addTake(store, id, take.notes.about, report, time, time + report.flow.seconds)
  } else if ((take || existsSync(claimPath(path))) && statSync(path).size < MOST_EMPTY_BYTES) rmSync(path)
  removeClaim(path)
  return findTake(store, id)
}

/** Of writers that were killed before they made their take. One that is only starting has a new claim. */
function removeBareClaims(project: string): void {
  for (const path of takesWith(project, `.mcap${CLAIM_ENDING}`).map((id) => takePath(project, id))) {
    const { mtimeMs = Infinity } = statSync(claimPath(path), { throwIfNoEntry: false }) ?? {}
    if (Date.now() - mtimeMs > STARTING_MS && !existsSync(path) && !isBeingWritten(path)) removeClaim(path)
  }
}

/** Seals and lists every take that is in the folder and not yet in the store: finished, imported or interrupted. */
export async function shelveTakes(project: string): Promise<TakeRow[]> {
  if (!canWrite(project)) return []
  const strays = await withStore(project, (store) => strayTakes(project, (id) => findTake(store, id)))
  // On a full disk, this is the space in which the project can be opened to write.
  for (const id of strays) await atPath(project, () => freeReserve(takePath(project, id)))
  return withStore(project, async (store) => {
    removeBareClaims(project)
    const added: TakeRow[] = []
    let fault: unknown
    for (const id of strays) {
      const path = takePath(project, id)
      // One file that cannot be read must not keep the later ones out.
      const take = await atPath(path, () =>
        withDraft(project, async (draft) => write(store, () => shelve(store, id, path, draft))),
      ).catch((error) => void (fault ??= error))
      if (take) added.push(take)
    }
    if (fault) throw fault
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
  await mkdir(dirname(draft))
  await copyWritable(take.path, draft)
  await syncFile(draft)
  const { name } = parse(take.path)
  return /^[\da-f-]{32,36}$/.test(name) ? name : fingerprint([take.notes.about, take.frames.length])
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
  return fillingProject(project, (store) =>
    withDraft(project, async (folder) => {
      settleArrivals(store)
      const draft = join(folder, 'take.mcap')
      const id = await (own?.frames.length ? copyDraft(own, draft) : writeDraft(source, draft, onProgress))
      const isNew = !findTake(store, id)
      if (!existsSync(takePath(project, id))) {
        makeFolder(takesFolder(project))
        await rename(draft, takePath(project, id))
        syncFolder(takesFolder(project))
      }
      await shelveTakes(project)
      return { take: requireTake(store, id), isNew }
    }),
  )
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
  try {
    const path = existingTakePath(project, id)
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
