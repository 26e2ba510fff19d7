import type { TopicWishes } from '../../../formats/ros/topics.ts'
import type { RobotState } from '../robot-state.ts'
import type { FrameSource } from '../source.ts'
import { openKinect } from './kinect.ts'
import { Simulator } from './simulator.ts'

export type CameraChoice =
  { kind: 'simulator'; seed?: number } | { kind: 'kinect' } | ({ kind: 'ros'; master: string } & TopicWishes)

/** `report` is for a source that has an arm of its own. */
export async function openCamera(choice: CameraChoice, report: (state: RobotState) => void): Promise<FrameSource> {
  switch (choice.kind) {
    case 'simulator':
      return new Simulator(report, choice.seed)
    case 'kinect':
      return openKinect()
    case 'ros':
      return (await import('./ros.ts')).openRosCamera(choice.master, choice)
  }
}
