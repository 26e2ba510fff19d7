import { RosNode } from '@foxglove/ros1'
import { TcpServerNode, TcpSocketNode } from '@foxglove/ros1/nodejs'
import { HttpServerNodejs } from '@foxglove/xmlrpc/nodejs'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { connect } from 'node:net'
import { setTimeout } from 'node:timers/promises'
import { InputError } from '../../core/errors.ts'

const MASTER_PORT = '11311'
const ANSWER_MS = 5000

const NOT_RESOLVED = 'its name does not resolve. Give its IP address, or add the name to the hosts file.'
const CURES = new Map([
  ['ENOTFOUND', NOT_RESOLVED],
  ['EAI_AGAIN', NOT_RESOLVED],
  ['ECONNREFUSED', 'nothing listens there. Start roscore, and check the port.'],
])

/** Takes `host`, `host:port` or a whole ROS_MASTER_URI. */
function masterUrl(address: string): URL {
  const url = URL.parse(address.includes('://') ? address.trim() : `http://${address.trim()}`)
  if (url?.protocol !== 'http:')
    throw new InputError(`${address}: this is not the address of a ROS master. Write it as http://HOST:${MASTER_PORT}.`)
  url.port ||= MASTER_PORT
  return url
}

/** This machine's address on the network that leads to the master, which is where other nodes can connect back. */
async function addressFacing({ hostname, port, origin }: URL): Promise<string> {
  const socket = connect(Number(port), hostname)
  try {
    await once(socket, 'connect', { signal: AbortSignal.timeout(ANSWER_MS) })
    return socket.localAddress as string
  } catch (error) {
    const cure = CURES.get((error as NodeJS.ErrnoException).code ?? '') ?? 'check the address and the network.'
    throw new InputError(`The ROS master at ${origin} cannot be reached: ${cure}`)
  } finally {
    socket.destroy()
  }
}

/** The library's calls have no time-out of their own. */
export async function askMaster<T>(node: RosNode, question: Promise<T>): Promise<T> {
  const silence = setTimeout(ANSWER_MS, undefined, { ref: false }).then(() => Promise.reject(new Error('no answer')))
  return Promise.race([question, silence]).catch((error: Error) => {
    const master = node.rosMasterClient.url()
    throw new InputError(`${master} does not answer as a ROS master (${error.message}). Check that roscore runs there.`)
  })
}

/**
 * A started ROS 1 node that can subscribe and advertise, and listens only on the network of its master.
 * End it with `shutdown()`. Its `error` events, and those of its subscriptions, tell of links that failed.
 * A message published straight after `advertise` is lost unless latched: repeat it until the state confirms it.
 */
export async function startRosNode(master: string, role: string): Promise<RosNode> {
  const url = masterUrl(master)
  const hostname = await addressFacing(url)
  const httpServer = new HttpServerNodejs()
  const listen = httpServer.listen.bind(httpServer)
  // Left alone, the library listens on every interface.
  httpServer.listen = (port, _, backlog) => listen(port, hostname, backlog)
  const node = new RosNode({
    // The master shuts down a node when another takes its name.
    name: `/groundwork_${role}_${randomBytes(4).toString('hex')}`,
    hostname: hostname.includes(':') ? `[${hostname}]` : hostname,
    pid: process.pid,
    rosMasterUri: url.href,
    httpServer,
    tcpSocketCreate: TcpSocketNode.Create,
    tcpServer: await TcpServerNode.Listen({ host: hostname }),
  })
  try {
    await node.start()
    await askMaster(node, node.getPublishedTopics())
    return node
  } catch (error) {
    node.shutdown()
    throw error
  }
}
