import { randomUUID } from 'node:crypto'
import { accessSync, constants, existsSync, readdirSync, realpathSync, statSync } from 'node:fs'
import { mkdir, rename, rm, rmdir, writeFile } from 'node:fs/promises'
import { basename, dirname, join, resolve, sep } from 'node:path'
import { InputError } from '../core/errors.ts'
import { atPath } from '../formats/faults.ts'
import { isProject, PROJECT_FILE } from './store/folder.ts'

/** Call before the work whose result goes to `path`, so that a bad path wastes none and no input is written over. */
export function checkOutput(path: string, inputs: string[] = []): Promise<void> {
  return atPath(path, () => {
    if (!existsSync(path)) {
      let above = dirname(resolve(path))
      while (!existsSync(above) && above !== dirname(above)) above = dirname(above)
      // The separator makes this fail on a file, too.
      return accessSync(above + sep, constants.W_OK)
    }
    if (statSync(path).isDirectory()) throw new InputError(`${path}: this is a folder. Name a file to write.`)
    if (!statSync(path).isFile()) return
    const real = realpathSync(path)
    const isInput = inputs.some((input) => existsSync(input) && realpathSync(input) === real)
    if (isInput || (basename(real).startsWith(PROJECT_FILE) && isProject(dirname(real))))
      throw new InputError(`${path}: writing here would destroy your data. Name another file to write.`)
  })
}

/** Writes the whole file or leaves the old one as it was, whenever the process ends. */
export function writeAtomically(
  path: string,
  content: string | Iterable<string> | AsyncIterable<Uint8Array>,
): Promise<void> {
  return atPath(path, async () => {
    const existing = statSync(path, { throwIfNoEntry: false })
    // A pipe or a device cannot be replaced.
    if (existing && !existing.isFile()) return writeFile(path, content)
    const target = existing ? realpathSync(path) : path
    await mkdir(dirname(target), { recursive: true })
    const draft = join(dirname(target), `.groundwork-${randomUUID()}.tmp`)
    try {
      await writeFile(draft, content, { flush: true, mode: existing?.mode })
      await rename(draft, target)
    } finally {
      await rm(draft, { force: true })
    }
  })
}

/** Makes a new folder, whole or not at all. `fill` writes into a draft of it. */
export function writeFolder(path: string, fill: (draft: string) => Promise<void>): Promise<void> {
  return atPath(path, async () => {
    if (existsSync(path) && readdirSync(path).length > 0)
      throw new InputError(`${path}: this folder holds other files. Name a new one.`)
    const draft = join(dirname(resolve(path)), `.groundwork-${randomUUID()}.tmp`)
    await mkdir(draft, { recursive: true })
    try {
      await fill(draft)
      if (existsSync(path)) await rmdir(path)
      await rename(draft, path)
    } finally {
      await rm(draft, { recursive: true, force: true })
    }
  })
}
