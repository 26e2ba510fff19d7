import { gapBetween, minus } from '../vectors.ts'
import type { AtomicAction, Pose, Span, Track } from './take.ts'
import { poseAt, within } from './track.ts'

/** Seconds between looks at a track, and either side of each look. */
const TICK = 1 / 30
const WINDOW = 0.1
/** In metres and radians a second. */
const SLOWEST = 0.025
const SLOWEST_TURN = 0.3
/** Less than this, in metres and radians, is a wobble. */
const SHORTEST = 0.015
const SMALLEST_TURN = 0.6
const GRAVITY = 9.81
/** A descent is a fall if it reaches this share of a free fall's last speed. */
const FALLING = 0.6

export type Stroke = Span & { action: AtomicAction }

/** Joins spans, given in order, that are of one action and no more than `pause` seconds apart. */
function joined(strokes: Stroke[], pause: number): Stroke[] {
  const result: Stroke[] = []
  for (const stroke of strokes) {
    const last = result.at(-1)
    if (last?.action === stroke.action && stroke.start - last.end <= pause) last.end = stroke.end
    else result.push({ ...stroke })
  }
  return result
}

function runsOf(track: Track, span: Span, name: (from: Pose, to: Pose) => AtomicAction | false): Stroke[] {
  const path = within(track, span)
  const ticks: Stroke[] = []
  let tick = 0
  for (let at = 1; at < path.length; at++) {
    const [from, to] = [path[at - 1], path[at]]
    const seconds = to.time - from.time
    // Most of a track is rest, which needs no ticks.
    if (
      gapBetween(from.position, to.position) <= SLOWEST * seconds &&
      Math.abs(to.yaw - from.yaw) <= SLOWEST_TURN * seconds
    )
      continue
    tick = Math.max(tick, Math.floor((from.time - WINDOW - span.start) / TICK))
    for (; span.start + tick * TICK < Math.min(span.end, to.time + WINDOW); tick++) {
      const start = span.start + tick * TICK
      const action = name(poseAt(path, start + TICK / 2 - WINDOW), poseAt(path, start + TICK / 2 + WINDOW))
      if (action) ticks.push({ action, start, end: Math.min(span.end, start + TICK) })
    }
  }
  return joined(ticks, 2 * WINDOW)
}

function headingOf(from: Pose, to: Pose): AtomicAction | false {
  const [x, y, z] = minus(to.position, from.position)
  if (Math.hypot(x, y, z) < SLOWEST * 2 * WINDOW) return false
  return Math.hypot(x, y) > Math.abs(z) ? 'move' : z > 0 ? 'lift' : 'lower'
}

/** The lifts, moves, lowerings and turns in a stretch of a track, in order of their starts. */
export function strokesOf(track: Track, span: Span): Stroke[] {
  const isLong = ({ start, end }: Span): boolean =>
    gapBetween(poseAt(track, start).position, poseAt(track, end).position) >= SHORTEST
  const isWide = ({ start, end }: Span): boolean =>
    Math.abs(poseAt(track, end).yaw - poseAt(track, start).yaw) >= SMALLEST_TURN
  const turns = runsOf(track, span, (from, to) => Math.abs(to.yaw - from.yaw) > SLOWEST_TURN * 2 * WINDOW && 'rotate')
  const travels = joined(runsOf(track, span, headingOf).filter(isLong), 2 * WINDOW)
  return [...travels, ...turns.filter(isWide)].sort((a, b) => a.start - b.start)
}

export function isFall(track: Track, span: Span): boolean {
  const path = within(track, span)
  const height = path[0].position[2] - path.at(-1)!.position[2]
  const speeds = path
    .slice(1)
    .map(({ time, position }, at) => (path[at].position[2] - position[2]) / (time - path[at].time))
  return speeds.some((speed) => speed > FALLING * Math.sqrt(2 * GRAVITY * height))
}
