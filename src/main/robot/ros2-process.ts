// The only place that loads rclnodejs. It turns the driver's ROS 1 names and messages into ROS 2's, and back.
import { createRequire } from 'node:module'
import { InputError } from '../../core/errors.ts'
import { IK_PATIENCE_MS, type IkReply, type IkRequest } from './baxter/transport.ts'
import { joinPeer } from './peer.ts'

const REPORT_MS = 100
/** Time for a last command to leave. */
const LINGER_MS = 200

interface Publisher {
  publish(message: unknown): void
  subscriptionCount(): number
}

interface Client {
  waitForService(timeout: number): Promise<boolean>
  sendRequestAsync(request: unknown, options: { timeout: number }): Promise<unknown>
}

/** The part of rclnodejs's Node that is used. It is an optional peer, so its own types may not be installed. */
interface Ros2Node {
  createSubscription(
    type: string,
    topic: string,
    options: { qos: string },
    callback: (message: unknown) => void,
  ): unknown
  createPublisher(type: string, topic: string): Publisher
  createClient(type: string, service: string): Client
  spin(): void
}

export interface Ros2Events {
  message(topic: string, message: unknown): void
  heard(topics: string[]): void
}

/** A field with no new name is left out. */
const TO_ROS2 = new Map(Object.entries({ nsec: 'nanosec', seq: '' }))
const TO_ROS1 = new Map(Object.entries({ nanosec: 'nsec', is_valid: 'isValid' }))

function renamed(value: unknown, names: Map<string, string>): unknown {
  if (Array.isArray(value)) return value.map((item) => renamed(item, names))
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value
  const fields = Object.entries(value).map(([name, field]) => [names.get(name) ?? name, renamed(field, names)])
  return Object.fromEntries(fields.filter(([name]) => name))
}

const messageType = (type: string): string => type.replace('/', '/msg/')
const publishers = new Map<string, Publisher>()
let node: Ros2Node
let solver: Client | undefined

const calls = {
  async start(): Promise<void> {
    try {
      const rclnodejs = createRequire(import.meta.url)('rclnodejs')
      await rclnodejs.init()
      node = new rclnodejs.Node(`groundwork_${process.pid}`)
      node.spin()
    } catch (error) {
      const [cause] = (error as Error).message.split('\n')
      throw new InputError(`rclnodejs did not load (${cause}). Install it as docs/hardware.md says.`)
    }
  },
  subscribe(topic: string, type: string): void {
    // Best effort matches any publisher, and never queues old states.
    node.createSubscription(messageType(type), topic, { qos: 'qos_profile_sensor_data' }, (message) => {
      void driver.$callEvent('message', topic, renamed(message, TO_ROS1))
    })
  },
  advertise: (topic: string, type: string): void =>
    void publishers.set(topic, node.createPublisher(messageType(type), topic)),
  publish: (topic: string, message: object): void => publishers.get(topic)!.publish(renamed(message, TO_ROS2)),
  async solveIk(service: string, request: IkRequest): Promise<IkReply> {
    solver ??= node.createClient('baxter_core_msgs/srv/SolvePositionIK', service)
    if (!(await solver.waitForService(IK_PATIENCE_MS))) throw new Error('it is not running')
    return renamed(
      await solver.sendRequestAsync(renamed(request, TO_ROS2), { timeout: IK_PATIENCE_MS }),
      TO_ROS1,
    ) as IkReply
  },
}

export type Ros2Calls = typeof calls

const driver = joinPeer<Ros2Events, Ros2Calls>(calls, process, (message) => process.send!(message, () => {}))
setInterval(() => {
  const heard = [...publishers].filter(([, publisher]) => publisher.subscriptionCount() > 0).map(([topic]) => topic)
  void driver.$callEvent('heard', heard)
}, REPORT_MS)
process.on('disconnect', () => setTimeout(() => process.exit(), LINGER_MS))
// Ctrl+C reaches this process too, which must still pass on the command to hold.
process.on('SIGINT', () => {})
