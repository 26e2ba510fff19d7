import * as fc from 'fast-check'
import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest'
import { Recorder } from '../../src/main/capture/recorder.ts'
import { openFile } from '../../src/main/capture/sources/file.ts'
import { openRosCamera } from '../../src/main/capture/sources/ros.ts'
import { takePath } from '../../src/main/capture/take/files.ts'
import { TakeReader } from '../../src/main/capture/take/reader.ts'
import { INTRINSICS, numberedFrame, offOrange } from '../frames.ts'
import { scratch } from '../scratch.ts'
import { kill, startRoscore, type Roscore } from './roscore.ts'

const BRIDGE = join(import.meta.dirname, 'kinect2_bridge.py')

function expectSound({ depth, rgb, intrinsics }) {
  expect(depth).toEqual(numberedFrame(depth[0] - 1000).depth)
  expect(offOrange(rgb)).toBeLessThan(4)
  for (const [name, value] of Object.entries(INTRINSICS)) expect(intrinsics[name]).toBeCloseTo(value, 3)
}

describe('topics', () => {
  let roscore: Roscore
  let bridge
  beforeAll(async () => {
    roscore = await startRoscore()
    bridge = await roscore.python(BRIDGE)
  })
  afterAll(() => roscore.stop())

  async function firstFrame(wishes) {
    const source = await openRosCamera(roscore.uri, wishes)
    onTestFinished(source.close)
    return { name: source.name, frame: (await source.frames[Symbol.asyncIterator]().next()).value }
  }

  it.each([
    ['16UC1', {}, 'sd/image_depth_rect'],
    ['32FC1', { topics: '/kinect2/qhd' }, 'qhd/image_depth_rect'],
    ['JPEG and TIFF', { compressed: true }, 'sd/image_depth_rect/compressed'],
    ['JPEG and PNG', { topics: '/kinect2/qhd', compressed: true }, 'qhd/image_depth_rect/compressed'],
    ['PointCloud2', { topics: '/kinect2/sd/points' }, 'sd/points'],
  ])('give frames from %s', async (_, wishes, topic) => {
    const { name, frame } = await firstFrame(wishes)
    expect(name).toBe(`/kinect2/${topic}`)
    expectSound(frame)
  })

  it('are refused if there is no camera, or its depth is not registered', async () => {
    await expect(firstFrame({ topics: '/other' })).rejects.toThrow(/no camera was found under \/other.*\/kinect2/)
    await expect(firstFrame({ topics: '/kinect2/hd' })).rejects.toThrow(/register \(align\) depth/)
  })

  it('leave a whole take when the camera dies', async () => {
    const { folder } = scratch()
    const ended = Promise.withResolvers<string>()
    const recorder = new Recorder(folder, ended.resolve)
    await recorder.watch(await openRosCamera(roscore.uri, { compressed: true }))
    await recorder.start('take')
    await expect.poll(() => recorder.state.camera.flow.frames, { timeout: 60_000 }).toBeGreaterThan(20)
    await kill(bridge)
    const take = new TakeReader(takePath(folder, await ended.promise))
    expect(take.notes.report.loss).toMatch(new RegExp(`stopped sending.*\\(${take.frames.length} frames\\)`))
    expect(take.frames.at(-1).lag).toBeCloseTo(0.004, 1)
    for await (const { frame } of take.play()) expectSound(frame)
    await expect(firstFrame({})).rejects.toThrow(/No frame came.*Nothing arrived on \/kinect2\/sd/)
  })
})

describe.each(['none', 'bz2', 'lz4'])('a bag that rosbag wrote with compression %s', (compression) => {
  function written(ending = 'close') {
    const path = scratch().at('a.bag')
    execFileSync('/usr/bin/python3', [BRIDGE, path, compression, ending])
    return path
  }
  async function read(path, options = {}) {
    const source = await openFile(path, options)
    const frames = await Array.fromAsync(source.frames)
    return { frames, numbers: frames.map(({ depth }) => depth[0] - 1000), loss: source.loss() }
  }

  it('gives every frame at its own time', async () => {
    const path = written()
    for (const options of [{}, { topics: '/kinect2/sd/points' }]) {
      const { frames, numbers, loss } = await read(path, options)
      expect([numbers, loss]).toEqual([[...Array(30).keys()], null])
      frames.forEach(expectSound)
      expect(frames[29].time).toBeCloseTo(numberedFrame(29).time, 5)
    }
  })

  it('gives what can be read if it was never closed, is cut or has a hole, and says how much', async () => {
    const unclosed = await read(written('crash'))
    expect(unclosed.numbers.length).toBeGreaterThanOrEqual(27)
    expect(unclosed.loss).toMatch(/never closed/)

    const path = written()
    const bytes = readFileSync(path)
    const middle = Math.floor(bytes.length / 2)
    writeFileSync(path, bytes.subarray(0, middle))
    const cut = await read(path)
    expect(cut.numbers.length).toBeGreaterThanOrEqual(8)
    expect(cut.loss).toMatch(new RegExp(`cut short.*\\d+% of it.*Frames read: ${cut.numbers.length}`))

    writeFileSync(path, Buffer.from(bytes).fill(0xee, middle, Math.floor(1.2 * middle)))
    const holed = await read(path)
    holed.frames.forEach((frame) => compression === 'none' || expectSound(frame))
    expect([holed.numbers[0], holed.numbers.at(-1), holed.numbers.length >= 20 && holed.numbers.length < 30]).toEqual([
      0,
      29,
      true,
    ])
    expect(holed.loss).toMatch(/damaged: [6-9]\d% of it could be read/)
  })

  it('meets damage anywhere with frames or a message', async () => {
    const path = written()
    const bytes = readFileSync(path)
    await fc.assert(
      fc.asyncProperty(fc.nat(bytes.length - 1), fc.nat(300), fc.nat(255), async (at, length, value) => {
        writeFileSync(path, Buffer.from(bytes).fill(value, at, Math.min(bytes.length, at + length)))
        const outcome = await read(path).catch((error) => error)
        if (outcome instanceof Error) expect(outcome.name).toBe('InputError')
        else expect(outcome.numbers.length).toBeGreaterThanOrEqual(24)
      }),
      { seed: 1, numRuns: 25 },
    )
  })
})
