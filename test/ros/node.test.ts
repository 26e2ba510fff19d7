import { md5, parse } from '@foxglove/rosmsg'
import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest'
import { definitionOf } from '../../src/formats/ros/definitions.ts'
import { askMaster, startRosNode } from '../../src/main/ros/node.ts'
import { startRoscore, type Roscore } from './roscore.ts'

let roscore: Roscore
beforeAll(async () => void (roscore = await startRoscore()))
afterAll(() => roscore.stop())

it('publishes and subscribes through a real master, listening only where the master is', async () => {
  const nodes = await Promise.all(
    [roscore.uri, roscore.uri.slice('http://'.length)].map((uri) => startRosNode(uri, 'test')),
  )
  onTestFinished(() => nodes.forEach((node) => node.shutdown()))
  const topic = { topic: '/word', dataType: 'std_msgs/String' }
  await nodes[0].advertise({ ...topic, latching: true, messageDefinitionText: definitionOf(topic.dataType) })
  await nodes[0].publish('/word', { data: 'hello' })
  expect(await new Promise((resolve) => nodes[1].subscribe(topic).once('message', resolve))).toEqual({ data: 'hello' })

  const ours = execFileSync('ss', ['-Hltnp'], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => line.includes(`pid=${process.pid},`))
  expect(ours.map((line) => line.split(/\s+/)[3].split(':')[0])).toEqual(Array(4).fill('127.0.0.1'))
})

it('gives standard definitions with the sums that ROS expects', () => {
  expect(md5(parse(definitionOf('sensor_msgs/Image')))).toBe('060021388200f6f0f447d0fcd9c64743')
  expect(md5(parse(definitionOf('sensor_msgs/JointState')))).toBe('3066dcd76a6cfaef579bd0f34173e9fd')
})

it('says why a master cannot be used', async () => {
  const server = createServer((_, response) => response.writeHead(404).end()).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const address = `127.0.0.1:${server.address().port}`
  await expect(startRosNode(address, 'test')).rejects.toThrow(/does not answer as a ROS master/)
  await once(server.close(), 'close')
  await expect(startRosNode(address, 'test')).rejects.toThrow(/Start roscore/)
  await expect(startRosNode('', 'test')).rejects.toThrow(/not the address of a ROS master/)
})

it('says when the master has died', async () => {
  const node = await startRosNode(roscore.uri, 'test')
  onTestFinished(() => node.shutdown())
  roscore.killMaster()
  const ask = () => askMaster(node, node.getPublishedTopics()).then(() => '', String)
  await expect.poll(ask, { timeout: 20_000 }).toMatch(/does not answer as a ROS master/)
})
