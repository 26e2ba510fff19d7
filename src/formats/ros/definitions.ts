import { stringify } from '@foxglove/rosmsg'
import common from '@foxglove/rosmsg-msgs-common'

const STANDARD = new Map(Object.entries(common.ros1))

/**
 * The text of a standard ROS 1 message type followed by the types that it uses, as publishers and files give it.
 */
export function definitionOf(type: string): string {
  const definitions = [STANDARD.get(type)!]
  for (const definition of definitions) {
    for (const field of definition.definitions) {
      const used = STANDARD.get(field.type)
      if (used && !definitions.includes(used)) definitions.push(used)
    }
  }
  return stringify(definitions)
}
