import { seededRandom } from '../random.ts'

/** A covariance grows with the square of a point's length, so a longer one is folded to this. Models depend on it. */
export const LONGEST_POINT = 128

/**
 * Gives a count sketch for points of this length: each number is added to one of LONGEST_POINT sums, with a sign of its
 * own. That keeps the distance between two points to about 6%.
 */
export function folderOf(length: number): (point: number[]) => number[] {
  const random = seededRandom(1)
  const signs = Array.from({ length }, () => (random() < 0.5 ? -1 : 1))
  return (point) => {
    const folded = Array<number>(LONGEST_POINT).fill(0)
    for (let at = 0; at < length; at++) folded[at % LONGEST_POINT] += signs[at] * point[at]
    return folded
  }
}
