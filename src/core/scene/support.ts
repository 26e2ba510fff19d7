import type { Move, Scene, SceneObject, Vec3 } from './scene.ts'

export const TABLE = -1
/** The support of an object that is in the gripper. */
export const GRIPPER = -2

/** Footprints that overlap by less than this share of their joint width only touch: positions are noisy. */
const TOUCHING = 0.25
/** An object may hover this share of its height above its support. */
const HOVER = 0.5
/** Overlaps, as shares of a width: too small to be real, and small enough for a gap that an object just fits. */
const ROUNDING = 1e-6
const SNUG = 0.05
const GRIPPER_CLEARANCE = 0.1

export const widthOf = (object: SceneObject): number => (object.size[0] + object.size[1]) / 2
export const topOf = (object: SceneObject): number => object.position[2] + object.size[2] / 2
const bottomOf = (object: SceneObject): number => object.position[2] - object.size[2] / 2

/** How far `object`, centred at (x, y), is from the middle of `other`: 0 dead centre, 1 side by side. */
function separation(object: SceneObject, x: number, y: number, other: SceneObject): number {
  return Math.max(
    (2 * Math.abs(x - other.position[0])) / (object.size[0] + other.size[0]),
    (2 * Math.abs(y - other.position[1])) / (object.size[1] + other.size[1]),
  )
}

export function heldIndex(scene: Scene): number {
  return scene.objects.findIndex(({ id }) => id === scene.gripper?.holding)
}

/** For each object, the index of the object that it rests on or in, or TABLE, or GRIPPER. */
export function findSupports(scene: Scene): Int32Array {
  const { objects } = scene
  const held = heldIndex(scene)
  return Int32Array.from(objects, (object, index) => {
    if (index === held) return GRIPPER
    const [x, y] = object.position
    const bottom = bottomOf(object)
    let support = TABLE
    for (let other = 0; other < objects.length; other++) {
      const below = objects[other]
      if (other === held || separation(object, x, y, below) >= 1 - TOUCHING) continue
      // A container's floor is thin, so what lies in it is hardly higher than the container itself.
      const step = widthOf(below) > widthOf(object) ? 0 : TOUCHING * Math.min(object.size[2], below.size[2])
      const isLower = bottomOf(below) < bottom - step
      if (!isLower || bottom - topOf(below) > HOVER * object.size[2]) continue
      if (support === TABLE || topOf(below) > topOf(objects[support])) support = other
    }
    return support
  })
}

/** For each object, 1 if something rests on it. */
export function findCovered(supports: Int32Array): Uint8Array {
  const covered = new Uint8Array(supports.length)
  for (const support of supports) if (support >= 0) covered[support] = 1
  return covered
}

export interface Landing {
  position: Vec3
  /** An object's index, or TABLE. */
  support: number
}

/** Where an object comes to rest if lowered at (x, y). Nothing if it would be off the table or would topple. */
export function landingAt(scene: Scene, moved: number, x: number, y: number): Landing | undefined {
  if (x < 0 || y < 0 || x > scene.table[0] || y > scene.table[1]) return undefined
  const { objects } = scene
  const object = objects[moved]
  let support = TABLE
  let height = 0
  for (let other = 0; other < objects.length; other++) {
    const below = objects[other]
    if (other === moved || separation(object, x, y, below) >= 1 - TOUCHING || topOf(below) <= height) continue
    support = other
    height = topOf(below)
  }
  if (support !== TABLE) {
    const { position, size } = objects[support]
    if (Math.abs(x - position[0]) > size[0] / 2 || Math.abs(y - position[1]) > size[1] / 2) return undefined
  }
  return { position: [x, y, height + object.size[2] / 2], support }
}

/** Slides a landing aside from the neighbours that it grazes. Nothing if there is no room. */
export function clearOfNeighbours(scene: Scene, moved: number, landing: Landing | undefined): Landing | undefined {
  if (!landing) return undefined
  const object = scene.objects[moved]
  const position: Vec3 = [...landing.position]
  const grazes = (other: SceneObject, slack: number): boolean =>
    other !== object &&
    topOf(other) > position[2] - TOUCHING * object.size[2] &&
    separation(object, position[0], position[1], other) < 1 - slack
  for (const other of scene.objects) {
    if (!grazes(other, ROUNDING)) continue
    const room = (axis: number): number => (object.size[axis] + other.size[axis]) / 2
    const apart = (axis: number): number => position[axis] - other.position[axis]
    const axis = Math.abs(apart(0)) / room(0) > Math.abs(apart(1)) / room(1) ? 0 : 1
    position[axis] = other.position[axis] + Math.sign(apart(axis)) * room(axis)
  }
  return scene.objects.some((other) => grazes(other, SNUG)) ? undefined : { ...landing, position }
}

/** The scene after the moves. A held object hangs above everything else. */
export function applyMoves(scene: Scene, moves: Move[]): Scene {
  return moves.reduce((before, move): Scene => {
    const moved = before.objects.find(({ id }) => id === move.object)
    if (!moved) return before
    const clear = before.objects.reduce((top, object) => (object === moved ? top : Math.max(top, topOf(object))), 0)
    const carried = Math.max(moved.position[2], clear + GRIPPER_CLEARANCE + moved.size[2] / 2)
    const position: Vec3 = move.to ?? [moved.position[0], moved.position[1], carried]
    const objects = before.objects.map((object) => (object === moved ? { ...object, position } : object))
    if (!move.to) return { ...before, objects, gripper: { position, holding: move.object } }
    if (!before.gripper) return { ...before, objects }
    const above = Math.max(carried, position[2] + moved.size[2] / 2 + GRIPPER_CLEARANCE)
    return { ...before, objects, gripper: { position: [position[0], position[1], above], holding: null } }
  }, scene)
}
