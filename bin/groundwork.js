#!/usr/bin/env node
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { endWithParent, findNode, handOver, isNewEnough, ROOT } from './launcher.js'

const bundle = join(ROOT, 'out/main/cli.js')
if (!existsSync(bundle)) {
  console.error(`Groundwork is not built yet. Run "npm run build" in ${ROOT}.`)
  process.exit(1)
}
// Only under `npx groundwork`: started directly, as by nohup, it may outlive its parent.
if (process.env.npm_lifecycle_event === 'npx' && process.env.npm_lifecycle_script?.includes('groundwork'))
  endWithParent()
if (isNewEnough()) await import(pathToFileURL(bundle).href)
else {
  const node = findNode()
  handOver(node, node, [bundle, ...process.argv.slice(2)])
}
