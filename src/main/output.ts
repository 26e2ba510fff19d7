// Files and folders that the user names. Each is written whole or not at all, and is on the disk when the call returns.
import { accessSync, constants, existsSync, readdirSync, realpathSync, rmSync, statSync } from 'node:fs'
import { mkdir, readdir, rename, rmdir, writeFile } from 'node:fs/promises'
import { basename, dirname, extname, join, resolve, sep } from 'node:path'
import { isMainThread } from 'node:worker_threads'
import { InputError } from '../core/errors.ts'
import { atPath } from '../formats/faults.ts'
import { makeFolder, removeOldDrafts, syncFile, syncFolder, withDraft } from './disk.ts'
import { isProject, PROJECT_FILE, requirePlain, TAKES_FOLDER } from './store/folder.ts'

function isPartOfProject(file: string): boolean {
  const folder = dirname(file)
  if (basename(file).split('-')[0] === PROJECT_FILE) return isProject(folder)
  return extname(file) === '.mcap' && basename(folder) === TAKES_FOLDER && isProject(dirname(folder))
}

/** Call before the work whose result goes to `path`, so that a bad path wastes none and no input is written over. */
export function checkOutput(path: string, inputs: string[] = []): Promise<void> {
  return atPath(path, () => {
    const destructive = (): InputError =>
      new InputError(`${path}: writing here would destroy your data. Name another file to write.`)
    if (isPartOfProject(resolve(path))) throw destructive()
    if (!existsSync(path)) {
      let above = dirname(resolve(path))
      while (!existsSync(above) && above !== dirname(above)) above = dirname(above)
      // The separator makes this fail on a file, too.
      return accessSync(above + sep, constants.W_OK)
    }
    if (statSync(path).isDirectory()) throw new InputError(`${path}: this is a folder. Name a file to write.`)
    if (!statSync(path).isFile()) return
    const real = realpathSync(path)
    if (isPartOfProject(real) || inputs.some((input) => existsSync(input) && realpathSync(input) === real))
      throw destructive()
  })
}

/** A draft can be gigabytes, and is hidden, so Ctrl+C takes it along. Gives the function that ends the watch. */
function removeOnInterrupt(draft: string): () => void {
  // A program that handles a signal itself will also wind its work up.
  const signals = isMainThread ? ['SIGINT', 'SIGTERM'].filter((signal) => process.listenerCount(signal) === 0) : []
  const unwatch = (): void => signals.forEach((signal) => process.off(signal, interrupt))
  function interrupt(signal: string): void {
    unwatch()
    try {
      rmSync(draft, { recursive: true, force: true })
    } finally {
      process.kill(process.pid, signal)
    }
  }
  for (const signal of signals) process.on(signal, interrupt)
  return unwatch
}

let lastFolder: string | undefined

/** `make` writes a draft, which then takes the name `path`. */
async function publish(path: string, make: (draft: string) => Promise<void>): Promise<void> {
  const folder = dirname(resolve(path))
  makeFolder(folder)
  // Once for a run of files, or the time would grow with the square of their number.
  if (folder !== lastFolder) await removeOldDrafts((lastFolder = folder))
  await withDraft(folder, async (draft) => {
    const unwatch = removeOnInterrupt(draft)
    await make(draft).finally(unwatch)
    await rename(draft, path)
  })
  syncFolder(folder)
}

/** Writes the whole file or leaves the old one as it was, whenever the process ends. */
export function writeAtomically(
  path: string,
  content: string | Uint8Array | Iterable<string> | AsyncIterable<Uint8Array>,
): Promise<void> {
  return atPath(path, () => {
    // A link is followed, unless it may have come with someone else's project. A hard link is only replaced.
    if (isProject(dirname(path))) requirePlain(path, 'shared file')
    const existing = statSync(path, { throwIfNoEntry: false })
    // A pipe or a device cannot be replaced.
    if (existing && !existing.isFile()) return writeFile(path, content)
    return publish(existing ? realpathSync(path) : path, (draft) =>
      writeFile(draft, content, { flush: true, mode: existing?.mode }),
    )
  })
}

/** Makes a new folder. `fill` writes into a draft of it. */
export function writeFolder(path: string, fill: (draft: string) => Promise<void>): Promise<void> {
  return atPath(path, () => {
    if (existsSync(path) && readdirSync(path).length > 0)
      throw new InputError(`${path}: this folder holds other files. Name a new one.`)
    return publish(path, async (draft) => {
      await mkdir(draft)
      await fill(draft)
      for (const entry of await readdir(draft, { recursive: true, withFileTypes: true }))
        await (entry.isDirectory() ? syncFolder : syncFile)(join(entry.parentPath, entry.name))
      syncFolder(draft)
      if (existsSync(path)) await rmdir(path)
    })
  })
}
