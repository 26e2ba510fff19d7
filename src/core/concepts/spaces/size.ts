import type { FeatureSpace } from './feature-space.ts'

/** The logarithm of the side of a cube of the same volume, so that only ratios matter. */
export const size: FeatureSpace = {
  name: 'size',
  tag: 'shape',
  ofObject: ({ size: [x, y, z] }) => [Math.log(x * y * z) / 3],
  resolution: () => 0.06,
  reach: 6,
}
