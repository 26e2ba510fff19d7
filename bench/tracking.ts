// Ten objects under a sweeping arm, at 30 Hz, beside PCL's particle filter on the same frames. One thread each.
// Our time is all of `push`, detection included. PCL is given true first labels and thinned clouds with no table, untimed.
// Usage: node bench/tracking.ts [SEED]
import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { seededRandom, shuffled } from '../src/core/random.ts'
import type { Scene, Vec3 } from '../src/core/scene/scene.ts'
import { SimulatedCamera } from '../src/core/simulator/camera/camera.ts'
import type { RgbdFrame } from '../src/core/vision/frame.ts'
import { pointIn } from '../src/core/vision/tracking/following/appearance.ts'
import { TakeProcessor } from '../src/core/vision/tracking/processor.ts'
import { gapBetween, minus } from '../src/core/vision/vectors.ts'
import { timed } from './timing/processor.ts'

const PCL = join(import.meta.dirname, '../.peers/pcl')
const OBJECTS = 10
const FRAMES = 90
const RATE = 30
const SHAPES = ['cube', 'prism', 'ball', 'cylinder', 'cube']
/** Fewer colours than objects, so that there are look-alikes. */
const COLOURS: Vec3[] = [
  [220, 45, 40],
  [50, 175, 70],
  [40, 85, 220],
  [240, 240, 240],
]

const seed = Number(process.argv[2] ?? 1)
const spots = shuffled(seededRandom(seed), [...Array(12).keys()])

/** The first `moving` objects circle and bob, at up to 0.25 m/s. */
function sceneAt(time: number, moving: number): Scene {
  const objects = spots.slice(0, OBJECTS).map((spot, index) => {
    const angle = index < moving ? (5 + index / 5) * Math.max(0, time - 0.1) : 0
    const position: Vec3 = [
      0.06 + 0.16 * Math.floor(spot / 4) + 0.03 * (1 - Math.cos(angle)),
      0.52 - 0.14 * (spot % 4) - 0.03 * Math.sin(angle),
      0.025 + 0.03 * (1 - Math.cos(angle / 2)),
    ]
    const size: Vec3 = [0.05, 0.05, 0.05]
    return { id: `o${index}`, position, size, rgb: COLOURS[index % 4], features: { shape: SHAPES[index % 5] } }
  })
  const position: Vec3 = [0.25 + 0.25 * Math.cos(1.3 * time), 0.3 - 0.25 * Math.sin(2 * time), 0.2]
  return { table: [0.5, 0.6], objects, gripper: { position, holding: null } }
}

const camera = new SimulatedCamera([0.5, 0.6], { seed })
const { table } = camera

interface Shot {
  scene: Scene
  frame: RgbdFrame
  labels: Uint16Array
}

/** `moved` is each object's displacement since the first frame, frame by frame. */
interface Run {
  seconds: number
  moved: Vec3[]
}

function ours(shots: Shot[]): Run {
  const processor = new TakeProcessor({ table, seed })
  const { result: scenes, seconds } = timed(() =>
    shots.map(({ frame, scene }) => processor.push(frame, { ...scene.gripper!, closed: false })),
  )
  const firsts = shots[0].scene.objects.map(({ position }) =>
    scenes[0].objects.find((seen) => gapBetween(seen.position, position) < 0.025),
  )
  const moved = scenes.flatMap(({ objects }) =>
    firsts.map((first): Vec3 => {
      const now = objects.find(({ id }) => id === first?.id)
      return first && now ? minus(now.position, first.position) : [Infinity, 0, 0]
    }),
  )
  return { seconds, moved }
}

function peer(shots: Shot[]): Run {
  const program = join(PCL, 'tracking')
  if (!existsSync(PCL))
    execFileSync('micromamba', ['create', '-yq', '-p', PCL, '-c', 'conda-forge', 'pcl=1.15'], { stdio: 'inherit' })
  if (!existsSync(program)) {
    const includes = ['', 'pcl-1.15', 'eigen3'].map((folder) => `-I${join(PCL, 'include', folder)}`)
    const libraries = ['common', 'filters', 'octree', 'search', 'tracking'].map((name) => `-lpcl_${name}`)
    const link = [`-L${PCL}/lib`, `-Wl,-rpath,${PCL}/lib`, ...libraries]
    const source = join(import.meta.dirname, 'tracking.cpp')
    execFileSync('g++', ['-O2', '-std=c++17', source, '-o', program, ...includes, ...link], { stdio: 'inherit' })
  }
  const clouds = shots.map(({ frame, labels }) => {
    const points = [...labels].flatMap((label, pixel) => {
      const point = pointIn({ frame, table }, pixel)
      const isAbove = frame.depth[pixel] > 0 && point[2] > 0.005
      return isAbove ? [...point, ...frame.rgb.subarray(3 * pixel, 3 * pixel + 3), label] : []
    })
    return Float32Array.from([points.length / 7].concat(points))
  })
  const input = Buffer.concat([Float32Array.of(OBJECTS, FRAMES), ...clouds].map(({ buffer }) => Buffer.from(buffer)))
  const lines = execFileSync(program, { input }).toString().trim().split('\n')
  return { seconds: Number(lines.pop()), moved: lines.map((line) => line.split(' ').map(Number) as Vec3) }
}

function summary(shots: Shot[], { seconds, moved }: Run): Record<string, number> {
  const truth = shots.flatMap(({ scene }) =>
    scene.objects.map(({ position }, index) => minus(position, shots[0].scene.objects[index].position)),
  )
  const errors = Float64Array.from(truth, (right, at) => 1000 * gapBetween(right, moved[at]))
    .filter(Number.isFinite)
    .sort()
  const figures = {
    'ms a frame': (1000 * seconds) / FRAMES,
    'ms an object': (1000 * seconds) / FRAMES / OBJECTS,
    'mean mm': errors.reduce((sum, error) => sum + error) / errors.length,
    'median mm': errors[errors.length >> 1],
    '95% within mm': errors[Math.floor(0.95 * errors.length)],
    'worst mm': errors.at(-1)!,
    'lost, %': 100 * (1 - errors.length / truth.length),
  }
  return Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, Number(value.toPrecision(3))]))
}

function record(moving: number): Shot[] {
  return Array.from({ length: FRAMES }, (_, index) => {
    const scene = sceneAt(index / RATE, moving)
    return { scene, frame: camera.render(scene, index / RATE), labels: camera.labels.slice() }
  })
}

const [all, one] = [record(OBJECTS), record(1)]
// A live take runs warm.
for (let round = 0; round < 3; round++) ours(one)
const mine = summary(all, ours(all))
const usual = summary(one, ours(one))
const theirs = summary(all, peer(all))
console.table({ 'ours, all moving': mine, 'PCL, all moving': theirs, 'ours, one moving': usual })
console.log(`${(theirs['ms an object'] / mine['ms an object']).toFixed(0)} times as fast as PCL`)
if (mine['ms a frame'] > 1000 / RATE || mine['mean mm'] > 5 || mine['lost, %'] > 1) process.exitCode = 1
