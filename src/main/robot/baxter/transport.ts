/** ROS as the driver needs it. Types and messages are in their ROS 1 form. */
export interface Transport {
  subscribe<Message>(topic: string, type: string, listener: (message: Message) => void): void
  advertise(topic: string, type: string, isLatched: boolean): Promise<void>
  publish(topic: string, message: object): void
  /** Whether anyone has connected to a topic that was advertised. */
  isHeard(topic: string): boolean
  solveIk(service: string, request: IkRequest): Promise<IkReply>
  /** The likely cause and cure when nothing arrives on a topic. */
  explainSilence(topic: string): Promise<string>
  close(): void
}

export type RobotAddress = { ros: 1; master: string } | { ros: 2 }

export interface Header {
  seq?: number
  stamp: { sec: number; nsec: number }
  frame_id: string
}

export interface JointState {
  header: Header
  name: string[]
  position: ArrayLike<number>
  velocity: ArrayLike<number>
  effort: ArrayLike<number>
}

export interface Pose {
  position: Record<'x' | 'y' | 'z', number>
  orientation: Record<'x' | 'y' | 'z' | 'w', number>
}

export interface IkRequest {
  pose_stamp: { header: Header; pose: Pose }[]
  seed_angles: JointState[]
  seed_mode: number
}

export interface IkReply {
  joints: JointState[]
  isValid: ArrayLike<boolean>
}

export const IK_PATIENCE_MS = 10_000
