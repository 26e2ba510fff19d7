import { seededRandom } from '../../random.ts'
import type { Scene, Vec3 } from '../../scene/scene.ts'
import type { Intrinsics, RgbdFrame } from '../../vision/frame.ts'
import type { TableFrame } from '../../vision/table-frame.ts'
import { armOf, bodyOf, capsuleBodies, tableBody } from './bodies.ts'
import { Canvas } from './canvas.ts'
import { noisySensor } from './sensor.ts'

const KINECT_V2: Intrinsics = { width: 512, height: 424, fx: 366, fy: 366, cx: 256, cy: 206 }
const FLOOR = bodyOf({ id: '', position: [0, 0, -0.8], size: [20, 20, 0.1], rgb: [88, 92, 98] })
const ARM_COLOURS: Record<'robot' | 'hand', Vec3> = { robot: [52, 54, 60], hand: [214, 160, 132] }

export interface CameraOptions {
  seed?: number
  /** In pixels. The field of view across is always the Kinect's. */
  size?: [number, number]
  /** In the table frame. By default it looks along +x and down on the table, from beyond the edge at x = 0. */
  eye?: Vec3
  /** What is drawn at `scene.gripper`. */
  arm?: keyof typeof ARM_COLOURS
}

function lookAt(eye: Vec3, target: Vec3): number[] {
  const [x, y, z] = target.map((value, axis) => value - eye[axis])
  const [level, length] = [Math.hypot(x, y), Math.hypot(x, y, z)]
  const right = [y / level, -x / level, 0]
  const down = [(x * z) / level / length, (y * z) / level / length, -level / length]
  return [x, y, z].flatMap((ahead, axis) => [right[axis], down[axis], ahead / length, eye[axis]])
}

/** A Kinect v2 on a tripod beside a table. The same seed and scenes give the same frames. */
export class SimulatedCamera {
  readonly intrinsics: Intrinsics
  /** The true pose, as a perfect calibration would give it. */
  readonly table: TableFrame
  readonly #empty: Canvas
  readonly #canvas: Canvas
  readonly #sense: ReturnType<typeof noisySensor>
  readonly #armColour: Vec3

  constructor(extent: Scene['table'], { seed = 1, size, eye, arm = 'robot' }: CameraOptions = {}) {
    const [width, height] = size ?? [KINECT_V2.width, KINECT_V2.height]
    const zoom = width / KINECT_V2.width
    const [fx, fy, cx] = [KINECT_V2.fx, KINECT_V2.fy, KINECT_V2.cx].map((value) => value * zoom)
    this.intrinsics = { width, height, fx, fy, cx, cy: (KINECT_V2.cy * height) / KINECT_V2.height }
    const span = Math.max(...extent)
    const target: Vec3 = [extent[0] / 2, extent[1] / 2, 0.12 * span]
    this.table = { fromCamera: lookAt(eye ?? [-0.3, target[1], 0.4 + 0.6 * span], target), extent: [...extent] }
    this.#canvas = new Canvas(this.intrinsics, this.table)
    this.#empty = new Canvas(this.intrinsics, this.table)
    for (const body of [tableBody(extent), FLOOR]) this.#empty.draw(body)
    this.#sense = noisySensor(seededRandom(seed), width)
    this.#armColour = ARM_COLOURS[arm]
  }

  /** The truth for each pixel of the last frame: 0, or 1 more than its object's index in the scene. */
  get labels(): Uint16Array {
    return this.#canvas.labels
  }

  /** An object is drawn as its `features.shape`, or as a box. `grip` runs from 0, open, to 1. */
  render(scene: Scene, time = 0, grip?: number): RgbdFrame {
    return { time, intrinsics: this.intrinsics, ...this.#sense(this.#draw(scene, grip)) }
  }

  /** The colours alone, with none of the sensor's noise. */
  paint(scene: Scene): Uint8Array {
    return this.#draw(scene).rgb.slice()
  }

  #draw(scene: Scene, grip?: number): Canvas {
    const canvas = this.#canvas
    canvas.copy(this.#empty)
    scene.objects.forEach((object, index) => canvas.draw(bodyOf(object), index + 1))
    for (const link of armOf(scene, grip)) for (const body of capsuleBodies(link, this.#armColour)) canvas.draw(body)
    return canvas
  }
}
