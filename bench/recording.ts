// Writing a long take of 512x424 frames as fast as it goes, with robot states at 90 Hz. MINUTES sets its length.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { SimulatedCamera } from '../src/core/simulator/camera/camera.ts'
import { showcaseScene } from '../src/core/simulator/sample.ts'
import { TakeReader } from '../src/main/capture/take/reader.ts'
import { sealTake } from '../src/main/capture/take/seal.ts'
import { TakeWriter } from '../src/main/capture/take/writer.ts'
import { processorSeconds } from './timing/processor.ts'

const RATE = 30
const STRETCHES = 6
const minutes = Number(process.env.MINUTES ?? 5)
const count = Math.round(60 * RATE * minutes)

const scene = showcaseScene()
const camera = new SimulatedCamera(scene.table)
const frames = Array.from({ length: 8 }, () => camera.render(scene))
const angles = Array<number>(17).fill(0.5)
const joints = { name: angles.map((_, at) => `joint_${at}`), position: angles, velocity: angles, effort: angles }
const folder = mkdtempSync(join(tmpdir(), 'groundwork-bench-'))
const path = join(folder, 'take.mcap')
try {
  const writer = await TakeWriter.create(path, { kind: 'take', source: 'bench' })
  let started = processorSeconds()
  let peak = 0
  for (let number = 1; number <= count; number++) {
    const time = number / RATE
    for (const before of [0.022, 0.011, 0]) writer.addRobotState({ time: time - before, joints })
    await writer.add({ ...frames[number % frames.length], time })
    peak = Math.max(peak, process.memoryUsage.rss())
    if (number % Math.floor(count / STRETCHES) > 0) continue
    console.log(`to ${(time / 60).toFixed(1)} min: at most ${(peak / 1e6).toFixed(0)} MB resident`)
    peak = 0
  }
  await writer.close(() => null)
  const perFrame = (1000 * (processorSeconds() - started)) / count
  console.log(
    `${perFrame.toFixed(1)} ms of processor a frame, ${(1000 / RATE / perFrame).toFixed(1)} times real time on one core`,
  )
  console.log(`${(writer.bytes / 1e6 / minutes).toFixed(0)} MB a minute`)
  started = processorSeconds()
  sealTake(new TakeReader(path))
  console.log(`indexed in ${(processorSeconds() - started).toFixed(1)} s`)
} finally {
  rmSync(folder, { recursive: true })
}
