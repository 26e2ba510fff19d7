import type { Scene, SceneObject, Vec3 } from '../scene/scene.ts'
import { gapBetween, turned } from '../vision/vectors.ts'

/** Metres: more than a camera's noise, and less than would spoil a grasp. */
const STILL = 0.012
/** How near to its goal a placed object must be seen. */
const PLACED = 0.025
const RESIZED = 0.025
/** In sRGB levels. Shade changes a colour by less. */
const REPAINTED = 80

function isAlike(a: SceneObject, b: SceneObject, within: number): boolean {
  const isSameColour = !a.rgb || !b.rgb || gapBetween(a.rgb, b.rgb) <= REPAINTED
  return isSameColour && gapBetween(a.position, b.position) <= within && Math.abs(a.size[2] - b.size[2]) <= RESIZED
}

/** How much longer than wide an object is, and which way. It is the same after half a turn, and nothing for a square. */
const elongationOf = ({ size, yaw = 0 }: SceneObject): Vec3 => turned([size[0] - size[1], 0, 0], 2 * yaw)

/** The fingers would meet a long object that was turned on its spot. */
const isUnmoved = (a: SceneObject, b: SceneObject): boolean =>
  isAlike(a, b, STILL) && gapBetween(elongationOf(a), elongationOf(b)) <= RESIZED

/** Two looks give their objects different ids, so they are matched by place and appearance. */
export function isSameScene(before: Scene, now: Scene): boolean {
  const isWithin = (some: Scene, all: Scene): boolean =>
    some.objects.every((object) => all.objects.some((other) => isUnmoved(object, other)))
  return before.objects.length === now.objects.length && isWithin(before, now) && isWithin(now, before)
}

export const isSeenIn = (scene: Scene, expected: SceneObject): boolean =>
  scene.objects.some((object) => isAlike(expected, object, PLACED))
