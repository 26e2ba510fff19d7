export function normalised(masses: number[]): number[] {
  const total = masses.reduce((sum, mass) => sum + mass, 0)
  return masses.map((mass) => mass / total)
}

export function softmax(scores: number[]): number[] {
  const top = Math.max(...scores)
  return normalised(scores.map((score) => Math.exp(score - top)))
}
