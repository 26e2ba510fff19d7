// What a benchmark needs from outside the checkout. It is skipped where that is missing.
import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'

export class Missing extends Error {}

const ROOT = resolve(import.meta.dirname, '../..')

export function corpusPath(...parts: string[]): string {
  const path = join(ROOT, '../shared/data', ...parts)
  if (!existsSync(path)) throw new Missing(`${path} is missing`)
  return path
}

const isOnPath = (program: string): boolean => spawnSync('which', [program]).status === 0

export function needProgram(program: string): void {
  if (!isOnPath(program)) throw new Missing(`${program} is not on the PATH`)
}

/** A comparison installs its peer in .peers, from conda-forge. */
export function needPeer(name: string): void {
  if (!existsSync(join(ROOT, '.peers', name)) && !isOnPath('micromamba'))
    throw new Missing(`${name} is not in .peers, and there is no micromamba to install it`)
}
