import { TcpConnection, type RosNode } from '@foxglove/ros1'
import { MessageReader, MessageWriter } from '@foxglove/rosmsg-serialization'
import { lookup } from 'node:dns/promises'
import { connect } from 'node:net'
import { setTimeout } from 'node:timers/promises'
import { askMaster, startRosNode } from '../../ros/node.ts'
import { IK_SERVICE, sentDefinition } from './definitions.ts'
import { IK_PATIENCE_MS, type IkReply, type Transport } from './transport.ts'

const MASTER_CHECK_MS = 100

function framed(bytes: Uint8Array): Buffer {
  const length = Buffer.alloc(4)
  length.writeUInt32LE(bytes.length)
  return Buffer.concat([length, bytes])
}

/** The bytes that follow a length at `start`, if they have all come. */
function unframed(bytes: Buffer, start: number): Buffer | undefined {
  const end = bytes.length >= start + 4 ? start + 4 + bytes.readUInt32LE(start) : Infinity
  return end <= bytes.length ? bytes.subarray(start + 4, end) : undefined
}

/** The library has no service client. */
async function callService(node: RosNode, service: string, md5sum: string, request: Uint8Array): Promise<Uint8Array> {
  const [status, , address] = await askMaster(node, node.rosMasterClient.lookupService(node.name, service))
  if (status !== 1) throw new Error('it is not running')
  const { hostname: host, port } = new URL(address as string)
  const socket = connect({ host, port: Number(port), noDelay: true, signal: AbortSignal.timeout(IK_PATIENCE_MS) })
  socket.write(framed(TcpConnection.SerializeHeader(new Map(Object.entries({ callerid: node.name, service, md5sum })))))
  let [received, isAsked] = [Buffer.alloc(0), false]
  for await (const chunk of socket) {
    received = Buffer.concat([received, chunk])
    const header = unframed(received, 0)
    if (!header) continue
    const refusal = TcpConnection.ParseHeader(header).get('error')
    if (refusal) throw new Error(refusal)
    if (!isAsked) socket.write(framed(request))
    isAsked = true
    const body = unframed(received, header.length + 5)
    if (body && received[header.length + 4] === 0) throw new Error(body.toString())
    if (body) return new Uint8Array(body)
  }
  throw new Error('it hung up')
}

export async function openRos1(master: string, onLost: (message: string) => void): Promise<Transport> {
  const node = await startRosNode(master, 'robot')
  const [writer, reader] = [new MessageWriter(IK_SERVICE.request), new MessageReader(IK_SERVICE.reply)]
  let isOpen = true
  async function watchMaster(): Promise<void> {
    while (isOpen)
      await Promise.all([askMaster(node, node.rosMasterClient.getUri(node.name)), setTimeout(MASTER_CHECK_MS)])
  }
  watchMaster().catch(
    () => isOpen && onLost('The ROS master has gone. Check the robot and its cable, and connect again.'),
  )

  return {
    subscribe(topic, dataType, listener) {
      node.subscribe({ topic, dataType, tcpNoDelay: true }).on('message', (message) => listener(message as never))
    },
    async advertise(topic, dataType, latching) {
      await askMaster(
        node,
        node.advertise({ topic, dataType, latching, messageDefinitionText: sentDefinition(dataType) }),
      )
    },
    publish(topic, message) {
      if (isOpen) node.publish(topic, message).catch((error: Error) => onLost(`${topic}: ${error.message}.`))
    },
    isHeard: (topic) => Boolean(node.publications.get(topic)?.subscribers().size),
    solveIk: async (service, request) =>
      reader.readMessage<IkReply>(await callService(node, service, IK_SERVICE.md5sum, writer.writeMessage(request))),
    async explainSilence(topic) {
      const [publisher] = (await askMaster(node, node.getSystemState())).publishers.get(topic) ?? []
      if (!publisher) return "Nothing publishes it. Check that this is the robot's master, and that it has started up."
      const [, , address] = await askMaster(node, node.rosMasterClient.lookupNode(node.name, publisher))
      const { hostname } = new URL(address as string)
      return lookup(hostname).then(
        () => `Check that the robot is running, and that no firewall stands between this machine and ${hostname}.`,
        () => `The robot calls itself ${hostname}, and that name does not resolve here. Add it to the hosts file.`,
      )
    },
    close() {
      isOpen = false
      node.shutdown()
    },
  }
}
