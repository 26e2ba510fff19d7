import { setTimeout } from 'node:timers/promises'
import { definitionOf } from '../../src/formats/ros/definitions.ts'
import { startRosNode } from '../../src/main/ros/node.ts'
import { camera, type Baxter } from './baxter.ts'

const FRAME_MS = 150
const WHOLE = { x_offset: 0, y_offset: 0, height: 0, width: 0, do_rectify: false }
const PLAIN = { distortion_model: 'plumb_bob', D: [0, 0, 0, 0, 0], binning_x: 0, binning_y: 0, roi: WHOLE }

/** A camera on ROS that films the stand-in's table. Gives the function that ends it. */
export async function filmTable(master: string, baxter: Baxter) {
  const node = await startRosNode(master, 'film')
  const { width, height, fx, fy, cx, cy } = camera.intrinsics
  const types = { image_color_rect: 'Image', image_depth_rect: 'Image', camera_info: 'CameraInfo' }
  for (const [name, type] of Object.entries(types)) {
    const dataType = `sensor_msgs/${type}`
    await node.advertise({ topic: `/eye/${name}`, dataType, messageDefinitionText: definitionOf(dataType) })
  }
  let isFilming = true
  async function film() {
    for (; isFilming; await setTimeout(FRAME_MS)) {
      const { depth, rgb } = camera.render(await baxter.see())
      const stamp = { sec: Math.floor(Date.now() / 1000), nsec: (Date.now() % 1000) * 1e6 }
      const picture = { header: { seq: 0, stamp, frame_id: 'eye' }, width, height }
      const image = (encoding, data) => ({ ...picture, encoding, is_bigendian: 0, step: data.length / height, data })
      const lens = { K: [fx, 0, cx, 0, fy, cy, 0, 0, 1], P: [fx, 0, cx, 0, 0, fy, cy, 0, 0, 0, 1, 0] }
      await node.publish('/eye/camera_info', { ...picture, ...lens, ...PLAIN, R: [1, 0, 0, 0, 1, 0, 0, 0, 1] })
      await node.publish('/eye/image_color_rect', image('rgb8', rgb))
      await node.publish('/eye/image_depth_rect', image('16UC1', new Uint8Array(depth.buffer)))
    }
  }
  const filming = film()
  return async () => {
    isFilming = false
    await filming
    node.shutdown()
  }
}
