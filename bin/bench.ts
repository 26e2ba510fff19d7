// Runs every benchmark in bench/, or those named, one at a time.
import { spawnSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import { ROOT } from './launcher.js'

const folder = join(ROOT, 'bench')
const known = readdirSync(folder)
  .filter((file) => file.endsWith('.ts'))
  .map((file) => basename(file, '.ts'))
const asked = process.argv.slice(2)

const unknown = asked.find((name) => !known.includes(name))
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${known.join(', ')}.`)
  process.exit(1)
}
for (const name of asked.length > 0 ? asked : known) {
  console.log(`\n== ${name} ==`)
  const args = [...process.execArgv, join(folder, `${name}.ts`)]
  if (spawnSync(process.execPath, args, { stdio: 'inherit' }).status !== 0) process.exitCode = 1
}
