// Choosing a mixture by BIC, k = 1 to 15, beside scikit-learn on the same points. One thread each, in processor seconds.
// Usage: node bench/mixture.ts [SEED]
import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { selectMixture } from '../src/core/concepts/mixture/select.ts'
import { gaussian, pick, seededRandom, type Random } from '../src/core/random.ts'
import { timed } from './timing/processor.ts'

const PEER = join(import.meta.dirname, '../.peers/sklearn')
/** scikit-learn's `reg_covar`. */
const VARIANCE_FLOOR = 1e-6

/** Points, axes, planted clusters, and the spread of a cluster in a box of side 10. */
const SHAPES = [
  [20_000, 3, 8, 0.4],
  [2_000, 33, 4, 0.4],
  [20_000, 3, 5, 1],
  [2_000, 33, 1, 1],
  [200, 2, 3, 0.3],
  [5_000, 1, 3, 0.2],
  [5_000, 10, 12, 0.8],
  [100_000, 2, 6, 0.2],
]

/** Each cluster is a Gaussian with its own random tilt. */
function plant([n, d, k, spread]: number[], random: Random): number[][] {
  const vector = (value: (axis: number) => number): number[] => Array.from({ length: d }, (_, axis) => value(axis))
  const clusters = Array.from({ length: k }, () => ({
    mean: vector(() => 10 * random()),
    tilt: vector(() => 0).map((_, row) =>
      vector((axis) => Number(axis === row) + (0.4 * gaussian(random)) / Math.sqrt(d)),
    ),
  }))
  return Array.from({ length: n }, () => {
    const { mean, tilt } = pick(random, clusters)
    const noise = vector(() => spread * gaussian(random))
    return vector((row) => tilt[row].reduce((sum, factor, axis) => sum + factor * noise[axis], mean[row]))
  })
}

interface Run {
  seconds: number
  bics: number[]
}

function ours(points: number[][], seed: number): Run {
  const { result, seconds } = timed(() => selectMixture(points, { seed, varianceFloor: VARIANCE_FLOOR }))
  return { seconds, bics: result.curve.map(({ bic }) => bic) }
}

function peer(points: number[][]): Run {
  // An empty environment lets OpenBLAS choose its fastest code for this processor.
  const env = { OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1', PYTHONWARNINGS: 'ignore' }
  const script = join(import.meta.dirname, 'mixture.py')
  return JSON.parse(execFileSync(join(PEER, 'bin/python'), [script], { input: JSON.stringify(points), env }).toString())
}

if (!existsSync(PEER)) {
  execFileSync('micromamba', ['create', '-yq', '-p', PEER, '-c', 'conda-forge', 'scikit-learn'], { stdio: 'inherit' })
}
const seed = Number(process.argv[2] ?? 1)
const random = seededRandom(seed)
const chosen = ({ bics }: Run): number => bics.indexOf(Math.min(...bics)) + 1
// The peer is warmed up too.
ours(plant([2_000, 5, 3, 1], random), seed)

const rows = SHAPES.map((shape) => {
  const points = plant(shape, random)
  const [mine, theirs] = [ours(points, seed), peer(points)]
  const lead = Math.min(...theirs.bics) - Math.min(...mine.bics)
  // Choosing another k is a failure unless that mixture is the better one.
  if (chosen(mine) !== chosen(theirs) && lead < 0) process.exitCode = 1
  return {
    points: `${shape[0]} x ${shape[1]}`,
    'planted k': shape[2],
    'our k': chosen(mine),
    'their k': chosen(theirs),
    'BIC lower by': Math.round(lead),
    'our s': Number(mine.seconds.toFixed(3)),
    'their s': Number(theirs.seconds.toFixed(3)),
    'times faster': Number((theirs.seconds / mine.seconds).toFixed(1)),
  }
})
console.table(rows)
