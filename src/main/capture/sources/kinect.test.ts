import { EventEmitter } from 'node:events'
import { expect, it } from 'vitest'
import { openKinect } from './kinect.ts'

const PIXELS = 512 * 424

/** The package as it is documented: mirrored frames in buffers that it fills again for every frame. */
function fakeKinect({ opens = true } = {}) {
  const frame = {
    color: { buffer: Buffer.alloc(1920 * 1080 * 4) },
    rawDepth: { buffer: Buffer.alloc(2 * PIXELS), horizontalFieldOfView: 70.6, verticalFieldOfView: 60 },
    depthColor: { buffer: Buffer.alloc(4 * PIXELS) },
  }
  const sensor = Object.assign(new EventEmitter(), {
    isOpen: false,
    frameTypes: 0,
    open: () => (sensor.isOpen = opens),
    openMultiSourceReader: ({ frameTypes }) => Boolean((sensor.frameTypes = frameTypes)),
    close: async () => (sensor.isOpen = false),
  })
  function Kinect() {
    return sensor
  }
  Kinect.FrameType = { color: 0x1, infrared: 0x2, depth: 0x8, body: 0x20, rawDepth: 0x400, depthColor: 0x800 }
  const send = (millimetres) => {
    frame.rawDepth.buffer.writeUInt16LE(millimetres, 2 * 512)
    frame.depthColor.buffer.set([millimetres % 256, 2, 3, 255], 4 * 512)
    sensor.emit('multiSourceFrame', frame)
  }
  return { Kinect, sensor, send }
}

it('copies each frame out of the reused buffers, and undoes the mirror', async () => {
  const { Kinect, sensor, send } = fakeKinect()
  const source = openKinect(Kinect)
  const frames = source.frames[Symbol.asyncIterator]()
  send(1025)
  send(1030)
  for (const millimetres of [1025, 1030]) {
    const { depth, rgb, intrinsics, time } = (await frames.next()).value
    expect([depth[1023], depth[512], ...rgb.slice(3 * 1023, 3 * 1024)]).toEqual([
      millimetres,
      0,
      millimetres % 256,
      2,
      3,
    ])
    expect(intrinsics).toMatchObject({
      width: 512,
      height: 424,
      fx: expect.closeTo(361.6, 0),
      fy: expect.closeTo(367.2, 0),
    })
    expect(Math.abs(time - Date.now() / 1000)).toBeLessThan(60)
  }
  expect(sensor.frameTypes).toBe(0xc01)
  await source.close()
  expect([sensor.isOpen, (await frames.next()).done]).toEqual([false, true])
})

it('drops the oldest frames when they are not taken, and counts them', async () => {
  const { Kinect, send } = fakeKinect()
  const source = openKinect(Kinect)
  for (let number = 0; number < 20; number++) send(1000 + number)
  const { depth, skipped } = (await source.frames[Symbol.asyncIterator]().next()).value
  expect([depth[1023], skipped]).toEqual([1005, 5])
})

it('says when there is no sensor, and when it is unplugged', async () => {
  const patience = { first: 0.05, next: 0.05 }
  expect(() => openKinect(fakeKinect({ opens: false }).Kinect)).toThrow(/could not be opened/)
  await expect(Array.fromAsync(openKinect(fakeKinect().Kinect, patience).frames)).rejects.toThrow(
    /No frame came.*USB 3/,
  )
  const { Kinect, send } = fakeKinect()
  const source = openKinect(Kinect, patience)
  send(1000)
  await expect(Array.fromAsync(source.frames)).rejects.toThrow(/stopped sending/)
})

it.skipIf(process.platform === 'win32')('points to ROS where the SDK cannot run', () => {
  expect(() => openKinect()).toThrow(/only on Windows.*kinect2_bridge/)
})
