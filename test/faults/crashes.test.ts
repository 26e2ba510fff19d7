import { renameSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { GROUNDWORK } from '../e2e/serve.ts'
import { demonstration, scratch } from '../scratch.ts'
import { serve, startTake, until } from './product.ts'
import { author, corpus, importInto, litterIn, reopen } from './projects.ts'

async function crashableServer() {
  const files = scratch()
  const project = await importInto(files.at('p'), corpus('own', 3))
  // Node ends only the thread if its heap overflows by little. A small young generation keeps that so.
  const heap = ['--max-old-space-size=120', '--max-semi-space-size=1']
  const entry = [...heap, '--import', join(import.meta.dirname, 'crashing.ts'), GROUNDWORK]
  const server = await serve(project, { entry, env: { CRASH_WHEN: files.at('crash') } })
  const crash = (thread, how) => renameSync(files.file('order', JSON.stringify({ thread, how })), files.at('crash'))
  return { ...files, ...server, project, crash }
}

describe('a worker that dies in a transaction', () => {
  it.each(['exits', 'runs out of memory'])('%s: nothing is kept of it, and the next try works', async (how) => {
    const { api, project, file, crash } = await crashableServer()
    const paths = [file('data.jsonl', [...corpus('new', 50), demonstration('last', 'fatal')])]
    const [id] = await api.labels.queue({})
    const sentences = ['first', 'fatal'].map((text) => ({ demonstration: id, text }))
    for (const write of [() => api.demonstrations.import({ paths }), () => api.labels.add({ author, sentences })]) {
      const before = await reopen(project)
      crash('worker', how)
      await expect(write()).rejects.toThrow(how === 'exits' ? 'worker crashed' : 'ran out of memory')
      expect([await reopen(project), await api.jobs.list()]).toEqual([before, []])
      await write()
    }
    expect(await api.projects.current()).toMatchObject({ demonstrations: 54, sentences: 56 })
  })
})

describe("the camera's thread, in a take", () => {
  it.each(['throws', 'exits', 'runs out of memory'])('%s: the take is recovered at once', async (how) => {
    const { api, project, crash, kill } = await crashableServer()
    const id = await startTake(api)
    const { frames } = (await api.capture.state()).camera!.flow
    crash('camera', how)
    expect(await until(async () => (await api.capture.state()).problem)).toContain('crashed')
    const [take] = await api.takes.list()
    expect(take).toMatchObject({ id, loss: expect.stringContaining('were recovered') })
    expect(take.flow.frames).toBeGreaterThanOrEqual(frames)

    await api.capture.connect({ kind: 'simulator' })
    await api.capture.snapshot()
    await until(async () => (await api.takes.list()).length === 2)
    await kill()
    await reopen(project)
    expect(litterIn(project)).toEqual([])
  })
})
