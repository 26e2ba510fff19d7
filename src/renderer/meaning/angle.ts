/** The angle of a point's first two coordinates, anticlockwise from the first axis: from 0 up to 360. */
export function degreesOf([x, y]: number[]): number {
  return ((Math.atan2(y, x) * 180) / Math.PI + 360) % 360
}
