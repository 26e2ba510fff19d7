import { gaussian, seededRandom } from '../random.ts'
import { withChainsJoined } from './mixture/chains.ts'
import { selectMixture } from './mixture/select.ts'

const MIN_AXES = 3
const MAX_AXES = 32
/** The share of the variance that the axes must keep. */
const KEPT = 0.9
/** A principal axis averages over many of the feature's own, so it resolves this many times finer. */
const SHARPER = 3
const ITERATIONS = 60

const dot = (a: number[], b: number[]): number => a.reduce((sum, value, axis) => sum + value * b[axis], 0)

/** Of centred points, by power iteration: at least `wanted` if they vary in so many ways, and more until KEPT is met. */
function principalAxes(points: number[][], wanted: number, floor: number): { axes: number[][]; rest: number } {
  const columns = points[0].map((_, axis) => points.map((point) => point[axis]))
  const covariance = columns.map((a) => columns.map((b) => dot(a, b) / points.length))
  const total = covariance.reduce((sum, row, axis) => sum + row[axis], 0)
  const random = seededRandom(1)
  const axes: number[][] = []
  let rest = total
  while (axes.length < MAX_AXES && rest > floor && (axes.length < wanted || rest > (1 - KEPT) * total)) {
    let axis = columns.map(() => gaussian(random))
    let variance = 0
    for (let round = 0; round < ITERATIONS; round++) {
      const stretched = axes.reduce(
        (vector, earlier) => {
          const share = dot(vector, earlier)
          return vector.map((value, at) => value - share * earlier[at])
        },
        covariance.map((row) => dot(row, axis)),
      )
      variance = Math.sqrt(dot(stretched, stretched))
      axis = stretched.map((value) => value / variance)
    }
    axes.push(axis)
    rest -= variance
  }
  return { axes, rest }
}

/**
 * Chooses a mixture by BIC. A full covariance in many dimensions costs so much that BIC would find one cluster, so those
 * points are clustered along their principal axes: more of them for more points. The mixture is in the points' own space.
 */
export function clusterPoints(
  points: number[][],
  seed: number,
  resolution: number,
  widest = Infinity,
): ReturnType<typeof selectMixture> {
  const dimensions = points[0].length
  const wanted = Math.max(MIN_AXES, Math.round(Math.log2(points.length)) - 2)
  const asTheyAre = (): ReturnType<typeof selectMixture> =>
    selectMixture(points, { seed, varianceFloor: resolution ** 2, varianceCeiling: widest ** 2 })
  if (dimensions <= wanted) return asTheyAre()
  const centre = points[0].map((_, axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length)
  const centred = points.map((point) => point.map((value, axis) => value - centre[axis]))
  const varianceFloor = (resolution / SHARPER) ** 2
  const { axes, rest } = principalAxes(centred, wanted, varianceFloor)
  if (axes.length === 0 || axes.length === dimensions) return asTheyAre()

  const projected = centred.map((point) => axes.map((axis) => dot(axis, point)))
  const { mixture: pieces, curve } = selectMixture(projected, { seed, varianceFloor })
  const mixture = withChainsJoined(pieces)
  const rows = centre.map((_, at) => axes.map((axis) => axis[at]))
  // Every cluster has the same spread off the axes, so that sways no choice between them.
  const offAxes = resolution ** 2 + rest / (dimensions - axes.length)
  const lifted = (covariance: number[]): number[] =>
    rows.flatMap((row, at) => {
      const spread = axes.map((_, axis) => dot(row, covariance.slice(axis * axes.length)) - offAxes * row[axis])
      return rows.map((column, other) => dot(spread, column) + (at === other ? offAxes : 0))
    })
  const means = mixture.means.map((mean) => rows.map((row, at) => centre[at] + dot(row, mean)))
  return { mixture: { weights: mixture.weights, means, covariances: mixture.covariances.map(lifted) }, curve }
}
