// Frames and robot states as the messages of a take.
import { parse } from '@foxglove/rosmsg'
import { MessageWriter } from '@foxglove/rosmsg-serialization'
import { encodeJpeg } from '../../../formats/pictures.ts'
import type { SensedFrame } from '../../../formats/recordings/recording.ts'
import { definitionOf } from '../../../formats/ros/definitions.ts'
import type { RobotState } from '../robot-state.ts'
import { CHANNELS, type ChannelName } from './layout.ts'

const JPEG_QUALITY = 92
const CAMERA = 'camera_optical_frame'

export interface Message {
  channelId: number
  logTime: bigint
  data: Uint8Array
}

const WRITERS = new Map(
  Object.values(CHANNELS).map(({ id, type }) => [id, new MessageWriter(parse(definitionOf(type)))]),
)

/** A type that has no header leaves it out. */
function message(channel: ChannelName, seconds: number, frame: string, fields: object): Message {
  const time = Math.max(0, seconds)
  const stamp = { sec: Math.floor(time), nsec: Math.min(999_999_999, Math.round((time % 1) * 1e9)) }
  const { id } = CHANNELS[channel]
  const data = WRITERS.get(id)!.writeMessage({ header: { seq: 0, stamp, frame_id: frame }, ...fields })
  return { channelId: id, logTime: BigInt(stamp.sec) * 1_000_000_000n + BigInt(stamp.nsec), data }
}

export async function frameMessages({ time, lag = 0, intrinsics, depth, rgb, jpeg }: SensedFrame): Promise<Message[]> {
  const { width, height, fx, fy, cx, cy } = intrinsics
  const colour = jpeg ?? (await encodeJpeg({ width, height, pixels: rgb }, JPEG_QUALITY))
  const data = new Uint8Array(depth.buffer, depth.byteOffset, depth.byteLength)
  return [
    message('info', time, CAMERA, {
      width,
      height,
      roi: {},
      distortion_model: 'plumb_bob',
      D: [0, 0, 0, 0, 0],
      R: [1, 0, 0, 0, 1, 0, 0, 0, 1],
      K: [fx, 0, cx, 0, fy, cy, 0, 0, 1],
      P: [fx, 0, cx, 0, 0, fy, cy, 0, 0, 0, 1, 0],
    }),
    message('colour', time + lag, CAMERA, { format: 'jpeg', data: colour }),
    message('depth', time, CAMERA, { width, height, encoding: '16UC1', is_bigendian: 0, step: 2 * width, data }),
  ]
}

const xyzw = ([x, y, z, w]: number[]): object => ({ x, y, z, w })

export function robotMessages({ time, joints, endpoint, fingers, atTable }: RobotState): Message[] {
  const messages: Message[] = []
  if (joints) messages.push(message('joints', time, '', joints))
  if (endpoint) {
    const transform = { translation: xyzw(endpoint.position), rotation: xyzw(endpoint.orientation) }
    messages.push(message('endpoint', time, 'base', { child_frame_id: `${endpoint.limb}_gripper`, transform }))
  }
  if (fingers) {
    const { limb, opening, force } = fingers
    messages.push(
      message('fingers', time, '', { name: [`${limb}_gripper`], position: [opening], velocity: [], effort: [force] }),
    )
  }
  if (atTable) {
    const { position, closed, yaw, arm = [] } = atTable.gripper
    const dim = [
      { label: 'link', size: arm.length, stride: 7 * arm.length },
      { label: 'from, to, radius', size: 7, stride: 7 },
    ]
    const data = arm.flatMap(({ from, to, radius }) => [...from, ...to, radius])
    const orientation = xyzw(yaw === undefined ? [0, 0, 0, 0] : [0, 0, Math.sin(yaw / 2), Math.cos(yaw / 2)])
    messages.push(
      message('arm', time, 'table', { layout: { dim, data_offset: 0 }, data }),
      message('closed', time, 'table', { data: closed }),
      message('gripper', time, 'table', { pose: { position: xyzw(position), orientation } }),
    )
  }
  return messages
}
