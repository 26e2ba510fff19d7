import { FramePairing } from '../../../formats/ros/pairing.ts'
import { chooseTopics, noCamera, type TopicWishes } from '../../../formats/ros/topics.ts'
import { askMaster, startRosNode } from '../../ros/node.ts'
import { FrameQueue, now, type FrameSource } from '../source.ts'

export async function openRosCamera(master: string, wishes: TopicWishes): Promise<FrameSource> {
  const node = await startRosNode(master, 'camera')
  try {
    const types = new Map(await askMaster(node, node.getPublishedTopics()))
    const topics = chooseTopics(types, wishes)
    if (!topics) throw noCamera(types, wishes)
    const names = Object.values(topics)
    const [queue, pairing, silent] = [new FrameQueue(), new FramePairing(topics), new Set(names)]
    let fault = ''
    node.on('error', ({ message }) => (fault = ` ${message}.`))
    for (const topic of names) {
      node.subscribe({ topic, dataType: types.get(topic)!, tcpNoDelay: true }).on('message', (message) => {
        silent.delete(topic)
        for (const frame of pairing.add(topic, message, now())) queue.push(frame)
      })
    }
    const advice = (): string =>
      silent.size > 0
        ? `Nothing arrived on ${[...silent].join(', ')}.${fault} Check the camera's driver, and that its machine's name resolves here.`
        : "Check the camera's cable and driver, the network, and that colour and depth are stamped by one clock."
    return {
      name: names.at('cloud' in topics ? 0 : 1)!,
      frames: queue.frames(advice),
      close() {
        queue.close()
        node.shutdown()
      },
    }
  } catch (error) {
    node.shutdown()
    throw error
  }
}
