// A take is an MCAP file of ROS 1 messages. After the schemas and channels, each frame is one zstd chunk, with the
// robot's messages since the last frame. The chunk's message indexes follow it, the depth's last: a frame counts once
// that is written. Every time is by the camera's clock.
import { z } from 'zod'
import { flowSchema } from '../meter.ts'

export const LIBRARY = 'groundwork'

export const CHANNELS = {
  colour: { id: 1, topic: '/camera/color/image_rect/compressed', type: 'sensor_msgs/CompressedImage' },
  depth: { id: 2, topic: '/camera/depth_registered/image_rect', type: 'sensor_msgs/Image' },
  info: { id: 3, topic: '/camera/color/camera_info', type: 'sensor_msgs/CameraInfo' },
  joints: { id: 4, topic: '/robot/joint_states', type: 'sensor_msgs/JointState' },
  endpoint: { id: 5, topic: '/robot/endpoints', type: 'geometry_msgs/TransformStamped' },
  fingers: { id: 6, topic: '/robot/grippers', type: 'sensor_msgs/JointState' },
  /** A row of from, to and radius for each link. */
  arm: { id: 7, topic: '/table/arm', type: 'std_msgs/Float64MultiArray' },
  closed: { id: 8, topic: '/table/gripper_closed', type: 'std_msgs/Bool' },
  /** Its orientation is all zeros where the wrist's turn is not known. */
  gripper: { id: 9, topic: '/table/gripper', type: 'geometry_msgs/PoseStamped' },
}
export type ChannelName = keyof typeof CHANNELS

/** Each is a metadata record of that name, whose one entry, `json`, holds it. */
export const notesSchema = z.object({
  /** Written first. A still is a snapshot for pointing at. */
  about: z.object({ kind: z.enum(['take', 'still']), source: z.string(), createdAt: z.string() }),
  /** From the simulator or a calibration. */
  table: z.object({ fromCamera: z.array(z.number()).length(12), extent: z.tuple([z.number(), z.number()]) }).optional(),
  /** Written last, so a take without it was interrupted. */
  report: z.object({ flow: flowSchema, freeBytes: z.number().nullable(), loss: z.string().nullable() }).optional(),
})
export type Notes = z.infer<typeof notesSchema>
export type Report = NonNullable<Notes['report']>

export const noteRecord = <Name extends keyof Notes>(
  name: Name,
  note: Notes[Name],
): { name: string; metadata: Map<string, string> } => ({
  name,
  metadata: new Map([['json', JSON.stringify(note)]]),
})
