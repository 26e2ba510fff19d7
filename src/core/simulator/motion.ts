import { InputError } from '../errors.ts'
import type { Move, Scene, Vec3 } from '../scene/scene.ts'
import { findCovered, findSupports, landingAt, topOf } from '../scene/support.ts'

export type Phase = 'approach' | 'grasp' | 'lift' | 'carry' | 'lower' | 'release' | 'depart'

/** The gripper's position is the point between its fingers, where the centre of a held object is. */
type SceneWithGripper = Scene & Required<Pick<Scene, 'gripper'>>

/** A straight stretch of the gripper's path, or a pause in which it closes or opens. */
export interface Leg {
  phase: Phase
  before: SceneWithGripper
  after: SceneWithGripper
  seconds: number
}

export interface MotionState {
  scene: SceneWithGripper
  phase: Phase
  /** 0 with the fingers open, 1 with them closed. */
  grip: number
  /** From 0 to 1 over the whole motion. */
  progress: number
}

/** Both are shares of the table's longer side, so that a motion looks the same at every scale. */
const CLEARANCE = 0.1
const TRAVEL_PER_SECOND = 1
const SHORTEST_SECONDS = 0.25

/** Straight up, across above everything, and straight down. Throws `InputError` if any move is impossible. */
export function planMotion(start: Scene, moves: Move[]): Leg[] {
  const span = Math.max(...start.table)
  const legs: Leg[] = []
  const clearOf = (scene: Scene, except?: string): number =>
    Math.max(0, ...scene.objects.filter(({ id }) => id !== except).map(topOf)) + CLEARANCE * span
  const home: Vec3 = [start.table[0] / 2, start.table[1] / 2, clearOf(start)]
  const inHand = start.objects.find(({ id }) => id === start.gripper?.holding)
  let scene: SceneWithGripper = {
    ...start,
    gripper: { position: inHand?.position ?? start.gripper?.position ?? home, holding: inHand?.id ?? null },
  }

  function step(phase: Phase, position: Vec3, holding = scene.gripper.holding): void {
    const length = Math.hypot(...position.map((value, axis) => value - scene.gripper.position[axis]))
    if (length === 0 && holding === scene.gripper.holding) return
    const after = withGripper(scene, position, holding)
    legs.push({ phase, before: scene, after, seconds: SHORTEST_SECONDS + length / (TRAVEL_PER_SECOND * span) })
    scene = after
  }

  function rise(phase: Phase, height: number): void {
    const [x, y, z] = scene.gripper.position
    step(phase, [x, y, Math.max(z, height)])
  }

  const cross = (phase: Phase, [x, y]: Vec3): void => step(phase, [x, y, scene.gripper.position[2]])

  for (const move of moves) {
    const index = graspable(scene, move.object)
    const { id, position, size } = scene.objects[index]
    const rest = move.to && restingPlace(scene, index, move.to)
    if (scene.gripper.holding !== id) {
      rise('approach', clearOf(scene))
      cross('approach', position)
      step('approach', position)
      step('grasp', position, id)
    }
    rise('lift', clearOf(scene, id) + size[2] / 2)
    if (!rest) continue
    cross('carry', rest)
    step('lower', rest)
    step('release', rest, null)
    rise('depart', clearOf(scene))
  }
  return legs
}

function graspable(scene: SceneWithGripper, id: string): number {
  const index = scene.objects.findIndex((object) => object.id === id)
  if (index < 0) throw new InputError(`There is no object "${id}" in the scene. Name one that is there.`)
  if (scene.gripper.holding !== null && scene.gripper.holding !== id) {
    throw new InputError('The gripper is holding something else. Put that down first.')
  }
  if (findCovered(findSupports(scene))[index])
    throw new InputError('Something rests on that object. Move it off first.')
  return index
}

function restingPlace(scene: Scene, index: number, [x, y, z]: Vec3): Vec3 {
  const landing = landingAt(scene, index, x, y)
  if (!landing)
    throw new InputError('The object would fall from there. Choose a place on the table or squarely on an object.')
  const gap = z - landing.position[2]
  if (Math.abs(gap) <= scene.objects[index].size[2] / 2) return landing.position
  throw new InputError(
    `${gap > 0 ? 'Nothing would hold the object up there' : 'That place is taken'}. Choose another place.`,
  )
}

export function withGripper(scene: Scene, position: Vec3, holding: string | null): SceneWithGripper {
  const objects = scene.objects.map((object) => (object.id === holding ? { ...object, position } : object))
  return { ...scene, objects, gripper: { position, holding } }
}

/** The state so many seconds into a motion of at least one leg. Each leg starts and ends at rest. */
export function stateAt(legs: Leg[], seconds: number): MotionState {
  const total = legs.reduce((sum, leg) => sum + leg.seconds, 0)
  const progress = Math.min(1, seconds / total)
  let index = 0
  let left = seconds
  while (index < legs.length - 1 && left >= legs[index].seconds) left -= legs[index++].seconds
  const { phase, before, after } = legs[index]
  const [wasClosed, isClosed] = [before, after].map(({ gripper }) => Number(gripper.holding !== null))
  if (progress === 1) return { scene: after, phase, grip: isClosed, progress }
  const time = left / legs[index].seconds
  const mix = (from: number, to: number): number => from + (to - from) * time * time * (3 - 2 * time)
  const position = before.gripper.position.map((from, axis) => mix(from, after.gripper.position[axis])) as Vec3
  return {
    scene: withGripper(before, position, before.gripper.holding),
    phase,
    grip: mix(wasClosed, isClosed),
    progress,
  }
}
