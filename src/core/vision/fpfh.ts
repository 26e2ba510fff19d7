import { bytes } from './fpfh.generated.ts'

/** Metres. */
const VOXEL = 0.005
const NORMAL_RADIUS = 0.015
const FEATURE_RADIUS = 0.025
export const FPFH_BINS = 33
/** The kernel pads a histogram to whole vectors. */
const PADDED = 36
const PAGE = 65_536
/** The most buckets along an axis. A wider cloud gets larger ones. */
const MAX_BUCKETS = 64

type Step = (...values: number[]) => void
type Kernel = { memory: WebAssembly.Memory } & Record<'findNeighbours' | 'findNormals' | 'countAngles' | 'blend', Step>

let instance: Kernel | undefined

/** The mean of the points in each occupied cube of side VOXEL. */
export function thinOut(xyz: Float32Array): Float32Array {
  const count = xyz.length / 3
  const bits = 33 - Math.clz32(count)
  const slots = new Int32Array(1 << bits)
  const keys = new Int32Array(count + 1)
  const sums = new Float32Array(4 * count + 4)
  let voxels = 0
  for (let at = 0; at < xyz.length; at += 3) {
    // Ten bits for each axis tell apart any two voxels within five metres.
    let key = 0
    for (let axis = 0; axis < 3; axis++) key = (key << 10) | (Math.floor(xyz[at + axis] / VOXEL) & 1023)
    let slot = Math.imul(key, 0x9e3779b1) >>> (32 - bits)
    while (slots[slot] && keys[slots[slot]] !== key) slot = (slot + 1) & (slots.length - 1)
    const voxel = (slots[slot] ||= ++voxels)
    keys[voxel] = key
    for (let axis = 0; axis < 3; axis++) sums[4 * voxel + axis] += xyz[at + axis]
    sums[4 * voxel + 3]++
  }
  const means = new Float32Array(3 * voxels)
  for (let voxel = 1; voxel <= voxels; voxel++) {
    for (let axis = 0; axis < 3; axis++) means[3 * voxel - 3 + axis] = sums[4 * voxel + axis] / sums[4 * voxel + 3]
  }
  return means
}

/** Sorts the points into cubes as wide as the search, with an empty layer round them. */
function bucketed(xyz: Float32Array): { buckets: Int32Array; firsts: Int32Array; row: number; layer: number } {
  const buckets = new Int32Array(xyz.length / 3)
  const steps = [1]
  for (let axis = 0; axis < 3; axis++) {
    let [low, high] = [Infinity, -Infinity]
    for (let at = axis; at < xyz.length; at += 3) {
      if (xyz[at] < low) low = xyz[at]
      if (xyz[at] > high) high = xyz[at]
    }
    const side = Math.max(FEATURE_RADIUS, (high - low) / MAX_BUCKETS)
    const step = steps[axis]
    for (let at = 0; at < buckets.length; at++)
      buckets[at] += step * (1 + Math.floor((xyz[3 * at + axis] - low) / side))
    steps.push(step * (3 + Math.floor((high - low) / side)))
  }
  const firsts = new Int32Array(steps[3] + 1)
  for (let at = 0; at < buckets.length; at++) firsts[buckets[at] + 1]++
  for (let bucket = 1; bucket < firsts.length; bucket++) firsts[bucket] += firsts[bucket - 1]
  return { buckets, firsts, row: steps[1], layer: steps[2] }
}

/**
 * The 33 bins for each of at least one point, seen from the origin.
 *
 * The kernel's memory, in 4-byte words after its own first page, has for each point in the order of their buckets:
 * its vector, its normal, its two histograms, its x, y and z in three arrays, its runs, and the start of its list.
 */
export function fpfhOf(xyz: Float32Array): Float32Array {
  const count = xyz.length / 3
  let end = PAGE / 4
  const [points, normals, simple, histograms, axes, runs, starts] = [4, 4, PADDED, PADDED, 3, 18, 2].map(
    (words) => (end += words * count) - words * count,
  )
  const kernel = (instance ??= new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports as Kernel)
  const { memory } = kernel
  memory.grow(Math.max(0, Math.ceil((4 * end - memory.buffer.byteLength) / PAGE)))
  const [floats, integers] = [new Float32Array(memory.buffer), new Int32Array(memory.buffer)]

  const { buckets, firsts, row, layer } = bucketed(xyz)
  const next = firsts.slice()
  const ranks = buckets.map((bucket) => next[bucket]++)
  for (let at = 0; at < count; at++) {
    const rank = ranks[at]
    for (let axis = 0; axis < 3; axis++) {
      floats[points + 4 * rank + axis] = floats[axes + axis * count + rank] = xyz[3 * at + axis]
    }
    floats[points + 4 * rank + 3] = 0
    let run = runs + 18 * rank
    for (let level = buckets[at] - layer; level <= buckets[at] + layer; level += layer) {
      for (let middle = level - row; middle <= level + row; middle += row) {
        integers[run++] = firsts[middle - 1]
        integers[run++] = firsts[middle + 2]
      }
    }
  }
  kernel.findNeighbours(count, 4 * axes, 4 * runs, FEATURE_RADIUS, 4 * starts, 4 * end)
  kernel.findNormals(count, 4 * points, 4 * starts, NORMAL_RADIUS, 4 * normals)
  kernel.countAngles(count, 4 * points, 4 * normals, 4 * starts, 4 * simple)
  kernel.blend(count, 4 * starts, 4 * simple, 4 * histograms)

  const sorted = new Float32Array(memory.buffer, 4 * histograms)
  const result = new Float32Array(FPFH_BINS * count)
  for (let at = 0; at < count; at++) {
    for (let bin = 0; bin < FPFH_BINS; bin++) result[FPFH_BINS * at + bin] = sorted[PADDED * ranks[at] + bin]
  }
  return result
}

/** An object's shape: the mean histogram of its points, seen from the origin. */
export function shapeOf(xyz: Float32Array): number[] {
  const histograms = fpfhOf(thinOut(xyz))
  const sums = new Float64Array(FPFH_BINS)
  for (let at = 0; at < histograms.length; at += FPFH_BINS) {
    for (let bin = 0; bin < FPFH_BINS; bin++) sums[bin] += histograms[at + bin]
  }
  return Array.from(sums, (sum) => (sum * FPFH_BINS) / histograms.length)
}
