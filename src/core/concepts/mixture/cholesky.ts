/** The lower triangle L with L Lᵀ = covariance. Both are row-major d x d. */
export function cholesky(covariance: ArrayLike<number>, d: number): Float64Array {
  const lower = new Float64Array(d * d)
  for (let row = 0; row < d; row++) {
    for (let column = 0; column <= row; column++) {
      let rest = covariance[row * d + column]
      for (let at = 0; at < column; at++) rest -= lower[row * d + at] * lower[column * d + at]
      lower[row * d + column] = row === column ? Math.sqrt(rest) : rest / lower[column * d + column]
    }
  }
  return lower
}
