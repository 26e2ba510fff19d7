import { stringify } from '@foxglove/rosmsg'
import common from '@foxglove/rosmsg-msgs-common'

type Definitions = Parameters<typeof stringify>[0]

const [ROS1, ROS2] = [common.ros1, common.ros2jazzy].map((types) => new Map(Object.entries<Definitions[number]>(types)))

/** A standard message type, followed by the types that it uses. */
export function definitionsOf(type: string, isRos2 = false): Definitions {
  const standard = isRos2 ? ROS2 : ROS1
  const definitions = [standard.get(type)!]
  for (const definition of definitions) {
    for (const field of definition.definitions) {
      const used = standard.get(field.type)
      if (used && !definitions.includes(used)) definitions.push(used)
    }
  }
  return definitions
}

/** The text of a standard ROS 1 type, as publishers and files give it. */
export const definitionOf = (type: string): string => stringify(definitionsOf(type))
