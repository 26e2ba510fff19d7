import type { Move, Scene } from '../../scene/scene.ts'
import type { Outcome } from '../learner.ts'

function sameMove(a: Move, b: Move, scene: Scene): boolean {
  if (a.object !== b.object || !a.to || !b.to) return a.object === b.object && !a.to === !b.to
  const width = scene.objects.find(({ id }) => id === a.object)?.size[0] ?? 0
  return Math.hypot(a.to[0] - b.to[0], a.to[1] - b.to[1], a.to[2] - b.to[2]) <= width / 2
}

/** The same objects pointed at, or moved to within half a width of the same place. */
export function sameOutcome(a: Outcome, b: Outcome, scene: Scene): boolean {
  const [moves, targets] = [a.moves ?? [], a.targets ?? []]
  return (
    moves.length === (b.moves?.length ?? 0) &&
    targets.length === (b.targets?.length ?? 0) &&
    moves.every((move, index) => sameMove(move, b.moves![index], scene)) &&
    targets.every((target) => b.targets!.includes(target))
  )
}
