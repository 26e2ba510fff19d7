import type { Move, Scene, Vec3 } from '../../scene/scene.ts'
import type { RgbdFrame } from '../../vision/frame.ts'
import type { GripperState } from '../../vision/tracking/take.ts'
import { planMotion, stateAt } from '../motion.ts'
import type { SimulatedCamera } from './camera.ts'

const GRAVITY = 9.81

export interface Shot {
  frame: RgbdFrame
  gripper: GripperState
  /** What was really there. */
  scene: Scene
}

export interface FilmOptions {
  /** Frames a second. */
  rate?: number
  /** The time of the first frame. */
  start?: number
  /** Seconds of stillness before the first move and after each one. */
  pause?: number
}

interface Act {
  seconds: number
  at(seconds: number): { scene: Scene; grip: number }
}

/** A move whose only action is `discard` is a drop: the gripper opens where it is, and the object falls. */
function actOf(scene: Scene, move: Move): Act {
  const { gripper } = scene
  const { to } = move
  if (!to || gripper?.holding !== move.object || move.actions?.join() !== 'discard') {
    const legs = planMotion(scene, [move])
    const seconds = legs.reduce((sum, leg) => sum + leg.seconds, 0)
    return { seconds, at: (time) => (legs.length > 0 ? stateAt(legs, time) : { scene, grip: 1 }) }
  }
  const height = gripper.position[2] - to[2]
  return {
    seconds: Math.sqrt((2 * height) / GRAVITY),
    at(time) {
      const fallen = Math.min(1, (GRAVITY * time * time) / 2 / height)
      const position = gripper.position.map((from, axis) => from + (to[axis] - from) * fallen) as Vec3
      const objects = scene.objects.map((object) => (object.id === move.object ? { ...object, position } : object))
      return { scene: { ...scene, objects, gripper: { ...gripper, holding: null } }, grip: 0 }
    },
  }
}

/** The frames and gripper states of the arm making these moves, one after another. */
export function* film(
  camera: SimulatedCamera,
  scene: Scene,
  moves: Move[],
  { rate = 30, start = 0, pause = 0.5 }: FilmOptions = {},
): Generator<Shot> {
  let count = 0
  let elapsed = 0
  function* play({ seconds, at }: Act): Generator<Shot> {
    for (; count / rate < elapsed + seconds; count++) {
      const { scene: now, grip } = at(count / rate - elapsed)
      const gripper = { position: now.gripper!.position, closed: grip > 0.5 }
      yield { frame: camera.render(now, start + count / rate, grip), gripper, scene: now }
    }
    elapsed += seconds
  }
  const [x, y] = scene.table
  const parked: Scene = {
    ...scene,
    gripper: scene.gripper ?? { position: [x, y / 2, Math.max(x, y) / 2], holding: null },
  }
  let state = { scene: parked, grip: Number(Boolean(scene.gripper?.holding)) }
  const rest: Act = { seconds: pause, at: () => state }
  yield* play(rest)
  for (const move of moves) {
    const act = actOf(state.scene, move)
    yield* play(act)
    state = act.at(Infinity)
    yield* play(rest)
  }
}
