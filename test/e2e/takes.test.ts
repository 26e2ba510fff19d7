import { execFile, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { promisify } from 'node:util'
import { expect, it, onTestFinished } from 'vitest'
import { readAll } from '../frames.ts'
import { parseLines, scratch } from '../scratch.ts'
import { GROUNDWORK } from './serve.ts'

const RECORDER = join(import.meta.dirname, 'recorder.ts')
const run = promisify(execFile)
const node = (...args: string[]) => run(process.execPath, args)

it('loses no frame that it has reported to kill -9, and leaves a living recorder alone', async () => {
  const { at } = scratch()
  const child = spawn(process.execPath, [RECORDER, at('project'), 'record'], { stdio: ['ignore', 'pipe', 'inherit'] })
  onTestFinished(() => void child.kill('SIGKILL'))
  const lines = createInterface(child.stdout)
  await once(lines, 'line')
  const list = async () => parseLines((await node(RECORDER, at('project'), 'list')).stdout)[0]
  const [finished, ...others] = await list()
  expect(others).toEqual([])
  const file = ({ id }) => at('project', 'recordings', `${id}.mcap`)
  const bytes = readFileSync(file(finished))

  const [reported] = await once(lines, 'line')
  child.kill('SIGKILL')
  await once(child, 'exit')
  const [recovered, again] = await list()
  expect([again, readFileSync(file(again)).equals(bytes)]).toEqual([finished, true])
  expect(recovered.flow.frames).toBeGreaterThanOrEqual(Number(reported))
  expect(recovered).toMatchObject({ demonstrations: 1, loss: expect.stringMatching(/ended while.*were recovered/) })
  expect(readdirSync(at('project', 'recordings'))).toHaveLength(2)
  const { frames, damage } = await readAll(file(recovered))
  expect([frames.length, damage]).toEqual([recovered.flow.frames, undefined])

  const ingest = () => node(GROUNDWORK, 'ingest', file(finished), '--project', at('other'))
  expect((await ingest()).stderr).toMatch(/is now take-1.*Found 1 demonstration/s)
  expect((await ingest()).stderr).toMatch(/already has/)
  await expect(node(GROUNDWORK, 'ingest', RECORDER, '--project', at('none'))).rejects.toThrow(/this is not a recording/)
  expect(readdirSync(at()).includes('none')).toBe(false)
})

it('ends the take when the disk fills, keeps it and the project, and records again once there is space', async ({
  skip,
}) => {
  const { folder, at } = scratch()
  // A small disk that only this process sees.
  const script = 'mount -t tmpfs -o size=128m tmpfs "$0" && exec "$@"'
  const onSmallDisk = ['--map-root-user', '--mount', 'sh', '-c', script, folder]
  const trial = spawnSync('unshare', [...onSmallDisk, 'true'], { encoding: 'utf8' })
  skip(trial.status !== 0, `this system lets no user mount a disk: ${trial.error?.message ?? trial.stderr}`)
  const { stdout } = await run('unshare', [...onSmallDisk, process.execPath, RECORDER, at('project'), 'fill'])
  const [problem, [cut, finished], refusal, afterwards] = parseLines(stdout)
  expect(problem).toMatch(new RegExp(`the disk is full.*\\(${cut.flow.frames} frames\\) are saved`))
  expect([cut.loss, finished.loss]).toEqual([problem, null])
  expect(cut.flow.frames).toBeGreaterThanOrEqual(5)
  expect(refusal).toMatch(/the disk is full/)
  expect(afterwards.map(({ name, demonstrations }) => [name, demonstrations])).toEqual([
    ['still-3', 1],
    ['take-2', 1],
    ['take-1', 1],
  ])
})
