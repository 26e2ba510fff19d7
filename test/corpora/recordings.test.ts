import { decode, encode } from 'fast-png'
import { readFileSync, writeFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { parse } from 'yaml'
import { importRecording, processTake } from '../../src/main/capture/intake.ts'
import { takePath } from '../../src/main/capture/take/files.ts'
import { TakeReader } from '../../src/main/capture/take/reader.ts'
import { readData } from '../../src/main/read-data.ts'
import { readAll } from '../frames.ts'
import { scratch } from '../scratch.ts'
import { dataPath } from './shared.ts'

async function ingested(path: string, options = {}) {
  const project = scratch().at('project')
  const progress = () => {}
  const { take } = await importRecording(project, path, options, progress)
  await processTake(project, take.id, { progress })
  const frames = (await Array.fromAsync(new TakeReader(takePath(project, take.id)).play())).map(({ frame }) => frame)
  return { take, frames, examples: await readData(project) }
}

const pixelsOf = (...parts: string[]) => decode(readFileSync(dataPath('rgbd', ...parts))).data
const isSame = (a, b) => a.length === b.length && a.every((value, at) => value === b[at])

it("finds the camera and the can in the bag's one cloud, and says when the bag is cut", async () => {
  const path = dataPath('rgbd/bag/perception_tutorial.bag')
  const { take, frames, examples } = await ingested(path)
  expect(take).toMatchObject({ loss: null, flow: { frames: 1 } })
  expect(frames[0].intrinsics).toMatchObject({
    width: 640,
    height: 480,
    fx: expect.closeTo(525, 0),
    cy: expect.closeTo(239.5, 0),
  })
  const isCan = ({ size: [x, y, z] }) => Math.max(x, y) < 0.09 && z > 0.11 && z < 0.17
  expect(examples[0].scene.objects.filter(isCan)).toHaveLength(1)

  const cut = scratch().at('cut.bag')
  const bytes = readFileSync(path)
  writeFileSync(cut, bytes.subarray(0, -100))
  expect((await ingested(cut)).take.loss).toMatch(/cut short.*99% of it.*Frames read: 1/)
  writeFileSync(cut, bytes.subarray(0, 800_000))
  await expect(ingested(cut)).rejects.toThrow(/cut.bag: .*cut short.*0% of it/)
})

it('stores the moving camera with exact depth and faithful colour', async () => {
  const { frames, examples } = await ingested(dataPath('rgbd/moving-camera'), { intrinsics: '570.3,570.3,319,239' })
  expect(frames).toHaveLength(36)
  for (const at of [0, 20, 35]) {
    const name = `moving-camera/table_1/table_1_${44 + at}`
    expect(isSame(frames[at].depth, pixelsOf(`${name}_depth.png`))).toBe(true)
    const rgb = pixelsOf(`${name}.png`)
    expect(
      frames[at].rgb.reduce((sum, value, index) => sum + Math.abs(value - rgb[index]), 0) / rgb.length,
    ).toBeLessThan(3)
  }
  expect(examples[0].scene.objects.length).toBeGreaterThan(3)
})

it('reads the cup in hand with its own camera matrix, and sees the red cup', async () => {
  const { frames, examples } = await ingested(dataPath('rgbd/cup-in-hand'))
  expect(frames).toHaveLength(12)
  expect(frames[0].intrinsics).toMatchObject({ width: 1280, fx: expect.closeTo(913.05), cy: expect.closeTo(373.05) })
  expect(isSame(frames[11].depth, pixelsOf('cup-in-hand/depth/frame_00069.png'))).toBe(true)
  expect(examples[0].scene.objects.some(({ rgb: [red, green] }) => red > 1.3 * green)).toBe(true)
})

it.each(['011853345247', '016873351047'])("uses kinect2_bridge's calibration of sensor %s", async (serial) => {
  const intrinsics = dataPath('rgbd/kinect2-calibration', serial)
  const file = (name) =>
    parse(readFileSync(`${intrinsics}/calib_${name}.yaml`, 'utf8').slice(10), { logLevel: 'error' })
  const [colour, ir, pose] = ['color', 'ir', 'pose'].map(file)
  async function frameOf([width, height], depthSize) {
    const { folder, at } = scratch()
    // Red and green tell where in the colour picture a pixel is.
    const data = Uint8Array.from(
      { length: 3 * width * height },
      (_, at) => [(at / 3) % width, at / 3 / width, 0][at % 3] / 8,
    )
    writeFileSync(at('0_color.png'), encode({ width, height, data, channels: 3 }))
    const depth = new Uint16Array(depthSize[0] * depthSize[1]).fill(1000)
    writeFileSync(
      at('0_depth.png'),
      encode({ width: depthSize[0], height: depthSize[1], data: depth, channels: 1, depth: 16 }),
    )
    return (await readAll(folder, { intrinsics })).frames[0]
  }
  expect((await frameOf([512, 424], [512, 424])).intrinsics.fx).toBe(ir.cameraMatrix.data[0])
  expect((await frameOf([960, 540], [960, 540])).intrinsics.fx).toBe(colour.cameraMatrix.data[0] / 2)

  // The file's own fundamental matrix, which the product does not read, puts each pixel's colour on a line.
  const raw = await frameOf([1920, 1080], [512, 424])
  for (const [x, y] of [
    [256, 212],
    [200, 250],
    [320, 230],
  ]) {
    const at = 512 * y + x
    const [a, b, c] = [0, 3, 6]
      .map((row) => pose.fundamental.data.slice(row, row + 3))
      .map(([p, q, r]) => p * x + q * y + r)
    expect(
      Math.abs(a * (8 * raw.rgb[3 * at] + 4) + b * (8 * raw.rgb[3 * at + 1] + 4) + c) / Math.hypot(a, b),
    ).toBeLessThan(8)
    expect(raw.depth[at]).toBe(Math.round(1000 + file('depth').depthShift))
  }
})
