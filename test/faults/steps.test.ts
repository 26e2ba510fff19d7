// The few system calls by which a write takes effect, under strace: their order, a kill at each, and a fault at each.
import { spawnSync } from 'node:child_process'
import { mkdirSync, readdirSync, readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { describe, expect, it } from 'vitest'
import { shelveTakes } from '../../src/main/capture/intake.ts'
import { handOver, mergeFile } from '../../src/main/labelling/hand-over.ts'
import { withStore } from '../../src/main/store/database.ts'
import { emptyTakeBin } from '../../src/main/store/take-bin.ts'
import { discardTake } from '../../src/main/store/takes.ts'
import { scratch } from '../scratch.ts'
import { run, serve, startTake, succeed } from './product.ts'
import {
  author,
  copyOf,
  corpus,
  importInto,
  INGESTED_TAKE,
  RECORDED_TAKE,
  litterIn,
  NO_CONTENT,
  quiet,
  RECORDING,
  releasedProject,
  reopen,
  takeFile,
} from './projects.ts'

const canTrace = spawnSync('strace', ['-f', '--seccomp-bpf', '-e', 'trace=fsync', 'true']).status === 0

/** -D keeps the product the test's own child. strace counts calls by thread, so Node's own pool gets one. */
const traced = (log: string, calls: string, ...options: string[]) => ({
  through: ['strace', '-D', '-f', '-qq', '-y', '-o', log, '-e', `trace=${calls}`, ...options],
  env: { UV_THREADPOOL_SIZE: '1' },
})

async function handOverFile(at) {
  await handOver({ project: releasedProject(at('theirs')), path: at('part'), queue: {}, recordings: true }, quiet)
  return at('part')
}

/** What a power cut at the end of this trace could lose: files and folders under `root` that changed after their last sync. */
function unsynced(trace: string, root: string) {
  const dirty = new Set<string>()
  const early: string[] = []
  for (const line of trace.split('\n').filter((each) => !each.includes(' = -1 '))) {
    const [, call = '', descriptor] = /^\d+ +(\w+)\((?:\d+<([^>]*)>)?/.exec(line) ?? []
    const [path, target] = [...line.matchAll(/"(\/[^"]*)"/g)].map((match) => match[1])
    const inside = (folder: string) => [...dirty].filter((each) => `${each}/`.startsWith(`${folder}/`))
    if (call.endsWith('sync')) dirty.delete(descriptor)
    else if (/write/.test(call)) dirty.add(descriptor)
    else if (call.startsWith('open') && line.includes('O_CREAT') && !/(-shm|-wal|\.reserve)"/.test(line)) {
      if (/O_TRUNC|O_EXCL/.test(line)) dirty.add(dirname(path))
      if (/\.mcap"/.test(line) && /O_TRUNC|O_EXCL/.test(line)) dirty.add(path)
    } else if (call.startsWith('mkdir')) dirty.add(dirname(path))
    else if (/^(unlink|rmdir)/.test(call)) dirty.delete(path)
    else if (call.startsWith('rename')) {
      early.push(...inside(path))
      dirty.add(dirname(target))
    }
  }
  return [...early, ...dirty].filter((path) => path?.startsWith(root) && !/(-shm|\.reserve)$/.test(path))
}

const WRITES = '/^(f(data)?sync|p?writev?(64)?|open(at)?|mkdir(at)?|rename(at2?)?|unlink(at)?|rmdir)$'

describe.skipIf(!canTrace)('before it says that it is done', () => {
  it.each(['import', 'merge', 'ingest', 'export', 'hand-over', 'backup', 'learn'])(
    '%s has synced its files and their folders',
    async (command) => {
      const { at, file } = scratch()
      mkdirSync(at('disk'))
      const [project, out] = [releasedProject(at('p')), at('disk', 'new', 'out')]
      const args = {
        import: [file('data.jsonl', corpus('new', 5)), '--project', out],
        merge: [await handOverFile(at), '--project', out],
        ingest: [RECORDING, '--project', out],
        learn: [project, '--method=text-only', '--out', out],
      }[command] ?? ['--project', project, '--out', out]
      await succeed([command, ...args], traced(at('log'), WRITES, '--seccomp-bpf'))
      const trace = readFileSync(at('log'), 'utf8')
      expect(unsynced(trace, at('disk'))).toEqual([])
      // The check can fail.
      expect(unsynced(trace.replace(/.*sync\(.*/g, ''), at('disk'))).not.toEqual([])
    },
  )

  it('the workbench has synced a label, and a take with its folder', async () => {
    const { at } = scratch()
    const project = await importInto(at('p'), corpus('own', 1))
    const { api } = await serve(project, traced(at('log'), WRITES, '--seccomp-bpf'))
    const left = () => unsynced(readFileSync(at('log'), 'utf8'), project)
    await api.labels.add({ author, sentences: [{ demonstration: (await api.labels.queue({}))[0], text: 'more' }] })
    expect(left()).toEqual([])
    const take = takeFile(project, await startTake(api))
    expect(left()).not.toContain(project)
    await api.capture.toggle()
    // Adding the index may have begun by now. The writer's own last act is to give up its claim.
    const [written] = readFileSync(at('log'), 'utf8').split(new RegExp(`unlink.*${take}.open`))
    expect(unsynced(written, project)).toEqual([])
  })
})

describe.skipIf(!canTrace).each([
  ['a kill', 'signal=KILL', ['/^rename', '/^f(data)?sync$', '/^unlink']],
  ['a fault of the disk', 'error=EIO', ['/^rename', '/^f(data)?sync$']],
])('%s at each step', (_, fault, calls) => {
  /** Runs the command once for each of its calls, with the fault there, and then `check`. */
  async function atEachStep(
    log: string,
    args: string[],
    prepare: () => void,
    check: (isDone: boolean) => Promise<void>,
  ) {
    let steps = 0
    for (const call of calls) {
      for (let nth = 1; ; nth++, steps++) {
        prepare()
        const { code, stderr } = await run(args, traced(log, call, '-e', `inject=${call}:${fault}:when=${nth}`))
        if (code === 1) expect(stderr).toMatch(/^error: \S+: the disk could not be read or written/m)
        await check(code === 0)
        if (code === 0 && !readFileSync(log, 'utf8').includes('INJECTED')) break
      }
    }
    expect(steps).toBeGreaterThan(3)
  }

  it('of a merge into a new project leaves all of it or none', async () => {
    const { at } = scratch()
    const [path, project] = [await handOverFile(at), at('p')]
    await mergeFile({ project, path, author }, quiet)
    const whole = await reopen(project)
    await atEachStep(
      at('log'),
      ['merge', path, '--project', project],
      () => copyOf(at('none'), project),
      async (isDone) => {
        expect(isDone ? [whole] : [NO_CONTENT, whole]).toContainEqual(await reopen(project))
        await mergeFile({ project, path, author }, quiet)
        expect([await reopen(project), litterIn(project)]).toEqual([whole, []])
      },
    )
  })

  it('of emptying the bin brings no take back, and loses no sentence', async () => {
    const { at } = scratch()
    const [template, project] = [releasedProject(at('template')), at('p')]
    const ids = [RECORDED_TAKE, INGESTED_TAKE]
    await withStore(template, (store) => ids.forEach((id) => discardTake(store, id)))
    const empty = () => withStore(project, (store) => emptyTakeBin(store, { ids }))
    copyOf(template, project)
    await empty()
    const emptied = await reopen(project)
    await atEachStep(
      at('log'),
      ['empty-bin', '--project', project, '--yes'],
      () => copyOf(template, project),
      async () => {
        expect(await shelveTakes(project)).toEqual([])
        await empty()
        expect([await reopen(project), litterIn(project)]).toEqual([emptied, []])
      },
    )
  })

  it('of a backup leaves all of it or none', async () => {
    const { at } = scratch()
    const [project, path] = [releasedProject(at('p')), at('out', 'backup')]
    const whole = await reopen(project)
    await atEachStep(
      at('log'),
      ['backup', '--project', project, '--out', path],
      () => copyOf(at('none'), path),
      async (isDone) => expect(isDone ? [whole] : [NO_CONTENT, whole]).toContainEqual(await reopen(path)),
    )
    expect(readdirSync(at('out'))).toEqual(['backup'])
  })
})

it.skipIf(!canTrace)('takes its draft along at Ctrl+C', async () => {
  const { at } = scratch()
  const args = ['backup', '--project', releasedProject(at('p')), '--out', at('out', 'backup')]
  const { signal } = await run(args, traced(at('log'), 'pwrite64', '-e', 'inject=pwrite64:signal=INT:when=20'))
  expect([signal, readdirSync(at('out'))]).toEqual(['SIGINT', []])
})
