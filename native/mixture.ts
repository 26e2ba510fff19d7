// AssemblyScript: one pass of EM over a Gaussian mixture. src/core/concepts/mixture/kernel.ts lays out the memory.
// Points go eight at a time. A "row" is one f64 for each of the eight, held in four vectors.

const ROW: usize = 64
/** A component this many nats less likely than the best has no share in a point. */
const NEGLIGIBLE: f64 = 20

/** For x from -NEGLIGIBLE to 0, within 1e-9, as a Taylor series of x / 64 squared six times. Below that, 0. */
function exponential(x: v128): v128 {
  const small = f64x2.mul(x, f64x2.splat(1.0 / 64))
  let y = f64x2.add(f64x2.mul(small, f64x2.splat(1.0 / 120)), f64x2.splat(1.0 / 24))
  y = f64x2.add(f64x2.mul(small, y), f64x2.splat(1.0 / 6))
  y = f64x2.add(f64x2.mul(small, y), f64x2.splat(0.5))
  y = f64x2.add(f64x2.mul(small, y), f64x2.splat(1))
  y = f64x2.add(f64x2.mul(small, y), f64x2.splat(1))
  y = squared(squared(squared(squared(squared(squared(y))))))
  return v128.and(y, f64x2.gt(x, f64x2.splat(-NEGLIGIBLE)))
}

function squared(x: v128): v128 {
  return f64x2.mul(x, x)
}

function storeRow(row: usize, a: v128, b: v128, c: v128, d: v128): void {
  v128.store(row, a)
  v128.store(row, b, 16)
  v128.store(row, c, 32)
  v128.store(row, d, 48)
}

/**
 * Writes twice the log density of each point to `scores`, whitening one axis at a time by forward substitution.
 * The density only falls, so this gives up, and says so, once all eight are below `least`.
 */
function score(points: usize, axes: usize, component: usize, whitened: usize, least: usize, scores: usize): bool {
  let scoreA = v128.load64_splat(component)
  let scoreB = scoreA
  let scoreC = scoreA
  let scoreD = scoreA
  let next = component + 8 + 8 * axes
  for (let axis: usize = 0; axis < axes; axis++) {
    const mean = v128.load64_splat(component + 8 * axis, 8)
    const row = points + axis * ROW
    let a = f64x2.sub(v128.load(row), mean)
    let b = f64x2.sub(v128.load(row, 16), mean)
    let c = f64x2.sub(v128.load(row, 32), mean)
    let d = f64x2.sub(v128.load(row, 48), mean)
    const own = whitened + axis * ROW
    for (let earlier = whitened; earlier < own; earlier += ROW, next += 8) {
      const factor = v128.load64_splat(next)
      a = f64x2.sub(a, f64x2.mul(factor, v128.load(earlier)))
      b = f64x2.sub(b, f64x2.mul(factor, v128.load(earlier, 16)))
      c = f64x2.sub(c, f64x2.mul(factor, v128.load(earlier, 32)))
      d = f64x2.sub(d, f64x2.mul(factor, v128.load(earlier, 48)))
    }
    const scale = v128.load64_splat(next)
    next += 8
    a = f64x2.mul(a, scale)
    b = f64x2.mul(b, scale)
    c = f64x2.mul(c, scale)
    d = f64x2.mul(d, scale)
    storeRow(own, a, b, c, d)
    scoreA = f64x2.sub(scoreA, squared(a))
    scoreB = f64x2.sub(scoreB, squared(b))
    scoreC = f64x2.sub(scoreC, squared(c))
    scoreD = f64x2.sub(scoreD, squared(d))
    const front = v128.or(f64x2.gt(scoreA, v128.load(least)), f64x2.gt(scoreB, v128.load(least, 16)))
    const back = v128.or(f64x2.gt(scoreC, v128.load(least, 32)), f64x2.gt(scoreD, v128.load(least, 48)))
    if (!v128.any_true(v128.or(front, back))) return false
  }
  storeRow(scores, scoreA, scoreB, scoreC, scoreD)
  return true
}

/** Adds the lower triangle of share · z zᵀ to `moments`, where z is 1 followed by the point less the mean. */
function addMoments(points: usize, axes: usize, component: usize, shares: usize, z: usize, moments: usize): void {
  for (let axis: usize = 0; axis < axes; axis++) {
    const mean = v128.load64_splat(component + 8 * axis, 8)
    const row = points + axis * ROW
    const a = f64x2.sub(v128.load(row), mean)
    const b = f64x2.sub(v128.load(row, 16), mean)
    storeRow(z + (axis + 1) * ROW, a, b, f64x2.sub(v128.load(row, 32), mean), f64x2.sub(v128.load(row, 48), mean))
  }
  for (let row = z; row <= z + axes * ROW; row += ROW) {
    const a = f64x2.mul(v128.load(shares), v128.load(row))
    const b = f64x2.mul(v128.load(shares, 16), v128.load(row, 16))
    const c = f64x2.mul(v128.load(shares, 32), v128.load(row, 32))
    const d = f64x2.mul(v128.load(shares, 48), v128.load(row, 48))
    for (let column = z; column <= row; column += ROW, moments += 16) {
      const front = f64x2.add(f64x2.mul(a, v128.load(column)), f64x2.mul(b, v128.load(column, 16)))
      const back = f64x2.add(f64x2.mul(c, v128.load(column, 32)), f64x2.mul(d, v128.load(column, 48)))
      v128.store(moments, f64x2.add(v128.load(moments), f64x2.add(front, back)))
    }
  }
}

/** The E step, and the sums that the M step needs. Gives the log-likelihood. `scratch` holds axes + 2k + 2 rows. */
export function expect(
  blocks: usize,
  blocksEnd: usize,
  axes: usize,
  k: usize,
  components: usize,
  moments: usize,
  scratch: usize,
): f64 {
  const cells = ((axes + 1) * (axes + 2)) / 2
  const z = scratch
  const least = z + (axes + 1) * ROW
  /** The components that have a share in the block, as u32, and then a row of scores for each. */
  const live = least + ROW
  const scores = live + k * ROW
  const one = f64x2.splat(1)
  const margin = f64x2.splat(2 * NEGLIGIBLE)
  storeRow(z, one, one, one, one)
  let logLikelihood: f64 = 0
  let likeliest: usize = 0

  for (let counts = blocks; counts < blocksEnd; counts += (axes + 1) * ROW) {
    const points = counts + ROW
    const none = f64x2.splat(-Infinity)
    storeRow(least, none, none, none, none)
    let lives: usize = 0
    // Neighbouring blocks are alike, and starting from the last one's winner rules the others out soonest.
    for (let tried: usize = 0, at = likeliest; tried < k; tried++, at = at + 1 === k ? 0 : at + 1) {
      const row = scores + lives * ROW
      if (!score(points, axes, components + at * cells * 8, z + ROW, least, row)) continue
      store<u32>(live + 4 * lives++, <u32>at)
      if (load<f64>(row) - 2 * NEGLIGIBLE > load<f64>(least)) likeliest = at
      for (let lane: usize = 0; lane < ROW; lane += 16) {
        v128.store(least + lane, f64x2.pmax(v128.load(least + lane), f64x2.sub(v128.load(row + lane), margin)))
      }
    }

    const scoresEnd = scores + lives * ROW
    for (let lane: usize = 0; lane < ROW; lane += 16) {
      let top = none
      for (let cell = scores + lane; cell < scoresEnd; cell += ROW) top = f64x2.pmax(top, v128.load(cell))
      let sum = f64x2.splat(0)
      for (let cell = scores + lane; cell < scoresEnd; cell += ROW) {
        const share = exponential(f64x2.mul(f64x2.sub(v128.load(cell), top), f64x2.splat(0.5)))
        v128.store(cell, share)
        sum = f64x2.add(sum, share)
      }
      const count = v128.load(counts + lane)
      const logSum = f64x2(Math.log(f64x2.extract_lane(sum, 0)), Math.log(f64x2.extract_lane(sum, 1)))
      const gain = f64x2.mul(count, f64x2.add(f64x2.mul(top, f64x2.splat(0.5)), logSum))
      logLikelihood += f64x2.extract_lane(gain, 0) + f64x2.extract_lane(gain, 1)
      const scale = f64x2.div(count, sum)
      for (let cell = scores + lane; cell < scoresEnd; cell += ROW) v128.store(cell, f64x2.mul(v128.load(cell), scale))
    }

    for (let index: usize = 0; index < lives; index++) {
      const at = <usize>load<u32>(live + 4 * index)
      addMoments(points, axes, components + at * cells * 8, scores + index * ROW, z, moments + at * cells * 16)
    }
  }
  return logLikelihood
}
