// Records from the simulator through the real backend, for tests that end it or starve it. Prints what happens as JSON.
// Arguments: the project, then `record`, `fill` or `list`.
import { rmSync, statfsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { captureApi } from '../../src/main/api/capture.ts'
import { takesApi } from '../../src/main/api/takes.ts'
import { Backend } from '../../src/main/backend.ts'
import { withStore } from '../../src/main/store/database.ts'

const [project, plan] = process.argv.slice(2)
const backend = new Backend({ projectsFolder: join(project, '..') })
const [capture, takes] = [captureApi(backend), takesApi(backend)]
const print = (value) => console.log(JSON.stringify(value))
const state = () => capture.state.handle({})
async function until(isSo) {
  while (!(await isSo())) await setTimeout(20)
}
const framesRecorded = (count) => until(() => state().take && state().camera.flow.frames >= count)

await withStore(project, () => {}, { create: true })
await backend.openProject(project)
if (plan !== 'list') {
  await capture.connect.handle({ kind: 'simulator', seed: 1 })
  await capture.toggle.handle({})
  await framesRecorded(3)
  await capture.toggle.handle({})
  await until(async () => (await takes.list.handle({}))[0].isProcessed)
  await capture.toggle.handle({})
  await framesRecorded(5)
}
if (plan === 'record') {
  backend.events.on('push', (event, pushed) => event === 'capture' && print(pushed.camera.flow.frames))
} else {
  if (plan === 'fill') {
    const { bavail, bsize } = statfsSync(project)
    const filler = join(project, '../filler')
    try {
      writeFileSync(filler, Buffer.alloc(bavail * bsize - 500_000))
    } catch {
      // The take got there first.
    }
    await until(() => state().problem)
    print(state().problem)
    print(await takes.list.handle({}))
    await until(async () => (await takes.list.handle({})).every(({ isProcessed }) => isProcessed))
    print(await capture.toggle.handle({}).catch(({ message }) => message))
    rmSync(filler)
    await capture.snapshot.handle({})
  }
  await until(async () => (await takes.list.handle({})).every(({ isProcessed }) => isProcessed))
  print(await takes.list.handle({}))
  await backend.shutDown()
}
