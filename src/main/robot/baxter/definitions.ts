import { parse } from '@foxglove/rosmsg'
import common from '@foxglove/rosmsg-msgs-common'
import { definitionOf } from '../../../formats/ros/definitions.ts'

const MODES = ['POSITION', 'VELOCITY', 'TORQUE', 'RAW_POSITION']
const COMMANDS = 'no_op set configure reboot reset calibrate clear_calibration prepare_to_grip grip release go stop'

/** What the driver sends. Constants count towards the sum that the robot checks. Publishers describe the rest. */
const SENT = new Map([
  [
    'baxter_core_msgs/JointCommand',
    [
      ...MODES.map((mode, index) => `int32 ${mode}_MODE=${index + 1}`),
      'int32 mode',
      'float64[] command',
      'string[] names',
    ],
  ],
  [
    'baxter_core_msgs/EndEffectorCommand',
    [
      ...COMMANDS.split(' ').map((command) => `string CMD_${command.toUpperCase()}=${command}`),
      'uint32 id',
      'string command',
      'string args',
      'string sender',
      'uint32 sequence',
    ],
  ],
])

export const sentDefinition = (type: string): string => SENT.get(type)?.join('\n') ?? definitionOf(type)

const withStandard = (...fields: string[]): ReturnType<typeof parse> => [
  ...parse(fields.join('\n'), { skipTypeFixup: true }),
  ...Object.values(common.ros1),
]

export const IK_SERVICE = {
  md5sum: '18cc92fd96853eb10b34de0b5c7d3cba',
  request: withStandard(
    'geometry_msgs/PoseStamped[] pose_stamp',
    'sensor_msgs/JointState[] seed_angles',
    'uint8 seed_mode',
  ),
  reply: withStandard('sensor_msgs/JointState[] joints', 'bool[] isValid', 'uint8[] result_type'),
}
