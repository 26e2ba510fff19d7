// Kinect v2 through the `kinect2` package, which needs Windows and the Kinect SDK 2.0.
import { createRequire } from 'node:module'
import { InputError } from '../../../core/errors.ts'
import type { RgbdFrame } from '../../../core/vision/frame.ts'
import { FrameQueue, now, type FrameSource, type Patience } from '../source.ts'

const [WIDTH, HEIGHT] = [512, 424]
const ADVICE = 'Check that the Kinect has power, is in a USB 3 port, and is not in use by another program.'

interface KinectFrame {
  /** Millimetres, little-endian. The fields of view are in degrees. */
  rawDepth?: { buffer: Buffer; horizontalFieldOfView: number; verticalFieldOfView: number }
  /** RGBA, registered to the depth. */
  depthColor?: { buffer: Buffer }
}

export interface KinectModule {
  FrameType: Record<'color' | 'rawDepth' | 'depthColor', number>
  new (): {
    open(): boolean
    on(event: 'multiSourceFrame', listener: (frame: KinectFrame) => void): void
    openMultiSourceReader(options: { frameTypes: number }): boolean
    close(): Promise<unknown>
  }
}

function loadKinect(): KinectModule {
  if (process.platform !== 'win32')
    throw new InputError('The Kinect SDK runs only on Windows. Here, start kinect2_bridge and choose ROS topics.')
  try {
    return createRequire(import.meta.url)('kinect2')
  } catch {
    throw new InputError('The kinect2 package did not load. Install the Kinect for Windows SDK 2.0, then run "npm ci".')
  }
}

/** A copy, as the package reuses its buffers; and turned left to right, as the SDK's pictures are mirrored. */
function frameFrom({ rawDepth, depthColor }: Required<KinectFrame>): RgbdFrame {
  const depth = new Uint16Array(WIDTH * HEIGHT)
  const rgb = new Uint8Array(3 * depth.length)
  const [distances, colours] = [rawDepth.buffer, depthColor.buffer]
  for (let to = 0; to < depth.length; to++) {
    const from = to + WIDTH - 1 - 2 * (to % WIDTH)
    depth[to] = distances[2 * from] | (distances[2 * from + 1] << 8)
    for (let channel = 0; channel < 3; channel++) rgb[3 * to + channel] = colours[4 * from + channel]
  }
  const focal = (pixels: number, degrees: number): number => pixels / 2 / Math.tan((degrees * Math.PI) / 360)
  const [fx, fy] = [focal(WIDTH, rawDepth.horizontalFieldOfView), focal(HEIGHT, rawDepth.verticalFieldOfView)]
  return {
    time: now(),
    intrinsics: { width: WIDTH, height: HEIGHT, fx, fy, cx: (WIDTH - 1) / 2, cy: (HEIGHT - 1) / 2 },
    depth,
    rgb,
  }
}

/** The package gives no timestamps, so a frame's time is that of its arrival. */
export function openKinect(Kinect = loadKinect(), patience?: Patience): FrameSource {
  const kinect = new Kinect()
  // True even with no sensor, which only the wait for the first frame reveals.
  if (!kinect.open()) throw new InputError(`The Kinect could not be opened. ${ADVICE}`)
  const queue = new FrameQueue()
  kinect.on('multiSourceFrame', ({ rawDepth, depthColor }) => {
    if (!rawDepth?.buffer || !depthColor?.buffer) return
    const frame = frameFrom({ rawDepth, depthColor })
    queue.push(async () => frame)
  })
  const { color, rawDepth, depthColor } = Kinect.FrameType
  kinect.openMultiSourceReader({ frameTypes: color | rawDepth | depthColor })
  return {
    name: 'Kinect v2',
    frames: queue.frames(() => ADVICE, patience),
    async close() {
      queue.close()
      await kinect.close()
    },
  }
}
