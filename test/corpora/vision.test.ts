import { decode } from 'fast-png'
import { execFileSync, spawnSync } from 'node:child_process'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import type { Vec3 } from '../../src/core/scene/scene.ts'
import { findSupports, TABLE } from '../../src/core/scene/support.ts'
import { detect } from '../../src/core/vision/detect.ts'
import { cloudOf } from '../../src/core/vision/frame.ts'
import { readPcd } from '../../src/formats/pcd.ts'
import { GROUNDWORK } from '../e2e/serve.ts'
import { parseLines, scratch } from '../scratch.ts'
import { dataPath, sharedPath } from './shared.ts'

const CLOUDS = readdirSync(dataPath('mosd')).filter((name) => name.endsWith('.pcd'))
const groundwork = (...words: string[]) =>
  spawnSync(process.execPath, [GROUNDWORK, 'detect', ...words], { encoding: 'utf8' })

function score(folder: string) {
  const scores = execFileSync(process.execPath, [
    sharedPath('tools/score-objects.mjs'),
    dataPath('mosd'),
    folder,
  ]).toString()
  console.log(scores)
  return JSON.parse(scores)
}

function detectIn(colour: string, depth: string, [fx, fy, cx, cy]: number[]) {
  const [rgb, { width, height, data }] = [colour, depth].map((file) => decode(readFileSync(dataPath('rgbd', file))))
  const cloud = cloudOf({
    intrinsics: { width, height, fx, fy, cx, cy },
    depth: data as Uint16Array,
    rgb: rgb.data as Uint8Array,
  })
  const { scene, labels } = detect(cloud)
  return { scene, at: (x: number, y: number) => scene.objects[labels[y * width + x] - 1] }
}

test('groundwork detect segments mOSD', () => {
  const files = CLOUDS.map((name) => dataPath('mosd', name))
  const labels = scratch().at('labels')
  const { status, stdout } = groundwork(...files, '--labels', labels)
  expect(status).toBe(0)
  expect(parseLines(stdout).map(({ file }) => file)).toEqual(files)
  const { f, found } = score(labels)
  expect(f).toBeGreaterThan(97)
  expect(found).toBeGreaterThan(90)
})

test('groundwork detect gives the same lines, in order, when there are clouds enough for several threads', () => {
  const [good, other] = CLOUDS.map((name) => dataPath('mosd', name))
  const few = [good, scratch().at('missing.pcd'), other]
  const [once, often] = [groundwork(...few), groundwork(...Array(14).fill(few).flat())]
  expect([often.status, often.stdout, often.stderr]).toEqual([1, once.stdout.repeat(14), once.stderr.repeat(14)])
})

test('groundwork detect names a bad cloud and goes on, and will not write two clouds to one file', () => {
  const { at, file } = scratch()
  const good = dataPath('mosd/test0.pcd')
  writeFileSync(at('test0.pcd'), readFileSync(good).subarray(0, 50_000))
  const bare = file('bare.pcd', 'FIELDS x y z\nSIZE 4 4 4\nTYPE F F F\nPOINTS 0\nDATA ascii\n')
  const { status, stdout, stderr } = groundwork(at('test0.pcd'), bare, good)
  expect([status, parseLines(stdout).length]).toEqual([1, 1])
  expect(stderr).toMatch(/^error: .*test0.pcd: it is cut short.*\nerror: .*bare.pcd: no table.*\n$/)
  expect(groundwork(at('test0.pcd'), good, '--labels', at('labels')).stderr).toMatch(/would both write test0.u16/)
})

test.each([
  ['unorganised', { width: 640 * 480, height: 1 }],
  ['without colour', { rgb: undefined }],
])('segments mOSD %s', async (_, change) => {
  const { at, folder } = scratch()
  for (const name of CLOUDS) {
    const { labels } = detect({ ...(await readPcd(dataPath('mosd', name))), ...change })
    writeFileSync(at(name.replace('.pcd', '.u16')), labels)
  }
  expect(score(folder).f).toBeGreaterThan(93.5)
})

test.each([
  ['test0', 0],
  ['test18', 1],
  ['test31', 1],
  ['test40', 1],
])('in %s, finds %d object on another', async (name, stacked) => {
  const { scene } = detect(await readPcd(dataPath('mosd', `${name}.pcd`)))
  expect(findSupports(scene).filter((support) => support !== TABLE)).toHaveLength(stacked)
})

const movingCamera = (frame: number) =>
  detectIn(
    `moving-camera/table_1/table_1_${frame}.png`,
    `moving-camera/table_1/table_1_${frame}_depth.png`,
    [570.3, 570.3, 319, 239],
  )

test('on a cluttered desk, tells apart the cap, mug, bowl and box, and leaves out the wall', () => {
  const { at } = movingCamera(47)
  const things = [at(150, 185), at(200, 260), at(350, 300), at(385, 140), at(450, 235)]
  expect(new Set(things.filter(Boolean)).size).toBe(5)
  expect(at(350, 338)).toBe(things[2])
  expect([at(280, 150), at(300, 400)]).toEqual([undefined, undefined])
})

test('measures the red cap as 10 cm tall, wherever the camera moves', () => {
  const isRed = ([red, green, blue]: Vec3) => red > 100 && green + blue < 50
  for (let frame = 44; frame < 80; frame++) {
    const red = movingCamera(frame).scene.objects.filter(({ rgb }) => isRed(rgb!))
    // Its peak meets it at a crease, and may be an object of its own.
    expect(red.length).toBeLessThan(3)
    expect(Math.abs(Math.max(...red.map(({ size }) => size[2])) - 0.1)).toBeLessThan(0.02)
  }
})

test('leaves out the hand and sleeve that hold a mug', () => {
  const [fx, , cx, , fy, cy] = readFileSync(dataPath('rgbd/cup-in-hand/cam_K.txt'), 'utf8')
    .trim()
    .split(/\s+/)
    .map(Number)
  const { at } = detectIn('cup-in-hand/rgb/frame_00065.png', 'cup-in-hand/depth/frame_00065.png', [fx, fy, cx, cy])
  expect([at(100, 350), at(320, 470), at(480, 60)]).toEqual([undefined, undefined, undefined])
  const [red, green] = at(520, 480).rgb!
  expect(red).toBeGreaterThan(1.5 * green)
})
