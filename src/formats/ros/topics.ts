import { InputError } from '../../core/errors.ts'
import { shortened } from '../../core/text/quote.ts'

export type CameraTopics = { colour: string; depth: string; info: string } | { cloud: string }

export interface TopicWishes {
  /** Only topics whose names start so. */
  topics?: string
  /** Where there are both, compressed pictures in place of raw ones. */
  compressed?: boolean
}

const MOST_LISTED = 12

export const isCameraType = (type: string): boolean =>
  /^sensor_msgs\/((Compressed)?Image|CameraInfo|PointCloud2)$/.test(type)

/** Such as /kinect2/sd for /kinect2/sd/image_depth_rect/compressed. */
const folderOf = (topic: string): string =>
  topic
    .replace(/\/compressed(Depth)?$/, '')
    .split('/')
    .slice(0, -1)
    .join('/')

function best(topics: string[], score: (topic: string) => number): string | undefined {
  return topics.toSorted().sort((a, b) => score(b) - score(a))[0]
}

/** Colour, depth and camera_info of one view, or else a cloud. `types` gives each topic's message type. */
export function chooseTopics(
  types: Map<string, string>,
  { topics = '', compressed = false }: TopicWishes,
): CameraTopics | undefined {
  const prefix = topics.trim().replace(/^\//, '')
  const ofType = (type: RegExp): string[] =>
    [...types.keys()].filter((topic) => type.test(types.get(topic)!) && topic.replace(/^\//, '').startsWith(prefix))
  const pictures = ofType(/^sensor_msgs\/(Compressed)?Image$/)
  const form = (topic: string): number =>
    2 * Number(/rect/.test(topic)) + Number(types.get(topic)!.includes('Compressed') === compressed)
  // The Kinect's `sd` is its depth as measured; the larger sizes are interpolated.
  const view = (topic: string): number => (/registered|aligned|\/sd\//.test(topic) ? 2 : Number(/\/qhd\//.test(topic)))
  const colours = pictures.filter((topic) => /colou?r|rgb(?!d)/i.test(topic) && !/depth|mono/i.test(topic))
  const colourFolders = new Set(colours.map(folderOf))
  // image_transport offers JPEG for every picture, but it cannot hold depth.
  const depths = pictures.filter(
    (topic) => /depth/i.test(topic.replace(/compressedDepth$/, '')) && !types.has(`${topic}Depth`),
  )
  const depth = best(depths, (topic) => 16 * Number(colourFolders.has(folderOf(topic))) + 4 * view(topic) + form(topic))
  const beside = (topic: string, other = ''): number => Number(folderOf(topic) === folderOf(other))
  const colour = best(colours, (topic) => 4 * beside(topic, depth) + form(topic))
  const infos = ofType(/^sensor_msgs\/CameraInfo$/)
  const info = best(infos, (topic) => 2 * beside(topic, depth) + beside(topic, colour))
  if (colour && depth && info) return { colour, depth, info }
  const cloud = best(ofType(/^sensor_msgs\/PointCloud2$/), view)
  return cloud ? { cloud } : undefined
}

export function noCamera(types: Map<string, string>, { topics }: TopicWishes): InputError {
  const names = [...types.keys()].sort()
  const seen = names.slice(0, MOST_LISTED).map(shortened).join(', ') + (names.length > MOST_LISTED ? ', …' : '')
  return new InputError(
    `no camera was found${topics ? ` under ${topics}` : ''}. It needs colour, depth and camera_info topics, or a PointCloud2. The topics are: ${seen || 'none'}.`,
  )
}
