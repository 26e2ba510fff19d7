import { fork } from 'node:child_process'
import { InputError } from '../../../core/errors.ts'
import { entryFile, joinPeer } from '../peer.ts'
import type { Ros2Calls, Ros2Events } from '../ros2-process.ts'
import type { Transport } from './transport.ts'

const START_MS = 30_000

/** rclnodejs is native code that can block or crash as it loads, so it has a process of its own. */
export async function openRos2(onLost: (message: string) => void): Promise<Transport> {
  if (!process.env.ROS_DISTRO)
    throw new InputError('ROS 2 is not set up here. Source its setup.bash, and start Groundwork from that shell.')
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' }
  const child = fork(entryFile('ros2-process'), { env, execArgv: [], serialization: 'advanced' })
  const listeners = new Map<string, (message: never) => void>()
  let heard: string[] = []
  const ros = joinPeer<Ros2Calls, Ros2Events>(
    { message: (topic, message) => listeners.get(topic)?.(message as never), heard: (topics) => void (heard = topics) },
    child,
    (message) => child.send(message, () => {}),
  )
  child.on('exit', () => {
    const message = 'The ROS 2 process has ended. Check that rclnodejs is built for this ROS 2, and connect again.'
    ros.$close(new InputError(message))
    onLost(message)
  })
  const deadline = setTimeout(() => child.kill('SIGKILL'), START_MS)
  await ros
    .start()
    .catch((error) => (child.kill(), Promise.reject(error)))
    .finally(() => clearTimeout(deadline))
  const lose = (error: Error): void => onLost(error.message)

  return {
    subscribe(topic, type, listener) {
      listeners.set(topic, listener)
      ros.subscribe(topic, type).catch(lose)
    },
    advertise: (topic, type) => ros.advertise(topic, type),
    publish: (topic, message) => void ros.publish(topic, message).catch(lose),
    isHeard: (topic) => heard.includes(topic),
    solveIk: (service, request) => ros.solveIk(service, request),
    explainSilence: async () => 'Start the bridge with every topic, as "ros2 run baxter_bridge bridge -s".',
    close: () => void (child.connected && child.disconnect()),
  }
}
