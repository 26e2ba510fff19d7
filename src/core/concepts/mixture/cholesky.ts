/** Rounding can take a pivot of a flat covariance below zero. It is kept above this share of its variance. */
const LEAST_PIVOT = 1e-12

/** The lower triangle L with L Lᵀ = covariance. Both are row-major d x d. */
export function cholesky(covariance: ArrayLike<number>, d: number, lower = new Float64Array(d * d)): Float64Array {
  for (let row = 0; row < d; row++) {
    for (let column = 0; column <= row; column++) {
      const entry = covariance[row * d + column]
      let rest = entry
      for (let at = 0; at < column; at++) rest -= lower[row * d + at] * lower[column * d + at]
      lower[row * d + column] =
        row === column ? Math.sqrt(Math.max(rest, LEAST_PIVOT * entry)) : rest / lower[column * d + column]
    }
  }
  return lower
}
