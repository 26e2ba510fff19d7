/** Distinct points, each with the number of times that it was seen. */
export interface Sample {
  d: number
  /** n x d. */
  points: Float64Array
  counts: number[]
}

export function collapseRepeats(all: number[][]): Sample {
  const d = all[0].length
  const points = new Float64Array(all.length * d)
  const words = new Int32Array(points.buffer)
  const counts: number[] = []
  const byHash = new Map<number, number>()
  for (const point of all) {
    const next = counts.length
    for (let axis = 0; axis < d; axis++) points[next * d + axis] = point[axis]
    let hash = 0
    for (let at = 2 * d * next; at < 2 * d * (next + 1); at++) {
      hash = Math.imul(hash ^ words[at], 0x9e3779b1)
      hash ^= hash >>> 15
    }
    // Points that only share a hash stay apart, which costs time and nothing else.
    const seen = byHash.get(hash >> 1)
    if (seen !== undefined && point.every((x, axis) => x === points[seen * d + axis])) counts[seen]++
    else byHash.set(hash >> 1, counts.push(1) - 1)
  }
  return { d, points: points.subarray(0, counts.length * d), counts }
}
