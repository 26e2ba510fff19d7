// The Point Cloud Library's file format, versions 0.5 to 0.7.
import { readFile, stat } from 'node:fs/promises'
import { InputError } from '../core/errors.ts'
import { LIMITS } from '../core/limits.ts'
import type { PointCloud } from '../core/vision/frame.ts'
import { inflateLzf } from './lzf.ts'
import { failToRead, quote } from './text.ts'

const { cloudPoints: MAX_POINTS, fileBytes: MAX_BYTES } = LIMITS
const MAX_HEADER_BYTES = 65_536
const TOO_LARGE = `a cloud may hold at most ${MAX_POINTS / 1e6} million points, in ${MAX_BYTES / 1e6} MB. Crop it or thin it out.`
const AGAIN = 'Copy or export the file again.'

type Fault = (message: string) => InputError
type Reader = (view: DataView, at: number) => number

/** By TYPE and SIZE. */
const READERS = new Map<string, Reader>([
  ['F4', (view, at) => view.getFloat32(at, true)],
  ['F8', (view, at) => view.getFloat64(at, true)],
  ['I2', (view, at) => view.getInt16(at, true)],
  ['I4', (view, at) => view.getInt32(at, true)],
  ['U1', (view, at) => view.getUint8(at)],
  ['U2', (view, at) => view.getUint16(at, true)],
  ['U4', (view, at) => view.getUint32(at, true)],
])

interface Field {
  type: string
  bytes: number
  /** Of the fields before it: their bytes, and their values on a line of text. */
  offset: number
  column: number
}

interface Header {
  width: number
  height: number
  axes: Field[]
  colour?: Field
  pointBytes: number
  columns: number
  /** Where the sensor stood. */
  origin: number[]
  encoding: string
  /** The header's own length. */
  bytes: number
  lines: number
}

function parseHeader(file: Uint8Array, fault: Fault): Header {
  const start = new TextDecoder('latin1').decode(file.subarray(0, MAX_HEADER_BYTES))
  const last = /^[ \t]*DATA[ \t]+\S+[ \t]*(\r?\n|$)/m.exec(start)
  if (!last) throw fault('this is not a PCD file, or its header is cut short: it has no DATA line. Export it as PCD.')
  const text = start.slice(0, last.index + last[0].length)
  const lines = text.trimEnd().split('\n')
  const entries = new Map(lines.map((line) => line.trim().split(/\s+/)).map(([key, ...values]) => [key, values]))

  function numbers(key: string, length: number, otherwise?: number): number[] {
    const values = entries.get(key) ?? Array<string>(length).fill(String(otherwise))
    if (values.length === length && values.every((value) => /^\d+$/.test(value))) return values.map(Number)
    throw fault(`the header needs ${key} with ${length === 1 ? 'a whole number' : 'a number for each field'}. ${AGAIN}`)
  }

  const names = entries.get('FIELDS') ?? []
  if (!['x', 'y', 'z'].every((axis) => names.includes(axis))) {
    throw fault(`FIELDS is ${quote(names.join(' '))}. Export a cloud with x, y and z.`)
  }
  const [sizes, counts] = [numbers('SIZE', names.length), numbers('COUNT', names.length, 1)]
  let [pointBytes, columns] = [0, 0]
  const fields = names.map((_, at): Field => {
    const type = `${entries.get('TYPE')?.[at] ?? ''}${sizes[at]}`
    const field = { type, bytes: sizes[at] * counts[at], offset: pointBytes, column: columns }
    pointBytes += field.bytes
    columns += counts[at]
    return field
  })
  const axes = ['x', 'y', 'z'].map((axis) => fields[names.indexOf(axis)])
  if (axes.some(({ type, bytes }) => !READERS.has(type) || bytes === 0)) {
    throw fault('x, y and z have a TYPE, SIZE or COUNT that cannot be read. Export them as 4-byte floats.')
  }
  const colour = fields.find(({ bytes }, at) => /^rgba?$/.test(names[at]) && bytes === 4)

  const [width] = numbers(entries.has('WIDTH') ? 'WIDTH' : 'POINTS', 1)
  const [height] = numbers('HEIGHT', 1, 1)
  if (Math.max(width, height, width * height) > MAX_POINTS || width * height * pointBytes > MAX_BYTES)
    throw fault(TOO_LARGE)
  const [points] = numbers('POINTS', 1, width * height)
  if (points !== width * height) throw fault(`POINTS is ${points}, but WIDTH x HEIGHT is ${width * height}. ${AGAIN}`)
  const origin = [0, 1, 2].map((axis) => Number(entries.get('VIEWPOINT')?.[axis] ?? 0))
  if (!origin.every(Number.isFinite)) throw fault(`VIEWPOINT does not start with three numbers. ${AGAIN}`)
  const encoding = entries.get('DATA')?.[0] ?? ''
  return { width, height, axes, colour, pointBytes, columns, origin, encoding, bytes: text.length, lines: lines.length }
}

function emptyCloud({ width, height, colour }: Header): PointCloud {
  return { width, height, xyz: new Float32Array(3 * width * height), rgb: colour && new Uint8Array(3 * width * height) }
}

function setColour(rgb: Uint8Array, point: number, packed: number): void {
  rgb[3 * point] = packed >> 16
  rgb[3 * point + 1] = packed >> 8
  rgb[3 * point + 2] = packed
}

/** `layout` gives the byte at which a field starts, and the step to its value for the next point. */
function readBinary(data: Uint8Array, header: Header, layout: (field: Field) => [number, number]): PointCloud {
  const cloud = emptyCloud(header)
  const { xyz } = cloud
  const points = header.width * header.height
  const view = new DataView(data.buffer, data.byteOffset, data.byteLength)
  for (const [axis, field] of header.axes.entries()) {
    const [start, step] = layout(field)
    const read = READERS.get(field.type)!
    // Nearly every cloud is of 4-byte floats, which are read with no call in between.
    if (field.type === 'F4')
      for (let at = 0; at < points; at++) xyz[3 * at + axis] = view.getFloat32(start + at * step, true)
    else for (let at = 0; at < points; at++) xyz[3 * at + axis] = read(view, start + at * step)
  }
  if (header.colour && cloud.rgb) {
    const [start, step] = layout(header.colour)
    for (let at = 0; at < points; at++) setColour(cloud.rgb, at, view.getUint32(start + at * step, true))
  }
  return cloud
}

function readAscii(data: Uint8Array, header: Header, fault: Fault): PointCloud {
  const cloud = emptyCloud(header)
  const points = header.width * header.height
  const asFloat = new Float32Array(1)
  const asBits = new Uint32Array(asFloat.buffer)
  const lines = new TextDecoder().decode(data).split('\n', 2 * MAX_POINTS)
  let point = 0
  for (const [index, line] of lines.entries()) {
    const words = line.match(/\S+/g)
    if (!words) continue
    const faultHere = (message: string): InputError => fault(`line ${header.lines + index + 1} ${message}. ${AGAIN}`)
    if (point === points) throw faultHere(`is past the ${points} points that the header promises`)
    if (words.length !== header.columns) throw faultHere(`has ${words.length} values, not ${header.columns}`)
    const valueOf = ({ column }: Field): number => {
      const value = Number(words[column])
      if (!Number.isNaN(value) || /^[+-]?(nan|inf|1\.#)/i.test(words[column])) return value
      throw faultHere(`has ${quote(words[column])} where a number belongs`)
    }
    for (let axis = 0; axis < 3; axis++) cloud.xyz[3 * point + axis] = valueOf(header.axes[axis])
    if (header.colour && cloud.rgb) {
      // Writers print the colour's 32 bits either as an integer or as the float with those bits, whatever TYPE says.
      const value = (asFloat[0] = valueOf(header.colour))
      setColour(cloud.rgb, point, Number.isInteger(value) && Math.abs(value) < 2 ** 32 ? value : asBits[0])
    }
    point++
  }
  if (point < points) throw fault(`it is cut short, after ${point} of ${points} points. ${AGAIN}`)
  return cloud
}

function readPoints(data: Uint8Array, header: Header, fault: Fault): PointCloud {
  const points = header.width * header.height
  const size = points * header.pointBytes
  const need = (bytes: number): void => {
    if (data.length < bytes) throw fault(`it is cut short, after ${data.length} of ${bytes} bytes of points. ${AGAIN}`)
  }
  if (header.encoding === 'ascii') return readAscii(data, header, fault)
  if (header.encoding === 'binary') {
    need(size)
    return readBinary(data, header, ({ offset }) => [offset, header.pointBytes])
  }
  if (header.encoding !== 'binary_compressed') {
    throw fault(`DATA is ${quote(header.encoding)}. Export it as ascii, binary or binary_compressed.`)
  }
  need(8)
  const end = 8 + new DataView(data.buffer, data.byteOffset).getUint32(0, true)
  need(end)
  const unpacked = inflateLzf(data.subarray(8, end), size)
  if (!unpacked) throw fault(`its compressed points are damaged, or do not match the header. ${AGAIN}`)
  return readBinary(unpacked, header, ({ offset, bytes }) => [offset * points, bytes])
}

/** The points in file order, measured from the sensor. One at the sensor itself, as some drivers write, is invalid. */
export function parsePcd(file: Uint8Array, path: string): PointCloud {
  const fault: Fault = (message) => new InputError(`${path}: ${message}`)
  const header = parseHeader(file, fault)
  const cloud = readPoints(file.subarray(header.bytes), header, fault)
  const { xyz } = cloud
  for (let at = 0; at < xyz.length; at += 3) {
    for (let axis = 0; axis < 3; axis++) xyz[at + axis] -= header.origin[axis]
    const reach = Math.abs(xyz[at]) + Math.abs(xyz[at + 1]) + Math.abs(xyz[at + 2])
    if (!(reach > 0 && reach < Infinity)) xyz[at] = xyz[at + 1] = xyz[at + 2] = NaN
  }
  return cloud
}

export async function readPcd(path: string): Promise<PointCloud> {
  const { size } = await stat(path).catch((error) => failToRead(path, error))
  if (size > MAX_BYTES) throw new InputError(`${path}: ${TOO_LARGE}`)
  return parsePcd(await readFile(path).catch((error) => failToRead(path, error)), path)
}
