// Folders of colour and depth pictures, and of PCD files.
import { readdir } from 'node:fs/promises'
import { basename, dirname, join, parse, sep } from 'node:path'
import { InputError } from '../../core/errors.ts'
import { readPcd } from '../pcd.ts'
import { DamagedData, decodeColour, decodeDepth } from '../pictures.ts'
import { failToRead, readBytes } from '../text.ts'
import { CALIBRATION_NAME, readCalibration } from './calibration.ts'
import { cloudFramer } from './clouds.ts'
import type { PendingFrame, Recording, RecordingOptions } from './recording.ts'

const USUAL_RATE = 30
/** A number beyond this is a time since 1970, in seconds or in a thousandth, millionth or billionth of one. */
const EARLIEST_STAMP = 1e9
/** Seconds between the stamps of a pair. */
const MAX_LAG = 0.05
const PICTURE = /\.(png|jpe?g|tiff?)$/i
const OTHER_PICTURE = /(?<![a-z])(masks?|labels?|ir|infrared|mono|vis|conf(idence)?)(?![a-z])/i

interface Timed {
  path: string
  time: number
  isStamp: boolean
}

/** In order of the last number in each name. */
function timed(paths: string[], rate: number): Timed[] {
  const files = paths.map((path) => {
    const { name } = parse(path)
    let number = Number((name.match(/\d{10}\.\d+/) ?? name.match(/\d+/g))?.at(-1) ?? 0)
    const isStamp = number > EARLIEST_STAMP
    while (number > 10 * EARLIEST_STAMP) number /= 1000
    return { path, time: isStamp ? number : number / rate, isStamp }
  })
  files.sort((a, b) => a.time - b.time)
  const twin = files.findIndex(({ time }, at) => time === files[at + 1]?.time)
  if (twin < 0) return files
  const names = `${files[twin].path} and ${files[twin + 1].path}`
  throw new InputError(
    `${names} have the same number. Keep each recording in a folder of its own, with its frames numbered.`,
  )
}

function recordingOf(frames: PendingFrame[], damage?: string): Recording {
  let done = 0
  function* each(): Generator<PendingFrame> {
    for (; done < frames.length; done++) yield frames[done]
  }
  return { frames: each(), progress: () => done / frames.length, damage: () => damage }
}

export function readClouds(paths: string[], { rate = USUAL_RATE }: RecordingOptions): Recording {
  const framer = cloudFramer()
  const frameAt = async ({ path, time }: Timed): ReturnType<PendingFrame> =>
    framer(await readPcd(path).catch(({ message }: Error) => Promise.reject(new DamagedData(message))), time)
  return recordingOf(timed(paths, rate).map((file) => () => frameAt(file)))
}

/** The files in a folder and in its folders, by their paths from it. Hidden ones, such as macOS's `._` files, are left out. */
async function filesIn(folder: string, depth = 1): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error) => failToRead(folder, error))
  const files: string[] = []
  for (const entry of entries.filter(({ name }) => !name.startsWith('.'))) {
    if (entry.isFile() || PICTURE.test(entry.name)) files.push(entry.name)
    else if (depth > 0)
      for (const name of await filesIn(join(folder, entry.name), depth - 1).catch(() => []))
        files.push(entry.name + sep + name)
    else files.push(entry.name)
  }
  return files
}

async function calibrationBeside(folder: string, names: string[]): Promise<string> {
  const above = await readdir(dirname(folder)).catch(() => [])
  const paths = [...names.map((name) => join(folder, name)), ...above.map((name) => join(dirname(folder), name))]
  const path = paths.find((candidate) => CALIBRATION_NAME.test(basename(candidate)))
  if (path) return path
  throw new InputError(
    `${folder}: the camera's intrinsics are missing. Put cam_K.txt, intrinsics.json or calibration.yaml in the folder, or give fx,fy,cx,cy.`,
  )
}

export async function readFolder(folder: string, options: RecordingOptions): Promise<Recording> {
  const names = await filesIn(folder)
  const pathsOf = (keep: (name: string) => boolean): string[] => names.filter(keep).map((name) => join(folder, name))
  const images = new Set(names.filter((name) => PICTURE.test(name) && !OTHER_PICTURE.test(name)))
  // Among numbered pictures, one with no number is not a frame.
  const isFrame = (name: string): boolean => images.has(name) && (/\d/.test(name) || images.size === 2)
  const [depths, colours] = [true, false].map((isDepth) =>
    timed(
      pathsOf((name) => isFrame(name) && /depth/i.test(name) === isDepth),
      options.rate ?? USUAL_RATE,
    ),
  )
  if (depths.length === 0 || colours.length === 0) {
    const clouds = pathsOf((name) => /\.pcd$/i.test(name))
    if (clouds.length > 0) return readClouds(clouds, options)
    throw new InputError(
      `${folder}: this holds no frames. It needs PCD files, or numbered colour and depth pictures, with "depth" in the name or folder of the depth ones.`,
    )
  }
  const calibrate = await readCalibration(options.intrinsics || (await calibrationBeside(folder, names)))
  const read = ({ path }: Timed): Promise<Uint8Array> => readBytes(path)
  let nearest = 0
  const frames = depths.flatMap((depth): PendingFrame[] => {
    const gap = (at: number): number => Math.abs(colours[at].time - depth.time)
    while (nearest + 1 < colours.length && gap(nearest + 1) < gap(nearest)) nearest++
    if (gap(nearest) > (depth.isStamp ? MAX_LAG : 0)) return []
    const colour = colours[nearest]
    const lag = depth.isStamp ? colour.time - depth.time : undefined
    return [
      async () => {
        const pictures = await Promise.all([read(colour).then(decodeColour), read(depth).then(decodeDepth)])
        return { ...(await calibrate(...pictures)), time: depth.time, lag }
      },
    ]
  })
  const alone = depths.length - frames.length
  return recordingOf(
    frames,
    alone > 0 ? `${alone} of ${depths.length} depth pictures have no colour picture.` : undefined,
  )
}
