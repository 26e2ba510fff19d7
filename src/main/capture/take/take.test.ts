import { McapIndexedReader, TempBuffer } from '@mcap/core'
import * as fc from 'fast-check'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { expect, it } from 'vitest'
import { numberedFrame, offOrange, readAll } from '../../../../test/frames.ts'
import { scratch } from '../../../../test/scratch.ts'
import { zstd } from '../../../formats/recordings/decompress.ts'
import { Recorder } from '../recorder.ts'
import { onRobotState, reportRobotState } from '../robot-state.ts'
import { FrameQueue, now } from '../source.ts'
import { claimPath, isBeingWritten } from './claim.ts'
import { takePath } from './files.ts'
import { openToPlay, TakeReader } from './reader.ts'
import { sealTake } from './seal.ts'
import { TakeWriter } from './writer.ts'

const TABLE = { fromCamera: [1, 0, 0, 0, 0, -1, 0, 0, 0, 0, -1, 1], extent: [0.5, 0.5] }
const gripperAt = (number) => ({
  position: [number, 2, 3],
  closed: number > 1,
  yaw: 0.5,
  arm: [{ from: [1, 2, 3], to: [4, 5, 6], radius: 7 }],
})

async function written(numbers) {
  const path = scratch().at('take.mcap')
  const writer = await TakeWriter.create(path, { kind: 'take', source: 'test' })
  for (const number of numbers) {
    const frame = { ...numberedFrame(number), lag: 0.004 }
    writer.addRobotState({
      time: frame.time - 0.001,
      joints: { name: ['left_s0'], position: [0.25], velocity: [0], effort: [1] },
      endpoint: { limb: 'left', position: [1, 2, 3], orientation: [0, 0, 0, 1] },
      fingers: { limb: 'left', opening: 1, force: 0 },
      atTable: { table: TABLE, gripper: gripperAt(number) },
    })
    await writer.add(frame)
  }
  expect(isBeingWritten(path)).toBe(true)
  await writer.close(() => null)
  expect(existsSync(claimPath(path))).toBe(false)
  return path
}

/** As another program would read it: through the summary, with every checksum checked. */
async function countsByTopic(path) {
  const reader = await McapIndexedReader.Initialize({
    readable: new TempBuffer(readFileSync(path)),
    decompressHandlers: { zstd },
  })
  const counts = {}
  for await (const { channelId } of reader.readMessages({ validateCrcs: true })) {
    const { topic } = reader.channelsById.get(channelId)
    counts[topic] = (counts[topic] ?? 0) + 1
  }
  expect(Number(reader.statistics.messageCount)).toBe(Object.values(counts).reduce((sum, count) => sum + count))
  expect((await Array.fromAsync(reader.readMetadata({ name: 'report' }))).length).toBe(1)
  return counts
}

it('gives back exact depth, true times and the gripper, and is a standard file', async () => {
  const numbers = [0, 1, 2, 3, 4, 7]
  const path = await written([...numbers, 6])
  const report = sealTake(new TakeReader(path))
  expect(report).toMatchObject({ loss: null, flow: { frames: 6, dropped: 2, lag: expect.closeTo(0.004, 6) } })
  const take = new TakeReader(path)
  expect(take.notes).toMatchObject({ table: TABLE, report })
  const played = await Array.fromAsync(take.play())
  const expected = numbers
    .map(numberedFrame)
    .map(({ time, depth, intrinsics }) => ({ time: expect.closeTo(time, 6), depth, intrinsics }))
  expect(played).toMatchObject(
    numbers.map((number, at) => ({ frame: expected[at], gripper: { ...gripperAt(number), yaw: expect.closeTo(0.5) } })),
  )
  expect(offOrange(played[0].frame.rgb)).toBeLessThan(4)
  expect(Object.values(await countsByTopic(path))).toEqual(Array(9).fill(6))
  expect((await readAll(path)).frames).toMatchObject(expected)
})

it('recovers every whole frame, wherever the file is cut and whatever follows the cut', async () => {
  const path = await written([0, 1, 2, 3])
  const { frames } = new TakeReader(path)
  const bytes = readFileSync(path)
  await fc.assert(
    fc.asyncProperty(
      fc.integer({ min: frames[0].chunk.start, max: frames[3].end }),
      fc.boolean(),
      async (length, isPadded) => {
        const padding = frames.some(({ end }) => length >= end - 8 && length < end) || !isPadded ? 0 : 5000
        writeFileSync(path, Buffer.concat([bytes.subarray(0, length), Buffer.alloc(padding)]))
        const whole = frames.filter(({ end }) => end <= length).length
        const report = sealTake(new TakeReader(path))
        if (whole === 0) return void expect(report).toBeUndefined()
        expect(report.loss).toMatch(new RegExp(`\\(${whole} frames?\\)`))
        expect((await countsByTopic(path))['/camera/depth_registered/image_rect']).toBe(whole)
        expect(sealTake(new TakeReader(path))).toEqual(report)
      },
    ),
    { seed: 1, numRuns: 150 },
  )
})

it('finds the same frame by the summary as by walking, and reads none of the frames before it', async () => {
  const path = await written([0, 1, 2, 5, 6])
  const unsealed = await openToPlay(path)
  const walked = new TakeReader(path)
  sealTake(walked)
  const sealed = await openToPlay(path)
  for (const time of walked.frames.flatMap((frame) => [-1, -0.0005, 0, 0.002, 1].map((lag) => frame.time + lag)))
    for (const player of [unsealed, sealed]) expect(player.frameAt(time).time).toBe(walked.frameAt(time).time)

  const [, second, third, , last] = walked.frames
  writeFileSync(path, readFileSync(path).fill(0, second.chunk.start, third.end))
  const damaged = await openToPlay(path)
  expect((await damaged.frameAt(last.time).decode()).depth).toEqual(numberedFrame(6).depth)
  expect(() => damaged.frameAt(third.time)).toThrow(/this frame is damaged/)
})

it('plays around a damaged frame', async () => {
  const path = await written([0, 1, 2])
  sealTake(new TakeReader(path))
  const { start } = new TakeReader(path).frames[1].chunk
  writeFileSync(path, readFileSync(path).fill(7, start + 100, start + 200))
  expect((await Array.fromAsync(new TakeReader(path).play())).map(({ frame }) => frame.depth[0])).toEqual([1000, 1002])
  expect((await readAll(path)).damage).toMatch(/damaged: \d+% of it could be read/)

  const broken = readFileSync(path).fill(0, start, start + 9)
  writeFileSync(path, broken)
  expect(sealTake(new TakeReader(path)).loss).toMatch(/damaged.*\(1 frame\)/)
  expect(readFileSync(path).equals(broken)).toBe(true)
})

it("keeps a take when the camera is lost, with the robot's states on the camera's clock", async () => {
  const { folder } = scratch()
  const ended = Promise.withResolvers()
  const [queue, recorder] = [new FrameQueue(), new Recorder(folder, ended.resolve)]
  const heard = Promise.withResolvers()
  onRobotState((state) => heard.resolve(recorder.addRobotState(state)))
  const behind = 3600
  const send = (number) => queue.push(async () => ({ ...numberedFrame(number), time: now() - behind + number / 1000 }))
  send(0)
  await recorder.watch({ name: 'test', frames: queue.frames(() => 'Check it.', { first: 3, next: 3 }), close() {} })
  await recorder.start('take')
  reportRobotState({ time: now(), atTable: { table: TABLE, gripper: gripperAt(5) } })
  await heard.promise
  for (const number of [1, 2, 3]) send(number)
  const take = new TakeReader(takePath(folder, await ended.promise))
  expect(take.notes.report.loss).toMatch(/stopped sending frames. Check it. .*\(3 frames\)/)
  expect((await take.play().next()).value.gripper.position).toEqual([5, 2, 3])
  await setTimeout()
  expect(recorder.state).toEqual({ camera: null, take: null, problem: take.notes.report.loss })
})
