import { Command, Option } from 'commander'
import type { DriveOptions } from '../drive/session.ts'
import { path } from '../options.ts'

export const driveCommand = new Command('drive')
  .description('type commands for the arm, which is simulated unless a robot is named')
  .argument('<MODEL>', 'a model file, or a project that has a model', path)
  .option('--robot <MASTER>', "a Baxter's ROS 1 master")
  .addOption(new Option('--ros2', 'a Baxter behind a ROS 2 bridge').conflicts('robot'))
  .addOption(new Option('--arm <SIDE>', "the robot's arm").choices(['left', 'right']).default('left'))
  .option('--camera <SOURCE>', '"kinect", or the ROS 1 master of the camera that was calibrated')
  .action(async (source: string, options: DriveOptions) => (await import('../drive/session.ts')).drive(source, options))
