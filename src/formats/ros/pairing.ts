import { InputError } from '../../core/errors.ts'
import { shortened } from '../../core/text/quote.ts'
import { fitted } from '../pictures.ts'
import { cloudFramer } from '../recordings/clouds.ts'
import { scaledTo } from '../recordings/lens.ts'
import type { PendingFrame, SensedFrame } from '../recordings/recording.ts'
import {
  colourOf,
  depthOf,
  intrinsicsOf,
  pointsOf,
  secondsOf,
  type CameraInfo,
  type Image,
  type PointCloud2,
  type Stamped,
} from './images.ts'
import type { CameraTopics } from './topics.ts'

/** Seconds. Colour and depth further apart than this are not of one moment. */
const MAX_LAG = 0.1
/** Pictures of one kind that may wait for the other. */
const MAX_WAITING = 60

interface Arrival {
  time: number
  image: Image
}

/** Makes frames of a camera's messages: each depth picture with the colour picture nearest to it in time. */
export class FramePairing {
  readonly #topics: CameraTopics
  readonly #framer = cloudFramer()
  readonly #colours: Arrival[] = []
  readonly #depths: Arrival[] = []
  #info?: CameraInfo
  #unpaired = 0

  constructor(topics: CameraTopics) {
    this.#topics = topics
  }

  /** The frames that this message completes. `arrived` stands in for a stamp that was left at zero. */
  add(topic: string, message: unknown, arrived: number): PendingFrame[] {
    const time = secondsOf(message as Stamped) || arrived
    const topics = this.#topics
    if ('cloud' in topics) return [async () => this.#framer(pointsOf(message as PointCloud2), time)]
    if (topic === topics.info) this.#info = message as CameraInfo
    else {
      const waiting = topic === topics.depth ? this.#depths : this.#colours
      if (time < (waiting.at(-1)?.time ?? 0) - MAX_LAG) waiting.length = 0
      if (waiting.push({ time, image: message as Image }) > MAX_WAITING) {
        waiting.shift()
        if (waiting === this.#depths) this.#unpaired++
      }
    }
    return this.pair(false)
  }

  /** Until the end, a depth picture waits for colour from after it, which could be the nearer. */
  pair(isAtEnd: boolean): PendingFrame[] {
    const [colours, depths, info] = [this.#colours, this.#depths, this.#info]
    const frames: PendingFrame[] = []
    while (info && depths.length > 0 && colours.length > 0 && (isAtEnd || colours.at(-1)!.time >= depths[0].time)) {
      const depth = depths.shift()!
      const gap = ({ time }: Arrival): number => Math.abs(time - depth.time)
      while (colours.length > 1 && gap(colours[1]) <= gap(colours[0])) colours.shift()
      const [colour, skipped] = [colours[0], this.#unpaired]
      this.#unpaired = gap(colour) > MAX_LAG ? skipped + 1 : 0
      if (this.#unpaired === 0) frames.push(async () => ({ ...(await this.#frameOf(colour, depth, info)), skipped }))
    }
    return frames
  }

  async #frameOf(colour: Arrival, depth: Arrival, info: CameraInfo): Promise<SensedFrame> {
    const [colourFrame, depthFrame] = [colour, depth].map(({ image }) => image.header.frame_id.replace(/^\//, ''))
    if (colourFrame && depthFrame && colourFrame !== depthFrame) {
      throw new InputError(
        `depth is seen from ${shortened(depthFrame)} and colour from ${shortened(colourFrame)}. Have the driver register (align) depth to colour.`,
      )
    }
    const [colours, distances] = await Promise.all([colourOf(colour.image), depthOf(depth.image)])
    const registered = await fitted(colours, distances)
    const isJpeg = registered === colours && 'format' in colour.image && colour.image.data[0] === 0xff
    const isRectified = 'depth' in this.#topics && this.#topics.depth.includes('rect')
    return {
      time: depth.time,
      lag: colour.time - depth.time,
      intrinsics: scaledTo(intrinsicsOf(info, isRectified), distances),
      depth: distances.pixels,
      rgb: registered.pixels,
      jpeg: isJpeg ? colour.image.data : undefined,
    }
  }
}
