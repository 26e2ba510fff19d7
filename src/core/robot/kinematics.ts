import type { Vec3 } from '../scene/scene.ts'
import type { Capsule } from '../vision/detection.ts'
import { compose, frameAt, outOf, type Frame } from './frame.ts'

export const LIMBS = ['left', 'right'] as const
export type Limb = (typeof LIMBS)[number]

const H = Math.PI / 2

/** One of Baxter's arms, from the shoulder out. Each joint turns about its own z. */
export const JOINTS: { name: string; limits: [number, number]; at: Vec3; angles: Vec3 }[] = [
  { name: 's0', limits: [-1.70168, 1.70168], at: [0.055695, 0, 0.011038], angles: [0, 0, 0] },
  { name: 's1', limits: [-2.147, 1.047], at: [0.069, 0, 0.27035], angles: [-H, 0, 0] },
  { name: 'e0', limits: [-3.05418, 3.05418], at: [0.102, 0, 0], angles: [H, 0, H] },
  { name: 'e1', limits: [-0.05, 2.618], at: [0.069, 0, 0.26242], angles: [-H, -H, 0] },
  { name: 'w0', limits: [-3.059, 3.059], at: [0.10359, 0, 0], angles: [H, 0, H] },
  { name: 'w1', limits: [-1.5708, 2.094], at: [0.01, 0, 0.2707], angles: [-H, -H, 0] },
  { name: 'w2', limits: [-3.059, 3.059], at: [0.115975, 0, 0], angles: [H, 0, H] },
]
const [ELBOW, WRIST] = [3, 5]
const HAND = 0.11355
const FINGERS = 0.08

export const jointNames = (limb: Limb): string[] => JOINTS.map(({ name }) => `${limb}_${name}`)

export const isWithinLimits = (angles: number[]): boolean =>
  JOINTS.every(({ limits: [low, high] }, joint) => angles[joint] >= low && angles[joint] <= high)

/** The most that any joint turns. */
export const swingBetween = (from: number[], to: number[]): number =>
  Math.max(...from.map((angle, joint) => Math.abs(to[joint] - angle)))

/** An arm with its gripper. */
export interface Build {
  limb: Limb
  /** Metres from the hand to the gripper's tip. */
  tipLength: number
}

interface Posture {
  elbow: Vec3
  wrist: Vec3
  /** Its z runs out along the fingers, which close along its y. */
  tip: Frame
}

/** Forward kinematics: in the robot's `base` frame or, given where that is, in another. */
export function postureOf({ limb, tipLength }: Build, angles: number[], base?: Frame): Posture {
  const side = limb === 'left' ? 1 : -1
  const mount = frameAt([0.024645, side * 0.219645, 0.118588], [0, 0, side * 0.7854])
  let frame = base ? compose(base, mount) : mount
  const origins = JOINTS.map((joint, index) => {
    frame = compose(compose(frame, frameAt(joint.at, joint.angles)), frameAt([0, 0, 0], [0, 0, angles[index]]))
    return frame.origin
  })
  const tip = { ...frame, origin: outOf(frame, [0, 0, HAND + tipLength]) }
  return { elbow: origins[ELBOW], wrist: origins[WRIST], tip }
}

/** What a camera must not take for objects. It ends short of the fingers, so that what they hold is seen. */
export function linksOf({ elbow, wrist, tip }: Posture): Capsule[] {
  return [
    { from: elbow, to: wrist, radius: 0.08 },
    { from: wrist, to: outOf(tip, [0, 0, -FINGERS]), radius: 0.05 },
  ]
}
