// Stands in for rclnodejs 2.2 and a Baxter bridge. It has the calls of rclnodejs's published types, insists on
// ROS 2's type and field names, and relays to the stand-in on ROS 1.
import assert from 'node:assert'
import { openRos1 } from '../../../src/main/robot/baxter/ros1.ts'

let bridge

function ros1Type(type) {
  assert.match(type, /^\w+\/msg\/\w+$/)
  return type.replace('/msg/', '/')
}

const convert = (message, change) =>
  JSON.parse(
    JSON.stringify(message, (_, value) => (ArrayBuffer.isView(value) ? [...value] : value)),
    (_, value) => (value?.constructor === Object ? change(value) : value),
  )

const toRos2 = (message) =>
  convert(message, ({ seq: _seq, nsec, isValid, ...rest }) => ({
    ...rest,
    ...(nsec !== undefined && { nanosec: nsec }),
    ...(isValid && { is_valid: isValid }),
    ...(rest.position?.length && { position: Float64Array.from(rest.position) }),
  }))

const toRos1 = (message) =>
  convert(message, (fields) => {
    assert.ok(!('seq' in fields || 'nsec' in fields), 'ROS 2 has no such field')
    return 'nanosec' in fields ? { sec: fields.sec, nsec: fields.nanosec } : fields
  })

export async function init() {
  bridge = await openRos1(process.env.FAKE_BRIDGE_MASTER, () => process.exit(1))
  process.on('disconnect', () => setTimeout(() => bridge.close(), 100))
}

export class Node {
  #isSpinning = false

  constructor(name) {
    assert.match(name, /^[A-Za-z_]\w*$/)
  }

  spin() {
    this.#isSpinning = true
  }

  createSubscription(type, topic, { qos }, callback) {
    assert.match(qos, /^qos_profile_/)
    bridge.subscribe(topic, ros1Type(type), (message) => this.#isSpinning && callback(toRos2(message)))
  }

  createPublisher(type, topic) {
    void bridge.advertise(topic, ros1Type(type), false)
    return {
      publish: (message) => bridge.publish(topic, toRos1(message)),
      subscriptionCount: () => Number(bridge.isHeard(topic)),
    }
  }

  createClient(type, service) {
    assert.equal(type, 'baxter_core_msgs/srv/SolvePositionIK')
    return {
      waitForService: async () => true,
      sendRequestAsync: async (request) => toRos2(await bridge.solveIk(service, toRos1(request))),
    }
  }
}
