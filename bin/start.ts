// Opens the Electron app, or serves the same workbench where Electron cannot run.
import { spawnSync } from 'node:child_process'
import { createRequire } from 'node:module'
import { handOver, ROOT } from './launcher.js'

const require = createRequire(import.meta.url)

function findObstacle(): string | undefined {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env
  if (process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY) return 'There is no display'
  // install-electron: it downloads the binary, and ends at once if that is there.
  const install = spawnSync(process.execPath, [require.resolve('electron/install.js')], {
    stdio: ['ignore', 'inherit', 'ignore'],
  })
  if (install.status !== 0) return "Electron's binary could not be downloaded"
  // As root, or where the system forbids its sandbox, Electron ends as soon as it starts.
  if (spawnSync(require('electron'), ['--version']).status !== 0) return 'Electron does not start on this machine'
  return undefined
}

const node = process.execPath
const obstacle = findObstacle()
if (obstacle) {
  console.error(`${obstacle}, so Groundwork serves the workbench to your browser instead.`)
  handOver(node, node, [`${ROOT}/bin/groundwork.js`, 'serve', ...process.argv.slice(2)])
} else handOver(node, require('electron'), [ROOT, ...process.argv.slice(2)])
