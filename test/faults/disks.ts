// Disks that only the test's own processes see. They need Linux, and no privilege.
import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { onTestFinished } from 'vitest'
import { scratch } from '../scratch.ts'

const OWN_MOUNTS = ['--map-root-user', '--mount']

export const canMount = spawnSync('unshare', [...OWN_MOUNTS, 'mount', '-t', 'tmpfs', 'tmpfs', '/tmp']).status === 0

/** A program run through this has no privilege, even where the tests run as root. */
export const UNPRIVILEGED = ['unshare', '--user']

/** `through` runs a program that sees what `script` mounts. */
async function mounted(script: string, folder: string) {
  const holder = spawn('unshare', [...OWN_MOUNTS, 'sh', '-c', `${script} && echo && exec cat`, folder])
  onTestFinished(() => void holder.kill())
  await once(holder.stdout, 'data')
  const through = ['nsenter', '--target', String(holder.pid), '--user', '--mount', '--preserve-credentials']
  const shell = (line: string, ...args: string[]) =>
    execFileSync(through[0], [...through.slice(1), 'sh', '-c', line, 'sh', ...args], { encoding: 'utf8' })
  return { through, shell }
}

export const readOnlyView = (folder: string) =>
  mounted('mount --bind "$0" "$0" && mount -o remount,bind,ro "$0"', folder)

export async function smallDisk(megabytes: number) {
  const { folder, at } = scratch()
  const { through, shell } = await mounted(`mount -t tmpfs -o size=${megabytes}m tmpfs "$0"`, folder)
  return {
    at,
    through,
    /** To or from the disk. Whatever is at `to` is replaced. */
    copy: (from: string, to: string) => (shell('rm -rf "$2"; [ ! -e "$1" ] || cp -r "$1" "$2"', from, to), to),
    list: (path = folder) =>
      shell('ls -A "$1"', path)
        .split('\n')
        .filter((name) => name && name !== 'filler'),
    leave(kilobytes: number) {
      const fill = 'cat /dev/zero > "$1" 2> /dev/null; truncate --size=-"$2"K "$1"'
      shell(fill, at('filler'), String(kilobytes))
    },
    clear: () => void shell('rm -f "$1"', at('filler')),
  }
}
