import { handlingsOf, timelineOf, type Handling } from './handling.ts'
import type { ProcessedTake, Tracks } from './take.ts'

/** Seconds. Holding an object up and still for this long ends a demonstration, and the next starts with it in hand. */
const SHOWING = 0.9
/** A demonstration starts this long before its first action, so that what was set up since the last one is in its scene. */
const LEAD_IN = 0.5

const cutBetween = (end: number, start: number): number => Math.max((end + start) / 2, start - LEAD_IN)

function cutsWithin({ strokes }: Handling): number[] {
  let busyUntil = -Infinity
  let isUp = strokes[0]?.action !== 'approach' && strokes[0]?.action !== 'grasp'
  return strokes.flatMap(({ action, start, end }, index) => {
    const cuts = index > 0 && isUp && start - busyUntil > SHOWING ? [cutBetween(busyUntil, start)] : []
    busyUntil = Math.max(busyUntil, end)
    isUp = action === 'lift' || (isUp && action === 'rotate')
    return cuts
  })
}

/** The atomic actions in the tracks, and a cut between each demonstration and the next. */
export function interpret(tracks: Tracks): ProcessedTake {
  const handlings = handlingsOf(tracks).filter(({ strokes }) => strokes.length > 0)
  let busyUntil = -Infinity
  const cuts = handlings.flatMap((handling, index) => {
    const { strokes } = handling
    const cut = index > 0 && strokes[0].start >= busyUntil ? [cutBetween(busyUntil, strokes[0].start)] : []
    busyUntil = Math.max(busyUntil, ...strokes.map(({ end }) => end))
    return [...cut, ...cutsWithin(handling)]
  })
  return { ...tracks, actions: timelineOf(handlings), cuts: cuts.sort((a, b) => a - b) }
}
