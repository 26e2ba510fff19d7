import { InputError } from '../../errors.ts'
import type { Vec3 } from '../../scene/scene.ts'
import { minus, turned } from '../vectors.ts'
import { interpret } from './cuts.ts'
import type { Corrections, ObjectEdit, ProcessedTake, Span, TrackedObject } from './take.ts'
import { poseAt, shifted, spanOf, within } from './track.ts'

const volumeOf = ({ size }: TrackedObject): number => size[0] * size[1] * size[2]

/** The box around both, as they stand when first seen together, on the first one's track. */
function united(main: TrackedObject, part: TrackedObject, time: number): TrackedObject {
  const [here, there] = [poseAt(main.track, time), poseAt(part.track, time)]
  const offset = turned(minus(there.position, here.position), -here.yaw)
  const low = offset.map((value, axis) => Math.min(-main.size[axis] / 2, value - part.size[axis] / 2))
  const high = offset.map((value, axis) => Math.max(main.size[axis] / 2, value + part.size[axis] / 2))
  const centre = low.map((value, axis) => (value + high[axis]) / 2) as Vec3
  return { ...main, size: minus(high as Vec3, low as Vec3), track: shifted(main.track, centre) }
}

function merged(one: TrackedObject, other: TrackedObject): TrackedObject {
  const [early, late] = [one, other].sort((a, b) => a.track[0].time - b.track[0].time)
  const [main, part] = [one, other].sort((a, b) => volumeOf(b) - volumeOf(a))
  const { start } = spanOf(late.track)
  if (start > spanOf(early.track).end) return { ...main, id: one.id, track: [...early.track, ...late.track] }
  const whole = united(main, part, start)
  const end = Math.max(spanOf(one.track).end, spanOf(other.track).end)
  return { ...whole, id: one.id, track: within(whole.track, { start: early.track[0].time, end }) }
}

function halves(object: TrackedObject, axis = object.size.indexOf(Math.max(...object.size))): TrackedObject[] {
  const size = object.size.with(axis, object.size[axis] / 2) as Vec3
  return [-1, 1].map((side) => ({
    ...object,
    id: object.id + (side < 0 ? 'a' : 'b'),
    size,
    track: shifted(object.track, [0, 0, 0].with(axis, (side * size[axis]) / 2) as Vec3),
  }))
}

function edited(objects: TrackedObject[], edit: ObjectEdit): TrackedObject[] {
  const named = (id: string): TrackedObject => {
    const object = objects.find((one) => one.id === id)
    if (!object) throw new InputError(`The take has no object "${id}". Undo the correction that names it.`)
    return object
  }
  const object = named(edit.object)
  const other = edit.kind === 'merge' ? named(edit.other) : undefined
  if (other === object) throw new InputError('An object cannot be merged with itself. Choose another.')
  const instead = edit.kind === 'split' ? halves(object, edit.axis) : other ? [merged(object, other)] : []
  return objects.flatMap((one) => (one === object ? instead : one === other ? [] : [one]))
}

function common(a: Span, b: Span): Span[] {
  const span = { start: Math.max(a.start, b.start), end: Math.min(a.end, b.end) }
  return span.start <= span.end ? [span] : []
}

/** The take as the user would have it, with its actions found afresh. Throws `InputError` if a correction cannot apply. */
export function applyCorrections(take: ProcessedTake, { trim = take, cuts, edits = [] }: Corrections): ProcessedTake {
  const [kept] = common(take, trim)
  if (!kept) throw new InputError('The trim leaves nothing of the take. Move its ends apart.')
  const objects = edits
    .reduce(edited, take.objects)
    .flatMap((object) =>
      common(spanOf(object.track), kept).map((life) => ({ ...object, track: within(object.track, life) })),
    )
  const gripper = take.gripper && {
    track: within(take.gripper.track, kept),
    closed: take.gripper.closed.flatMap((span) => common(span, kept)),
  }
  const result = interpret({ ...take, ...kept, objects, ...(gripper && { gripper }) })
  const chosen = [...new Set(cuts ?? result.cuts)].filter((time) => time > kept.start && time < kept.end)
  return { ...result, cuts: chosen.sort((a, b) => a - b) }
}
