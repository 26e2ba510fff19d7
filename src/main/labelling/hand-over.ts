// A hand-over is a tar file: labels.json, then recordings/ID.mcap for each of its takes.
import { createReadStream, existsSync, statSync } from 'node:fs'
import { mkdir, writeFile } from 'node:fs/promises'
import { dirname, join, parse } from 'node:path'
import { json } from 'node:stream/consumers'
import { pipeline } from 'node:stream/promises'
import tar from 'tar-stream'
import { InputError } from '../../core/errors.ts'
import type { MergeReport } from '../../core/labelling/reports.ts'
import { LIMITS } from '../../core/limits.ts'
import { atPath, explainFault } from '../../formats/faults.ts'
import { placeArrivals, settleArrivals } from '../capture/take/arrivals.ts'
import { existingTakePath, takePath } from '../capture/take/files.ts'
import { withDraft } from '../disk.ts'
import { checkOutput, writeAtomically } from '../output.ts'
import type { OnProgress } from '../progress.ts'
import { withStore, type Store } from '../store/database.ts'
import { mergeParcel } from '../store/merge.ts'
import { checkParcel, packParcel, type Parcel } from '../store/parcel.ts'
import { requireQueue, type QueueQuery } from '../store/queue.ts'
import { fillingProject } from '../transfer.ts'

const LABELS = 'labels.json'
const IN_LARGE_READS = { highWaterMark: 1 << 20 }
/** The share of a merge's progress that unpacking has. */
const UNPACKING = 0.5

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
  const labels = Buffer.from(JSON.stringify(parcel))
  if (labels.length > LIMITS.fileBytes)
    throw new InputError(
      `${path}: a hand-over holds at most ${LIMITS.fileBytes / 1e6} MB of labels. Hand over in parts.`,
    )
  const files = parcel.takes.map(({ id }) => existingTakePath(project, id))
  const archive = tar.pack()
  async function fill(): Promise<void> {
    archive.entry({ name: LABELS }, labels)
    for (const [at, { id, name }] of parcel.takes.entries()) {
      onProgress(at / files.length, `Packing ${name}`)
      await atPath(files[at], () => {
        const entry = archive.entry({ name: entryOf(id), size: statSync(files[at]).size })
        return pipeline(createReadStream(files[at], IN_LARGE_READS), entry as never)
      })
    }
    archive.finalize()
  }
  // Started only once the file is open, or a failure to open it would leave the archive's own failure unheard.
  async function* packed(): AsyncGenerator<Uint8Array> {
    fill().catch((error) => archive.destroy(error))
    yield* archive as AsyncIterable<Uint8Array>
  }
  await writeAtomically(path, packed())
  return { demonstrations: parcel.demonstrations.length }
}

interface Unpacked {
  parcel: Parcel
  /** By the take's id: the recordings that the project lacks. */
  files: Map<string, string>
}

/** No name in the file becomes a path: a recording is saved only under the checked id of one of the file's takes. */
async function unpack(
  path: string,
  folder: string,
  has: (take: string) => boolean,
  onProgress: OnProgress,
): Promise<Unpacked> {
  const foreign = (): InputError =>
    new InputError(`${path}: this is not a hand-over file, or it is cut short. Ask for it again.`)
  const { size: total } = await atPath(path, () => statSync(path))
  const archive = tar.extract()
  const source = createReadStream(path, IN_LARGE_READS).on('error', (error) =>
    archive.destroy(explainFault(error, path) as Error),
  )
  source.pipe(archive as never)
  const files = new Map<string, string>()
  let parcel: Parcel | undefined
  let awaited = new Map<string, Parcel['takes'][number]>()
  try {
    for await (const entry of archive) {
      const { name, type, size = 0 } = entry.header
      const take = awaited.get(name)
      onProgress((UNPACKING * source.bytesRead) / total, `Unpacking ${take?.name ?? 'the labels'}`)
      if (type !== 'file') throw foreign()
      if (take) {
        awaited.delete(name)
        if (has(take.id)) entry.resume()
        else {
          files.set(take.id, join(folder, `${files.size}.mcap`))
          await writeFile(files.get(take.id)!, entry as AsyncIterable<Uint8Array>, { flush: true })
        }
      } else if (parcel || name !== LABELS || size > LIMITS.fileBytes) throw foreign()
      else {
        parcel = checkParcel(await json(entry as never), path)
        awaited = new Map(parcel.takes.map((each) => [entryOf(each.id), each]))
      }
    }
  } catch (thrown) {
    const error = explainFault(thrown, dirname(folder)) as Error
    throw error instanceof InputError || error.name === 'Cancelled' ? error : foreign()
  } finally {
    source.destroy()
  }
  if (!parcel || awaited.size > 0) throw foreign()
  return { parcel, files }
}

/** All of it or none. Makes the project if need be, and puts back any recording that has gone missing from it. */
export function mergeFile(
  { project, path, author }: { project: string; path: string; author: string },
  onProgress: OnProgress,
): Promise<MergeReport> {
  async function merge(store: Store, draft: string): Promise<MergeReport> {
    await mkdir(draft)
    const isListed = store.prepare('SELECT 1 FROM takes WHERE id = ?')
    const has = (take: string): boolean => Boolean(isListed.get(take)) && existsSync(takePath(project, take))
    const { parcel, files } = await unpack(path, draft, has, onProgress)
    try {
      return mergeParcel(store, parcel, {
        author,
        source: parse(path).name,
        onFraction: (fraction) => onProgress(UNPACKING + (1 - UNPACKING) * fraction, 'Merging'),
        beforeCommit: () => placeArrivals(project, files),
      })
    } finally {
      settleArrivals(store)
    }
  }
  return fillingProject(project, async (store) => {
    settleArrivals(store)
    // In the project, so that the recordings have only to be renamed.
    return withDraft(project, (draft) => merge(store, draft))
  })
}
