import type { Random } from '../../random.ts'
import type { Sample } from './sample.ts'

/** With seeds to spare, every true cluster gets one, and merging takes the spare ones away. */
const SEEDS_PER_COMPONENT = 3

interface Cell {
  count: number
  mean: number[]
  /** The seeds whose points it holds, with those merged earliest side by side. */
  seeds: number[]
}

/** k-means++: each point's nearest seed, of at most `most`. */
function nearestSeeds({ d, points, counts }: Sample, most: number, random: Random): Int32Array {
  const nearest = new Int32Array(counts.length)
  const gaps = new Float64Array(counts.length).fill(Infinity)
  const masses = Float64Array.from(counts)
  let total = counts.reduce((sum, count) => sum + count)
  for (let seed = 0; seed < most && total > 0; seed++) {
    let chosen = 0
    for (let left = random() * total - masses[0]; left >= 0 && chosen + 1 < counts.length;) left -= masses[++chosen]
    total = 0
    for (let at = 0; at < counts.length; at++) {
      let gap = 0
      for (let axis = 0; axis < d; axis++) gap += (points[at * d + axis] - points[chosen * d + axis]) ** 2
      if (gap < gaps[at]) {
        gaps[at] = gap
        masses[at] = gap * counts[at]
        nearest[at] = seed
      }
      total += masses[at]
    }
  }
  return nearest
}

function cellOf({ d, points, counts }: Sample, seed: number, members: number[]): Cell {
  const mean = Array<number>(d).fill(0)
  let count = 0
  for (const at of members) {
    count += counts[at]
    for (let axis = 0; axis < d; axis++) mean[axis] += (counts[at] / count) * (points[at * d + axis] - mean[axis])
  }
  return { count, mean, seeds: [seed] }
}

/** Ward's rule: merges the two cells whose union adds least to the squared error. */
function mergeNearest(cells: Cell[]): Cell[] {
  let [a, b] = cells
  let least = Infinity
  cells.forEach((one, at) => {
    for (const other of cells.slice(0, at)) {
      const gap = one.mean.reduce((sum, x, axis) => sum + (x - other.mean[axis]) ** 2, 0)
      const cost = gap / (1 / one.count + 1 / other.count)
      if (cost < least) [a, b, least] = [one, other, cost]
    }
  })
  const count = a.count + b.count
  const mean = a.mean.map((x, axis) => x + (b.count / count) * (b.mean[axis] - x))
  return [...cells.filter((cell) => cell !== a && cell !== b), { count, mean, seeds: [...a.seeds, ...b.seeds] }]
}

/**
 * Means to start EM from, for 1, 2, ... components, up to `most` or the number of distinct points.
 * `order` lists the points so that near ones stand together.
 */
export function findStarts(sample: Sample, most: number, random: Random): { starts: number[][][]; order: number[] } {
  const nearest = nearestSeeds(sample, SEEDS_PER_COMPONENT * most, random)
  const members = Map.groupBy(nearest.keys(), (at) => nearest[at])
  const levels = [Array.from(members, ([seed, own]) => cellOf(sample, seed, own))]
  while (levels[0].length > 1) levels.unshift(mergeNearest(levels[0]))
  return {
    starts: levels.slice(0, most).map((cells) => cells.map(({ mean }) => mean)),
    order: levels[0][0].seeds.flatMap((seed) => members.get(seed)!),
  }
}
