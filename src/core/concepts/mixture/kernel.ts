import { cholesky } from './cholesky.ts'
import { bytes } from './kernel.generated.ts'
import type { Mixture } from './mixture.ts'
import type { Sample } from './sample.ts'

const LANES = 8
const BYTES = Float64Array.BYTES_PER_ELEMENT
const PAGE = 65_536

type Kernel = { memory: WebAssembly.Memory; expect: (...addresses: number[]) => number }

// Compiled on first use: reading commands needs no WebAssembly.
let instance: Kernel | undefined

/**
 * Gives one round of EM, which improves a mixture in place and returns the log-likelihood that it had before.
 * The kernel has one memory, so a round is good only until the next call of this function.
 *
 * That memory, in f64 after the kernel's own first page, with `cells` = (d + 1)(d + 2) / 2:
 * - blocks: for every 8 points, a row of their counts and then a row for each axis;
 * - scratch rows;
 * - moments: for each component, `cells` pairs, each pair to be added up;
 * - components: for each, twice its log scale, its mean, and its Cholesky triangle with the diagonal inverted.
 */
export function emRound(sample: Sample, order: number[], most: number, floor: number): (mixture: Mixture) => number {
  const { d, points, counts } = sample
  const total = counts.reduce((sum, count) => sum + count)
  const cells = ((d + 1) * (d + 2)) / 2
  const lanes = Math.ceil(order.length / LANES) * LANES
  const blocks = PAGE / BYTES
  const scratch = blocks + lanes * (d + 1)
  const moments = scratch + (d + 2 * most + 2) * LANES
  const components = moments + 2 * most * cells

  const { memory, expect } = (instance ??= new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports as Kernel)
  memory.grow(Math.max(0, Math.ceil(((components + most * cells) * BYTES - memory.buffer.byteLength) / PAGE)))
  const heap = new Float64Array(memory.buffer)
  for (let lane = 0; lane < lanes; lane++) {
    // The last block is filled up with a point that counts for nothing.
    const at = order[Math.min(lane, order.length - 1)]
    const cell = blocks + (lane - (lane % LANES)) * (d + 1) + (lane % LANES)
    heap[cell] = lane < order.length ? counts[at] : 0
    for (let axis = 0; axis < d; axis++) heap[cell + (axis + 1) * LANES] = points[at * d + axis]
  }
  const lower = new Float64Array(d * d)

  function write({ weights, means, covariances }: Mixture, component: number): void {
    const start = components + component * cells
    cholesky(covariances[component], d, lower)
    heap[start] = 2 * Math.log(weights[component]) - d * Math.log(2 * Math.PI)
    heap.set(means[component], start + 1)
    for (let row = 0, next = start + 1 + d; row < d; row++) {
      for (let column = 0; column < row; column++) heap[next++] = lower[row * d + column]
      heap[next++] = 1 / lower[row * d + row]
      heap[start] -= 2 * Math.log(lower[row * d + row])
    }
  }

  const shift = new Float64Array(d)

  /** The moments are taken about the old mean, which keeps them accurate far from the origin. */
  function maximise({ weights, means, covariances }: Mixture, component: number): void {
    let next = moments + 2 * component * cells
    const mass = heap[next++] + heap[next++]
    weights[component] = mass / total
    if (mass === 0) return
    const covariance = covariances[component]
    for (let row = 0; row < d; row++) {
      shift[row] = (heap[next++] + heap[next++]) / mass
      means[component][row] += shift[row]
      for (let column = 0; column <= row; column++) {
        const entry = (heap[next++] + heap[next++]) / mass - shift[row] * shift[column]
        covariance[row * d + column] = covariance[column * d + row] =
          row === column ? Math.max(entry, 0) + floor : entry
      }
    }
  }

  return (mixture) => {
    const k = mixture.weights.length
    for (let component = 0; component < k; component++) write(mixture, component)
    heap.fill(0, moments, moments + 2 * k * cells)
    const logLikelihood = expect(
      blocks * BYTES,
      scratch * BYTES,
      d,
      k,
      components * BYTES,
      moments * BYTES,
      scratch * BYTES,
    )
    for (let component = 0; component < k; component++) maximise(mixture, component)
    return logLikelihood
  }
}
