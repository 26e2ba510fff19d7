import { cholesky } from './cholesky.ts'

export interface Mixture {
  weights: number[]
  means: number[][]
  /** Full, row-major d x d. */
  covariances: number[][]
}

/** Gives a point's most probable component, and its Mahalanobis distance from that one. */
export function mixtureClassifier(mixture: Mixture): (point: number[]) => { component: number; mahalanobis: number } {
  const d = mixture.means[0].length
  const factors = mixture.covariances.map((covariance) => cholesky(covariance, d))
  const logScales = factors.map((lower, component) => {
    let logScale = Math.log(mixture.weights[component])
    for (let axis = 0; axis < d; axis++) logScale -= Math.log(lower[axis * d + axis])
    return logScale
  })
  const whitened = new Float64Array(d)
  return (point) => {
    let best = 0
    let bestScore = -Infinity
    let bestSquared = Infinity
    for (let component = 0; component < factors.length; component++) {
      const lower = factors[component]
      const mean = mixture.means[component]
      let squared = 0
      for (let row = 0; row < d; row++) {
        let rest = point[row] - mean[row]
        for (let at = 0; at < row; at++) rest -= lower[row * d + at] * whitened[at]
        whitened[row] = rest / lower[row * d + row]
        squared += whitened[row] ** 2
      }
      const score = logScales[component] - squared / 2
      if (score > bestScore) {
        best = component
        bestScore = score
        bestSquared = squared
      }
    }
    return { component: best, mahalanobis: Math.sqrt(bestSquared) }
  }
}
