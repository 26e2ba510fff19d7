// A hand-over is a tar file: labels.json, then recordings/ID.mcap for each of its takes.
import { createReadStream, existsSync, mkdirSync, renameSync, statSync } from 'node:fs'
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { join, parse } from 'node:path'
import { json } from 'node:stream/consumers'
import { pipeline } from 'node:stream/promises'
import tar from 'tar-stream'
import { InputError } from '../../core/errors.ts'
import type { MergeReport } from '../../core/labelling/reports.ts'
import { atPath, explainFault } from '../../formats/faults.ts'
import { takePath, takesFolder } from '../capture/take/files.ts'
import { checkOutput, writeAtomically } from '../output.ts'
import type { OnProgress } from '../progress.ts'
import { withStore } from '../store/database.ts'
import { mergeParcel } from '../store/merge.ts'
import { checkParcel, packParcel, type Parcel } from '../store/parcel.ts'
import { requireQueue, type QueueQuery } from '../store/queue.ts'
import { fillingProject } from '../transfer.ts'

const LABELS = 'labels.json'
const MAX_LABELS_MEGABYTES = 500

const entryOf = (take: string): string => `recordings/${take}.mcap`

export interface HandOver {
  project: string
  path: string
  /** Which demonstrations go. */
  queue: QueueQuery
  recordings: boolean
}

export async function handOver(
  { project, path, queue, recordings }: HandOver,
  onProgress: OnProgress,
): Promise<{ demonstrations: number }> {
  await checkOutput(path)
  const parcel = await withStore(project, (store) =>
    store.transaction(() => packParcel(store, requireQueue(store, queue), recordings))(),
  )
  const archive = tar.pack()
  async function fill(): Promise<void> {
    archive.entry({ name: LABELS }, JSON.stringify(parcel))
    for (const [at, { id, name }] of parcel.takes.entries()) {
      onProgress(at / parcel.takes.length, `Packing ${name}`)
      const file = takePath(project, id)
      await atPath(file, () =>
        pipeline(createReadStream(file), archive.entry({ name: entryOf(id), size: statSync(file).size }) as never),
      )
    }
    archive.finalize()
  }
  fill().catch((error) => archive.destroy(error))
  await writeAtomically(path, archive as AsyncIterable<Uint8Array>)
  return { demonstrations: parcel.demonstrations.length }
}

/** No name in the file becomes a path: a recording is saved only under the checked id of one of the file's takes. */
async function unpack(path: string, folder: string, onProgress: OnProgress): Promise<Parcel> {
  const archive = tar.extract()
  const source = createReadStream(path).on('error', (error) => archive.destroy(error))
  source.pipe(archive as never)
  const foreign = (): InputError =>
    new InputError(`${path}: this is not a hand-over file, or it is cut short. Ask for it again.`)
  let parcel: Parcel | undefined
  try {
    for await (const entry of archive) {
      const { name, type, size = 0 } = entry.header
      const take = parcel?.takes.find(({ id }) => entryOf(id) === name)
      onProgress(source.bytesRead / statSync(path).size, `Unpacking ${take?.name ?? 'the labels'}`)
      if (type !== 'file') throw foreign()
      if (take) await writeFile(join(folder, take.id), entry as AsyncIterable<Uint8Array>, { flush: true })
      else if (parcel || name !== LABELS || size > MAX_LABELS_MEGABYTES * 1e6) throw foreign()
      else parcel = checkParcel(await json(entry as never), path)
    }
  } catch (thrown) {
    const error = explainFault(thrown, path) as Error
    throw error instanceof InputError || error.name === 'Cancelled' ? error : foreign()
  } finally {
    source.destroy()
  }
  if (!parcel?.takes.every(({ id }) => existsSync(join(folder, id)))) throw foreign()
  return parcel
}

/** All of it or none. Makes the project if need be. */
export function mergeFile(
  { project, path, author }: { project: string; path: string; author: string },
  onProgress: OnProgress,
): Promise<MergeReport> {
  return fillingProject(project, async (store) => {
    // In the project, so that the recordings have only to be renamed.
    const folder = await mkdtemp(join(project, '.merging-'))
    try {
      const parcel = await unpack(path, folder, onProgress)
      return mergeParcel(store, parcel, { author, source: parse(path).name }, (takes) => {
        for (const id of takes.filter((take) => !existsSync(takePath(project, take)))) {
          mkdirSync(takesFolder(project), { recursive: true })
          renameSync(join(folder, id), takePath(project, id))
        }
      })
    } finally {
      await rm(folder, { recursive: true, force: true })
    }
  })
}
