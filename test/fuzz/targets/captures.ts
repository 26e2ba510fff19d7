import { Transformer } from '@napi-rs/image'
import { encode } from 'fast-png'
import { compressFrameSync } from 'lz4-napi'
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { crc32, deflateSync, zstdCompressSync } from 'node:zlib'
import { pick, randomBelow, type Random } from '../../../src/core/random.ts'
import { detect } from '../../../src/core/vision/detect.ts'
import { cloudOf } from '../../../src/core/vision/frame.ts'
import { inflateLzf } from '../../../src/formats/lzf.ts'
import { readPcd } from '../../../src/formats/pcd.ts'
import { encodeJpeg } from '../../../src/formats/pictures.ts'
import { readRecording } from '../../../src/formats/recordings/index.ts'
import type { SensedFrame } from '../../../src/formats/recordings/recording.ts'
import { definitionOf } from '../../../src/formats/ros/definitions.ts'
import { openToPlay, TakeReader } from '../../../src/main/capture/take/reader.ts'
import { sealTake } from '../../../src/main/capture/take/seal.ts'
import { TakeWriter } from '../../../src/main/capture/take/writer.ts'
import { INTRINSICS, numberedFrame } from '../../frames.ts'
import { bagOf, bagOfChunk, encoded, mcapOf, uint32, type Logged } from '../logs.ts'
import { mutateBytes, mutateFile, mutateJson, mutateJsonFile, mutateOneOf, mutateText } from '../mutate.ts'
import { assertFinite, type Target } from '../target.ts'

const { width, height, fx, fy, cx, cy } = INTRINSICS
const frame = numberedFrame(0)
const { xyz } = cloudOf(frame)
const colourPng = encode({ width, height, data: frame.rgb, channels: 3 })
const depthPng = encode({ width, height, data: frame.depth, channels: 1, depth: 16 })
const jpeg = await encodeJpeg({ width, height, pixels: frame.rgb }, 90)
const bytesOf = ({ buffer }: Float32Array | Uint16Array) => new Uint8Array(buffer)

function checkFrame({ time, intrinsics, depth, rgb }: SensedFrame) {
  assertFinite({ time, intrinsics })
  assert.ok(intrinsics.fx > 0 && intrinsics.fy > 0 && depth.length > 0, 'The camera sees nothing.')
  assert.deepEqual([depth.length, rgb.length / 3], Array(2).fill(intrinsics.width * intrinsics.height))
}

async function readFrames(path: string) {
  const recording = await readRecording(path)
  let count = 0
  for await (const decode of recording.frames) {
    checkFrame(await decode())
    count++
  }
  assertFinite({ progress: count && recording.progress() })
  assert.doesNotMatch(recording.damage() ?? '', /NaN|-\d/)
}

/** LZF with no references back. */
const literals = (bytes: Uint8Array) =>
  Buffer.concat(
    Array.from({ length: bytes.length / 32 }, (_, run) =>
      Uint8Array.of(31, ...bytes.subarray(32 * run, 32 * run + 32)),
    ),
  )

export function pcd(): Target {
  const points = Array.from({ length: width * height }, (_, at) => [...xyz.subarray(3 * at, 3 * at + 3), 1e-38])
  const packed = literals(
    bytesOf(Float32Array.from([0, 1, 2, 3].flatMap((field) => points.map((point) => point[field])))),
  )
  const bodies = {
    ascii: points.map((point) => point.join(' ')).join('\n'),
    binary: bytesOf(Float32Array.from(points.flat())),
    binary_compressed: Buffer.concat([uint32(packed.length, 16 * points.length), packed]),
  }
  const header = (encoding: string, columns = width, rows = height) =>
    `VERSION 0.7\nFIELDS x y z rgb\nSIZE 4 4 4 4\nTYPE F F F F\nCOUNT 1 1 1 1\nWIDTH ${columns}\nHEIGHT ${rows}\nVIEWPOINT 0 0 0 1 0 0 0\nDATA ${encoding}\n`
  const file = (...parts: (string | Uint8Array)[]) => ({
    'in.pcd': Buffer.concat(parts.map((part) => Buffer.from(part))),
  })
  return {
    sound: file(header('binary_compressed'), bodies.binary_compressed),
    damage(random) {
      const [encoding, body] = pick(random, Object.entries(bodies))
      return file(...Object.values(mutateOneOf(random, { header: header(encoding), body })))
    },
    extremes: {
      'no points': () => file(header('binary', 0, 4e9)),
      'only line breaks': () => file(header('ascii'), '\n'.repeat(1e7)),
      'one row': () => file(header('binary', width * height, 1), bodies.binary),
      'one column': () => file(header('binary', 1, width * height), bodies.binary),
      'one place': () => file(header('ascii'), '0.1 0.1 1 0\n'.repeat(width * height)),
      'far points': () => file(header('binary'), bytesOf(Float32Array.from(points.flat(), (value) => value * 1e30))),
      'near points': () => file(header('binary'), bytesOf(Float32Array.from(points.flat(), (value) => value * 1e-30))),
    },
    async read() {
      await readFrames('in.pcd')
      try {
        assertFinite(detect(await readPcd('in.pcd')).scene)
      } catch (error) {
        if (error.name !== 'InputError') throw error
      }
    },
  }
}

export function lzf(): Target {
  const sound = Uint8Array.of(2, 1, 2, 3, 0x20, 2, 0xe0, 200, 0, 0, 9)
  return {
    sound: { in: sound },
    damage: (random) => ({ in: mutateBytes(random, sound) }),
    read: () => assert.equal(inflateLzf(readFileSync('in'), 216)?.length ?? 216, 216),
  }
}

const CAMERA = { fx, fy, cx, cy, width, height, depth_scale: 1000 }
const PAIR = { 'take/1.png': colourPng, 'take/1_depth.png': depthPng, 'take/camera.json': JSON.stringify(CAMERA) }

/** A sound PNG of one colour, at one bit a pixel. */
function plainPng(side: number) {
  const big = (value: number) => uint32(value).reverse()
  const chunk = (name: string, data: Uint8Array) => {
    const body = Buffer.concat([Buffer.from(name), data])
    return Buffer.concat([big(data.length), body, big(crc32(body))])
  }
  return Buffer.concat([
    colourPng.subarray(0, 8),
    chunk('IHDR', Buffer.concat([big(side), big(side), Uint8Array.of(1, 0, 0, 0, 0)])),
    chunk('IDAT', deflateSync(Buffer.alloc(side * (1 + side / 8)), { level: 1 })),
    chunk('IEND', Buffer.alloc(0)),
  ])
}

export async function pictures(): Promise<Target> {
  const [colourTiff, depthTiff] = await Promise.all([colourPng, depthPng].map((png) => new Transformer(png).tiff()))
  return {
    sound: PAIR,
    damage: (random) => ({
      ...PAIR,
      ...mutateOneOf(random, {
        'take/1.png': pick(random, [colourPng, jpeg, colourTiff]),
        'take/1_depth.png': pick(random, [depthPng, depthTiff]),
      }),
    }),
    extremes: {
      'a large plain picture': () => ({ ...PAIR, 'take/1.png': plainPng(22_000) }),
      'a drawing in place of a picture': () => ({
        ...PAIR,
        'take/1.png': '<svg xmlns="http://www.w3.org/2000/svg" width="40000" height="30000"/>',
      }),
      'a name of many digits': () => ({ ...PAIR, [`take/${'9'.repeat(240)}.png`]: colourPng }),
    },
    read: () => readFrames('take'),
  }
}

export function calibration(): Target {
  const matrix = (name: string, data: number[]) =>
    `${name}: !!opencv-matrix\n   rows: 3\n   data: [ ${data.join(', ')} ]\n`
  const lens = `%YAML:1.0\n${matrix('cameraMatrix', [fx, 0, cx, 0, fy, cy, 0, 0, 1])}${matrix('distortionCoefficients', [0.1, 0, 0, 0, 0])}`
  const { 'take/camera.json': _, ...pair } = PAIR
  const kinect = {
    'take/calib_color.yaml': lens,
    'take/calib_ir.yaml': lens,
    'take/calib_pose.yaml': matrix('rotation', [1, 0, 0, 0, 1, 0, 0, 0, 1]) + matrix('translation', [0.05, 0, 0]),
    'take/calib_depth.yaml': 'depthShift: -20\n',
  }
  const beside = (text: string | Uint8Array) => ({ ...pair, 'take/camera.yaml': text })
  return {
    sound: { ...pair, ...kinect },
    damage: (random) =>
      pick(random, [
        () => ({ ...pair, ...mutateOneOf(random, kinect) }),
        () => beside(mutateFile(random, pick(random, [lens, `${fx} 0 ${cx}\n0 ${fy} ${cy}\n0 0 1\n`]))),
        () => beside(mutateJsonFile(random, CAMERA)),
      ])(),
    extremes: {
      'aliases that multiply': () =>
        beside(
          `a0: &a0 [1]\n${Array.from({ length: 40 }, (_, at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]\n`).join('')}`,
        ),
      'an alias of itself': () => beside('K: &k\n  data: *k\n'),
      'many keys': () => beside(Array.from({ length: 2e5 }, (_, at) => `k${at}: 1\n`).join('')),
    },
    read: () => readFrames('take'),
  }
}

const header = { seq: 0, stamp: { sec: 1, nsec: 0 }, frame_id: 'eye' }
const raw = (encoding: string, data: Uint8Array) => ({
  header,
  width,
  height,
  encoding,
  is_bigendian: 0,
  step: data.length / height,
  data,
})
const info = {
  header,
  width,
  height,
  roi: {},
  distortion_model: '',
  D: [],
  K: [fx, 0, cx, 0, fy, cy, 0, 0, 1],
  R: Array(9).fill(0),
  P: Array(12).fill(0),
}
const axes = ['x', 'y', 'z', 'rgb'].map((name, at) => ({ name, offset: 4 * (at % 3), datatype: 7, count: 1 }))
const wrapped = Buffer.concat([bytesOf(Float32Array.of(0, 2000, -1000)), depthPng])
/** Each camera's topics, with their types and messages. */
const CAMERAS: [string, string, object][][] = [
  [
    ['/camera_info', 'CameraInfo', info],
    ['/color', 'Image', raw('rgb8', frame.rgb)],
    ['/depth', 'Image', raw('16UC1', bytesOf(frame.depth))],
  ],
  [
    ['/camera_info', 'CameraInfo', info],
    ['/color/compressed', 'CompressedImage', { header, format: 'jpeg', data: jpeg }],
    ['/depth/compressedDepth', 'CompressedImage', { header, format: '32FC1; compressedDepth', data: wrapped }],
  ],
  [
    [
      '/points',
      'PointCloud2',
      { header, width, height, fields: axes, point_step: 12, row_step: 12 * width, data: bytesOf(xyz) },
    ],
  ],
]

function logged([topic, name, message]: [string, string, object]): Logged {
  const [type, definition] = [`sensor_msgs/${name}`, definitionOf(`sensor_msgs/${name}`)]
  return { topic, type, definition, data: encoded(definition, message) }
}

/** One message is damaged in its fields, its bytes or its definition, inside a sound file. */
function withOneDamaged(random: Random, camera: [string, string, object][]): Logged[] {
  const messages = camera.map(logged)
  const at = randomBelow(random, camera.length)
  const odd = messages[at]
  try {
    if (random() < 0.6) odd.data = encoded(odd.definition, mutateJson(random, camera[at][2]))
    else if (random() < 0.5) odd.definition = mutateText(random, odd.definition)
    else odd.data = mutateBytes(random, odd.data)
  } catch {
    odd.data = mutateBytes(random, odd.data)
  }
  return messages
}

async function logOf(
  write: (messages: Logged[], isCompressed: boolean) => Uint8Array | Promise<Uint8Array>,
): Promise<Target> {
  const [cloud] = CAMERAS[2].map(logged)
  const defined = (definition: string) => async () => ({ in: await write([{ ...cloud, definition }], false) })
  return {
    sound: { in: await write(CAMERAS[0].map(logged), true) },
    async damage(random) {
      const [camera, isCompressed] = [pick(random, CAMERAS), random() < 0.5]
      if (random() < 0.6) return { in: await write(withOneDamaged(random, camera), isCompressed) }
      return { in: mutateBytes(random, await write(camera.map(logged), isCompressed)) }
    },
    extremes: {
      'a type that holds itself': defined(`a/B b\n${'='.repeat(80)}\nMSG: a/B\na/B b`),
      'endless empty fields': defined(`a/B[4000000000] b\n${'='.repeat(80)}\nMSG: a/B\nint8 NONE=0`),
      'a cloud of points with no bytes': async () => ({
        in: await write(
          [
            logged([
              '/points',
              'PointCloud2',
              { ...CAMERAS[2][0][2], width: 4e9, height: 4e9, point_step: 0, row_step: 0 },
            ]),
          ],
          false,
        ),
      }),
      'many topics': async () => ({
        in: await write(
          Array.from({ length: 2e4 }, (_, at) => ({
            topic: `/${at}`,
            type: 'std_msgs/Empty',
            definition: '',
            data: Buffer.alloc(0),
          })),
          false,
        ),
      }),
    },
    read: () => readFrames('in'),
  }
}

export const mcap = () => logOf(mcapOf)

export async function bag(): Promise<Target> {
  const target = await logOf(bagOf)
  /** A frame of 3 GB of zeros, made by repeating its one block. */
  function lz4Bomb() {
    const one = compressFrameSync(Buffer.alloc(4 << 20))
    return Buffer.concat([one.subarray(0, 7), ...Array(750).fill(one.subarray(7, -4)), uint32(0)])
  }
  const extremes = {
    'an LZ4 bomb': () => ({ in: bagOfChunk('lz4', 1000, lz4Bomb()) }),
    'a Zstandard bomb': () => ({
      in: bagOfChunk('zstd', 1000, Buffer.concat(Array(750).fill(zstdCompressSync(Buffer.alloc(4 << 20))))),
    }),
    'only chunk marks': () => ({
      in: Buffer.concat([bagOfChunk('none', 9, Buffer.alloc(0)), Buffer.from('compression='.repeat(2e5))]),
    }),
    'an unknown compression': () => ({ in: bagOfChunk('constructor', 9, Buffer.alloc(9)) }),
  }
  return { ...target, extremes: { ...target.extremes, ...extremes } }
}

export async function take(): Promise<Target> {
  const writer = await TakeWriter.create('sound.mcap', { kind: 'take', source: 'test' })
  const table = { fromCamera: [1, 0, 0, 0, 0, -1, 0, 0, 0, 0, -1, 1], extent: [0.5, 0.5] }
  const gripper = { position: [1, 2, 3], closed: true, arm: [{ from: [1, 2, 3], to: [4, 5, 6], radius: 7 }] }
  for (const each of [0, 1, 2].map(numberedFrame)) {
    writer.addRobotState({ time: each.time - 0.001, atTable: { table, gripper } })
    await writer.add(each)
  }
  await writer.close(() => null)
  const unsealed = readFileSync('sound.mcap')
  sealTake(new TakeReader('sound.mcap'))
  const sealed = readFileSync('sound.mcap')
  // Most of the file is the definitions at its front, so the frames get damage of their own.
  const framesAt = new TakeReader('sound.mcap').frames[0].chunk.start
  return {
    sound: { in: sealed },
    damage(random) {
      const [file, from] = [pick(random, [unsealed, sealed]), pick(random, [0, framesAt])]
      return { in: Buffer.concat([file.subarray(0, from), mutateBytes(random, file.subarray(from))]) }
    },
    async read() {
      sealTake(new TakeReader('in'))
      const reader = new TakeReader('in')
      for await (const played of reader.play()) checkFrame(played.frame)
      const player = await openToPlay('in')
      for (const time of [0, Infinity]) checkFrame(await player.frameAt(time).decode())
    },
  }
}
