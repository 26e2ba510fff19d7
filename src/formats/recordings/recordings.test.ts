import { definitionsOf } from '../ros/definitions.ts'
import { MessageWriter } from '@foxglove/rosmsg2-serialization'
import { McapWriter, TempBuffer } from '@mcap/core'
import { encode } from 'fast-png'
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { expect, it } from 'vitest'
import { INTRINSICS, numberedFrame, offOrange, readAll } from '../../../test/frames.ts'
import { scratch } from '../../../test/scratch.ts'
import { cloudOf } from '../../core/vision/frame.ts'
import { chooseTopics } from '../ros/topics.ts'
import { depthOf } from '../ros/images.ts'
import { cloudFramer } from './clouds.ts'

const { width, height } = INTRINSICS
const colourPng = encode({ width, height, data: numberedFrame(0).rgb, channels: 3 })
const depthPng = (number) => encode({ width, height, data: numberedFrame(number).depth, channels: 1, depth: 16 })

function folderOf(files) {
  const { at } = scratch()
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(at('take', name)), { recursive: true })
    writeFileSync(at('take', name), content)
  }
  return at('take')
}

const MATRIX = '30, 0., 15.5, 0., 3.1e+01, 11.5, 0., 0., 1.'
it.each([
  ['cam_K.txt', '\uFEFF30 0 15.5\r\n0 31 11.5\r\n0 0 1\r\n'],
  [
    'calibration.yml',
    `%YAML:1.0\r\n---\r\ncameraMatrix: !!opencv-matrix\r\n   rows: 3\r\n   cols: 3\r\n   dt: d\r\n   data: [ ${MATRIX} ]\r\n`,
  ],
  [
    'camera_info.yaml',
    'image_width: 64\rimage_height: 48\rcamera_matrix:\r  data: [60, 0, 31.5, 0, 62, 23.5, 0, 0, 1]\r',
  ],
  ['camera_intrinsic.json', '{"intrinsic_matrix": [30, 0, 0, 0, 31, 0, 15.5, 11.5, 1]}'],
  ['intrinsics.json', '{"fx": 30, "fy": 31, "ppx": 15.5, "ppy": 11.5, "depth_scale": 0.001}'],
])('reads pictures with the intrinsics in %s, in order of their numbers', async (name, text) => {
  const pictures = [9, 10].flatMap((n) => [
    [`rgb/f${n}.png`, colourPng],
    [`depth/f${n}.png`, depthPng(n)],
    [`masks/f${n}.png`, ''],
    [`rgb/._f${n}.png`, ''],
  ])
  const { frames, damage } = await readAll(folderOf({ ...Object.fromEntries(pictures), [name]: text }))
  expect(frames).toMatchObject([9, 10].map((number) => ({ ...numberedFrame(number), time: number / 30 })))
  expect(damage).toBeUndefined()
})

it('pairs pictures by their timestamps, scales depth, and counts those left alone', async () => {
  const { frames, damage } = await readAll(
    folderOf({
      'intrinsics.json': '{"fx": 30, "fy": 31, "cx": 15.5, "cy": 11.5, "depth_scale": 5000}',
      'rgb/1305031102.175304.png': colourPng,
      'depth/1305031102.160407.png': depthPng(0),
      'depth/1305031109.160407.png': depthPng(1),
    }),
  )
  expect(frames).toMatchObject([{ time: 1305031102.160407, lag: expect.closeTo(0.0149, 4) }])
  expect(frames[0].depth[0]).toBe(200)
  expect(damage).toBe('1 of 2 depth pictures have no colour picture.')
})

it('reads one pair of pictures with no numbers', async () => {
  const folder = folderOf({ 'color.png': colourPng, 'depth.png': depthPng(0) })
  expect((await readAll(folder, { intrinsics: '30, 31, 15.5, 11.5' })).frames).toHaveLength(1)
})

it('names what is wrong with a folder', async () => {
  const pair = { '1.png': colourPng, '1_depth.png': depthPng(0) }
  const given = { intrinsics: '30,31,15.5,11.5' }
  for (const [files, options, message] of [
    [{ 'notes.txt': '' }, {}, /holds no frames/],
    [pair, {}, /intrinsics are missing/],
    [{ ...pair, 'cam_K.txt': '1 2 3' }, {}, /cam_K.txt: this holds no camera matrix/],
    [{ ...pair, 'camera.yaml': 'a: [' }, {}, /camera.yaml: this calibration cannot be read \(line 1: /],
    [{ ...pair, 'camera.json': '{"fx": "30"}' }, {}, /fx must hold finite numbers/],
    [pair, { intrinsics: '525,525,320,240' }, /not for pictures of 32x24/],
    [{ ...pair, '1_depth.png': colourPng }, given, /not 16-bit grey/],
    [{ ...pair, 'other/1.png': colourPng }, given, /have the same number/],
  ])
    await expect(readAll(folderOf(files), options)).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(message),
    })
})

it('finds the camera of an organised cloud, and makes one for an unorganised cloud', () => {
  const frame = numberedFrame(0)
  const cloud = cloudOf(frame)
  const found = cloudFramer()(cloud, 0)
  expect(found.depth).toEqual(frame.depth)
  for (const [name, value] of Object.entries(INTRINSICS)) expect(found.intrinsics[name]).toBeCloseTo(value, 3)
  const loose = cloudFramer()({ ...cloud, width: width * height, height: 1 }, 0)
  expect(loose.depth.filter(Boolean).length).toBeGreaterThan(0.9 * width * height)
  const behind = { ...cloud, xyz: cloud.xyz.map((value) => -value) }
  expect(() => cloudFramer()(behind, 0)).toThrow(/optical frame/)
})

it.each([true, false])('reads the messages of ROS 2 from MCAP (in chunks: %s)', async (useChunks) => {
  const { depth, rgb } = numberedFrame(0)
  const buffer = new TempBuffer()
  const writer = new McapWriter({ writable: buffer, useChunks })
  await writer.start({ profile: 'ros2', library: 'test' })
  for (const [topic, type, fields] of [
    ['/cam/color/image_raw', 'Image', { encoding: 'rgb8', step: 3 * width, data: rgb }],
    [
      '/cam/aligned_depth_to_color/image_raw',
      'Image',

      { encoding: '16UC1', step: 2 * width, data: new Uint8Array(depth.buffer) },
    ],
    ['/cam/color/camera_info', 'CameraInfo', { k: [30, 0, 15.5, 0, 31, 11.5, 0, 0, 1] }],
  ]) {
    const schemaId = await writer.registerSchema({
      name: `sensor_msgs/msg/${type}`,
      encoding: 'ros2msg',
      data: Buffer.alloc(0),
    })
    const channelId = await writer.registerChannel({ schemaId, topic, messageEncoding: 'cdr', metadata: new Map() })
    const header = { stamp: { sec: 7, nanosec: 5e8 }, frame_id: 'optical' }
    const data = new MessageWriter(definitionsOf(`sensor_msgs/${type}`, true)).writeMessage({
      header,
      width,
      height,
      ...fields,
    })
    await writer.addMessage({ channelId, sequence: 0, logTime: 1n, publishTime: 1n, data })
  }
  await writer.end()
  const path = scratch().at('a.mcap')
  writeFileSync(path, buffer.get())
  const { frames, damage } = await readAll(path)
  expect(frames).toMatchObject([{ time: 7.5, intrinsics: INTRINSICS, depth }])
  expect([offOrange(frames[0].rgb), damage]).toEqual([0, undefined])
  await expect(readAll(path, { topics: '/other' })).rejects.toThrow(/no camera was found under \/other.*\/cam\/color/)
})

it("reads depth that is big-endian and padded, or in image_transport's wrapping", async () => {
  const padded = {
    width: 1,
    height: 2,
    encoding: '16UC1',
    is_bigendian: 1,
    step: 3,
    data: Uint8Array.of(1, 2, 9, 3, 4, 9),
  }
  expect((await depthOf(padded)).pixels).toEqual(Uint16Array.of(258, 772))
  await expect(depthOf({ ...padded, height: 3 })).rejects.toThrow(/6 bytes for 1x3/)
  const data = Buffer.concat([new Uint8Array(Float32Array.of(0, 2000, -1000).buffer), depthPng(0)])
  expect((await depthOf({ format: '16UC1; compressedDepth png', data })).pixels[0]).toBe(1000)
  expect((await depthOf({ format: '32FC1; compressedDepth', data })).pixels[500]).toBe(800)
})

it('chooses topics of one view', () => {
  const typesOf = (names) =>
    new Map(
      names.map((name) => [
        name,
        `sensor_msgs/${/info/.test(name) ? 'CameraInfo' : /points/.test(name) ? 'PointCloud2' : /compressed/.test(name) ? 'CompressedImage' : 'Image'}`,
      ]),
    )
  const each = [
    'camera_info',
    'points',
    ...['color', 'color_rect', 'depth', 'depth_rect', 'ir', 'mono'].flatMap((kind) => [
      `image_${kind}`,
      `image_${kind}/compressed`,
    ]),
  ]
  const kinect = typesOf(['hd', 'qhd', 'sd'].flatMap((size) => each.map((name) => `/kinect2/${size}/${name}`)))
  const of = (folder, end = '') => ({
    colour: `${folder}/image_color_rect${end}`,
    depth: `${folder}/image_depth_rect${end}`,
    info: `${folder}/camera_info`,
  })
  expect(chooseTopics(kinect, {})).toEqual(of('/kinect2/sd'))
  expect(chooseTopics(kinect, { topics: 'kinect2/qhd', compressed: true })).toEqual(of('/kinect2/qhd', '/compressed'))
  expect(chooseTopics(kinect, { topics: '/kinect2/hd/points' })).toEqual({ cloud: '/kinect2/hd/points' })
  const realSense = ['color', 'depth', 'aligned_depth_to_color'].flatMap((stream) =>
    ['camera_info', 'image_raw', 'image_raw/compressed', 'image_raw/compressedDepth'].map(
      (name) => `/camera/${stream}/${name}`,
    ),
  )
  expect(chooseTopics(typesOf(realSense), { compressed: true })).toEqual({
    colour: '/camera/color/image_raw/compressed',
    depth: '/camera/aligned_depth_to_color/image_raw/compressedDepth',
    info: '/camera/aligned_depth_to_color/camera_info',
  })
})
